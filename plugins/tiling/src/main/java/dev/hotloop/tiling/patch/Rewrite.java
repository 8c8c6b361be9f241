package dev.hotloop.tiling.patch;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.PlanWords;
import dev.hotloop.tiling.poly.Code;
import dev.hotloop.tiling.poly.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the block that stands in for a nest: the new loops behind their guard, and the user's own
 * as the fallback.
 */
public final class Rewrite {
  /** A buffer of more elements than this is not worth its memory. */
  private static final long MOST_ELEMENTS = 1L << 25;

  private static final Pattern INDENT = Pattern.compile("(?m)^[ \\t]*(?=\\S)");
  private static final List<Macro> MACROS =
      List.of(
          new Macro("HL_MIN", "#define HL_MIN(a, b) ((a) < (b) ? (a) : (b))"),
          new Macro("HL_MAX", "#define HL_MAX(a, b) ((a) > (b) ? (a) : (b))"),
          new Macro("HL_FLOOR", "#define HL_FLOOR(a, b) ((long)(a) / (b) - ((a) % (b) < 0))"),
          new Macro(
              "HL_APART",
              "#define HL_APART(a, a_end, b, b_end) \\\n  ((__UINTPTR_TYPE__)(a_end) <= (__UINTPTR_TYPE__)(b) || (__UINTPTR_TYPE__)(b_end) <= (__UINTPTR_TYPE__)(a))"),
          new Macro(
              "HL_FULL_WIDTH",
              """
              #if defined __clang__ && defined __AVX512F__
              #define HL_FULL_WIDTH(v) __asm__("" : : "v"(v)) /* or clang may halve the vectors */
              #else
              #define HL_FULL_WIDTH(v) (void)0
              #endif\
              """),
          new Macro(
              "HL_SCALAR",
              """
              #ifdef __SSE2_MATH__
              #define HL_SCALAR(x) __asm__("" : "+x"(x)) /* or the compiler may gather operands */
              #else
              #define HL_SCALAR(x) (void)0
              #endif\
              """),
          new Macro(
              "HL_INDEPENDENT",
              """
              #ifdef __clang__
              #define HL_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
              #else
              #define HL_INDEPENDENT _Pragma("GCC ivdep")
              #endif\
              """));

  private record Macro(String name, String definition) {}

  private Rewrite() {}

  /** Surrounds lines with the definitions of the helper macros that they use. */
  public static List<String> withMacros(List<String> lines) {
    String text = String.join("\n", lines);
    List<Macro> used = MACROS.stream().filter(macro -> text.contains(macro.name())).toList();
    return Stream.of(
            used.stream().flatMap(macro -> macro.definition().lines()),
            lines.stream(),
            used.stream().map(macro -> "#undef " + macro.name()))
        .flatMap(part -> part)
        .toList();
  }

  public static String of(String file, Nest nest, Survey survey, Plan plan, Code code) {
    String original = file.substring(nest.span().begin(), nest.span().end());
    String margin = margin(file, nest.span().begin());
    String unit = unit(original, margin);
    var tests = new ArrayList<>(survey.tests());
    var lines = new ArrayList<String>();
    lines.add(
        "/* Hotloop: "
            + PlanWords.describe(nest, plan).replace("*/", "* /").replace("/*", "/ *")
            + ". */");
    for (Code.Allocation buffer : code.allocations()) {
      lines.add(buffer.type() + " *" + buffer.name() + " = 0;");
      if (!buffer.count().matches("\\d{1,7}")) {
        tests.add("(unsigned long)" + buffer.count() + " <= " + MOST_ELEMENTS);
      }
      tests.add(
          "("
              + buffer.name()
              + " = ("
              + buffer.type()
              + " *)__builtin_malloc(sizeof *"
              + buffer.name()
              + " * (unsigned long)"
              + buffer.count()
              + ")) != 0");
    }
    lines.addAll(head(tests));
    code.lines().forEach(line -> lines.add("\t" + line));
    lines.add("} else {");
    String newline = file.contains("\r\n") ? "\r\n" : "\n";
    List<String> own = original.lines().toList();
    lines.add("\t" + own.getFirst());
    // The marker keeps the user's own tabs from being taken for levels.
    own.stream()
        .skip(1)
        .forEach(line ->
            lines.add(
                line.isBlank()
                    ? ""
                    : "\t\0"
                        + (line.startsWith(margin)
                            ? line.substring(margin.length())
                            : line.stripLeading())));
    lines.add("}");
    code.allocations().forEach(buffer -> lines.add("__builtin_free(" + buffer.name() + ");"));
    List<String> indented = lines.stream().map(line -> indent(line, margin + unit, unit)).toList();
    return "{" + newline + String.join(newline, withMacros(indented)) + newline + margin + "}";
  }

  /** Short tests share a line. */
  private static List<String> head(List<String> tests) {
    var lines = new ArrayList<>(List.of("if (" + (tests.isEmpty() ? "1" : tests.getFirst())));
    for (String test : tests.stream().skip(1).toList()) {
      String last = lines.removeLast();
      lines.addAll(
          last.length() + test.length() < 72
              ? List.of(last + " && " + test)
              : List.of(last + " &&", "\t\t" + test));
    }
    lines.add(lines.removeLast() + ") {");
    return lines;
  }

  private static String indent(String line, String margin, String unit) {
    String rest = line.replaceFirst("^\t+", "");
    return line.isEmpty()
        ? ""
        : margin + unit.repeat(line.length() - rest.length()) + rest.replaceFirst("^\0", "");
  }

  private static String margin(String file, int offset) {
    Matcher indent = INDENT.matcher(file).region(file.lastIndexOf('\n', offset) + 1, file.length());
    return indent.lookingAt() ? indent.group() : "";
  }

  private static String unit(String original, String margin) {
    return INDENT
        .matcher(original)
        .results()
        .skip(1)
        .map(MatchResult::group)
        .filter(indent -> indent.startsWith(margin) && indent.length() > margin.length())
        .map(indent -> indent.substring(margin.length()))
        .findFirst()
        .orElse(margin.contains("\t") ? "\t" : "  ");
  }
}
