package dev.hotloop.model.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An OpenMP directive, as the preprocessor leaves it.
 *
 * @param words its name, as in "parallel for simd"
 * @param clauses with the text between their parentheses; a critical section's name is under
 *     "critical"
 */
record Directive(List<String> words, Map<String, String> clauses, String text) {
  private static final Set<String> NAMES =
      Set.of(
          "parallel",
          "for",
          "simd",
          "sections",
          "section",
          "single",
          "master",
          "masked",
          "critical",
          "atomic",
          "barrier",
          "ordered",
          "task",
          "taskloop",
          "taskgroup",
          "taskwait",
          "taskyield",
          "flush",
          "target",
          "teams",
          "distribute",
          "loop",
          "cancel",
          "cancellation",
          "scan",
          "depobj",
          "nothing",
          "error",
          "interop");
  private static final Set<String> ALONE =
      Set.of(
          "barrier", "taskwait", "taskyield", "flush", "cancel", "cancellation", "scan", "depobj");
  private static final Set<String> NO_STATEMENT = Set.of("nothing", "error", "interop");
  private static final Pattern WORD = Pattern.compile("[\\s,]*(\\w+)\\s*");

  /** From the text after "#pragma omp". */
  static Directive of(String text) {
    var words = new ArrayList<String>();
    var clauses = new LinkedHashMap<String, String>();
    Matcher word = WORD.matcher(text);
    for (int at = 0; word.region(at, text.length()).lookingAt(); ) {
      at = word.end();
      int start = at;
      for (int depth = 0;
          at < text.length() && (depth > 0 || (at == start && text.charAt(at) == '('));
          at++) {
        depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
      }
      boolean names =
          clauses.isEmpty()
              && NAMES.contains(word.group(1))
              && !(word.group(1).equals("ordered") && !words.isEmpty());
      if (names) {
        words.add(word.group(1));
      }
      if (!names || at > start) {
        clauses.put(word.group(1), at > start + 1 ? text.substring(start + 1, at - 1).strip() : "");
      }
    }
    return new Directive(List.copyOf(words), clauses, text.strip());
  }

  boolean is(String word) {
    return words.contains(word);
  }

  boolean has(String clause) {
    return clauses.containsKey(clause);
  }

  /** Without any modifiers before a colon; empty if it is absent. */
  String argument(String clause) {
    return clauses.getOrDefault(clause, "").replaceFirst("^[\\w\\s,]+:(?!:)", "").strip();
  }

  /** Whether it does something where it stands, unlike a declaration. */
  boolean executes() {
    return !words.isEmpty() && !NO_STATEMENT.contains(words.getFirst());
  }

  boolean standsAlone() {
    return ALONE.contains(words.getFirst())
        || (is("target") && (has("update") || has("enter") || has("exit")))
        || (is("ordered") && (has("depend") || has("doacross")));
  }

  boolean sharesLoop() {
    return is("for") || (is("parallel") && is("loop"));
  }

  String schedule() {
    return has("schedule") ? argument("schedule").replaceFirst("(?s)\\s*,.*", "") : "static";
  }

  /** Its chunk, its threads and its condition; -1 for each that is absent. */
  List<String> expressions() {
    return Stream.of(
            argument("schedule").replaceFirst("(?s)^\\w*\\s*,?", ""),
            argument("num_threads"),
            is("parallel") ? argument("if") : "")
        .map(each -> each.isBlank() ? "-1" : each)
        .toList();
  }
}
