package dev.hotloop.model.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** The ways to write a formula. The plain one is that of the modelling language. */
public enum Notation {
  TEXT,
  LATEX,
  PYTHON;

  private static final Set<String> TAKEN_IN_PYTHON =
      Set.of(
          "False",
          "None",
          "True",
          "and",
          "as",
          "assert",
          "async",
          "await",
          "break",
          "class",
          "continue",
          "def",
          "del",
          "elif",
          "else",
          "except",
          "finally",
          "for",
          "from",
          "global",
          "if",
          "import",
          "in",
          "is",
          "lambda",
          "nonlocal",
          "not",
          "or",
          "pass",
          "raise",
          "return",
          "try",
          "while",
          "with",
          "yield",
          "sum",
          "max",
          "min",
          "range",
          "math");

  String name(String name) {
    return switch (this) {
      case TEXT -> name;
      case PYTHON -> TAKEN_IN_PYTHON.contains(name) ? name + "_" : name;
      case LATEX -> name.length() == 1 ? name : "\\mathit{" + name.replace("_", "\\_") + "}";
    };
  }

  public String number(BigDecimal value) {
    BigDecimal bare = value.stripTrailingZeros();
    int exponent = bare.precision() - bare.scale() - 1;
    if (exponent >= -4 && (exponent < 7 || (bare.scale() > -3 && exponent < 16))) {
      return bare.toPlainString();
    }
    String digits = bare.movePointLeft(exponent).toPlainString();
    return this == LATEX ? digits + " \\cdot 10^{" + exponent + "}" : digits + "e" + exponent;
  }

  String grouped(String sum) {
    return this == LATEX ? "\\left(" + sum + "\\right)" : "(" + sum + ")";
  }

  String product(List<String> factors) {
    return String.join(this == LATEX ? " \\cdot " : " * ", factors);
  }

  String fraction(List<String> above, List<String> below) {
    return this == LATEX
        ? "\\frac{" + product(above) + "}{" + product(below) + "}"
        : product(above) + " / " + (below.size() > 1 ? grouped(product(below)) : product(below));
  }

  String power(String base, String exponent) {
    return switch (this) {
      case TEXT -> base + "^" + exponent;
      case PYTHON -> base + "**" + exponent;
      case LATEX -> "{" + base + "}^{" + exponent + "}";
    };
  }

  String call(String function, String arguments) {
    return switch (this) {
      case TEXT -> function + "(" + arguments + ")";
      case PYTHON -> (function.startsWith("m") ? "" : "math.") + function + "(" + arguments + ")";
      case LATEX ->
          switch (function) {
            case "floor", "ceil" ->
                "\\left\\l" + function + " " + arguments + " \\right\\r" + function;
            default -> "\\" + function.replace("2", "_2") + grouped(arguments);
          };
    };
  }

  String test(String left, boolean exactly, String right) {
    return this == LATEX
        ? "\\left[" + left + (exactly ? " = " : " \\ge ") + right + "\\right]"
        : "(" + left + (exactly ? " == " : " >= ") + right + ")";
  }

  String over(boolean sum, String index, String from, String to, String body) {
    return switch (this) {
      case TEXT -> "%s(%s = %s, %s, %s)".formatted(sum ? "sum" : "max", index, from, to, body);
      case PYTHON ->
          (sum
                  ? "sum(%s for %s in range(%s, %s + 1))"
                  : "max((%s for %s in range(%s, %s + 1)), default=0)")
              .formatted(body, index, call("ceil", from), call("floor", to));
      case LATEX ->
          (sum ? "\\sum_{%s=%s}^{%s}" : "\\max_{%2$s \\le %1$s \\le %3$s}")
                  .formatted(index, from, to)
              + grouped(body);
    };
  }
}
