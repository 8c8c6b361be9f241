package dev.hotloop.tuning.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One element of a pipeline: a pass, or a wrapper around others.
 *
 * @param text its name with any parameters, as in "gvn&lt;no-pre&gt;"
 * @param children empty for a pass
 * @param start where it stands in the text that was parsed, with {@code end}
 */
public record Pass(String text, List<Pass> children, int start, int end) {
  /** The elements of a list in opt's syntax. Their names are not checked. */
  public static List<Pass> parse(String list) {
    return PassParser.parse(list);
  }

  /** A wrapper that the user did not write. It takes the place of its first child. */
  static Pass wrapper(String text, List<Pass> children) {
    Pass first = children.getFirst();
    return new Pass(text, List.copyOf(children), first.start, first.end);
  }

  public String name() {
    int open = text.indexOf('<');
    return open < 0 ? text : text.substring(0, open);
  }

  public List<String> parameters() {
    int open = text.lastIndexOf('<');
    return open < 0
        ? List.of()
        : Stream.of(text.substring(open + 1).split("[;>]")).filter(p -> !p.isEmpty()).toList();
  }

  public boolean isWrapper() {
    return !children.isEmpty();
  }

  Pass withText(String other) {
    return new Pass(other, children, start, end);
  }

  Pass withChildren(List<Pass> others) {
    return new Pass(text, List.copyOf(others), start, end);
  }

  public Stream<Pass> leaves() {
    return isWrapper() ? children.stream().flatMap(Pass::leaves) : Stream.of(this);
  }

  PassListException problem(String summary, String nextStep) {
    return new PassListException(start, end, summary, nextStep);
  }

  /** In opt's syntax. */
  public static String print(List<Pass> passes) {
    return passes.stream()
        .map(pass -> pass.isWrapper() ? pass.text + "(" + print(pass.children) + ")" : pass.text)
        .collect(Collectors.joining(","));
  }

  /** One pass a line, indented by its wrappers. It parses back to the same passes. */
  static List<String> outline(List<Pass> passes) {
    var lines = new ArrayList<String>();
    for (Pass pass : passes) {
      if (pass.isWrapper()) {
        lines.add(pass.text + "(");
        outline(pass.children).forEach(line -> lines.add("  " + line));
        lines.add(")");
      } else {
        lines.add(pass.text);
      }
    }
    return lines;
  }
}
