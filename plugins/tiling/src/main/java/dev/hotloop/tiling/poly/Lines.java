package dev.hotloop.tiling.poly;

import java.util.ArrayList;
import java.util.List;

/** Lines of C. Each starts with a tab for each level of its nesting. */
final class Lines {
  private final List<String> lines = new ArrayList<>();
  private int level;

  void add(String line) {
    lines.add("\t".repeat(level) + line);
  }

  /** Adds a head with its opening brace. */
  void open(String head) {
    add(head.isEmpty() ? "{" : head + " {");
    level++;
  }

  void close() {
    level--;
    add("}");
  }

  void orElse() {
    level--;
    add("} else {");
    level++;
  }

  /** Adds a statement of the user's, whose lines are indented anew by its braces. */
  void addStatement(String text) {
    int braces = 0;
    boolean continues = false;
    for (String written :
        text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList()) {
      int closing = written.startsWith("}") ? 1 : 0;
      add(
          "\t"
                  .repeat(
                      Math.max(0, braces - closing)
                          + (continues && !written.startsWith("{") ? 1 : 0))
              + written);
      braces +=
          (int)
              (written.chars().filter(each -> each == '{').count()
                  - written.chars().filter(each -> each == '}').count());
      continues = !written.matches(".*([;{}]|\\*/|//.*)");
    }
  }

  List<String> all() {
    return List.copyOf(lines);
  }
}
