package dev.hotloop.model.source;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Expr;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of the C library and of OpenMP that a model knows without their code. */
final class Library {
  private static final Pattern MATHS = Pattern.compile("(?:__builtin_)?(\\w+?)(?:f|l)?");

  private Library() {}

  /**
   * The typical cycles of a maths function that the compiler leaves as a call; empty for any other.
   */
  static OptionalDouble cycles(String name) {
    return Stream.of(name, MATHS.matcher(name).replaceFirst("$1"))
        .mapToDouble(each ->
            switch (each) {
              case "fabs",
                  "abs",
                  "labs",
                  "fmin",
                  "fmax",
                  "min",
                  "max",
                  "floor",
                  "ceil",
                  "trunc",
                  "rint",
                  "round",
                  "lround",
                  "fma",
                  "copysign",
                  "isnan",
                  "isinf",
                  "expect" ->
                  1;
              case "sqrt" -> 6;
              case "exp",
                  "exp2",
                  "expm1",
                  "log",
                  "log2",
                  "log10",
                  "log1p",
                  "rand",
                  "rand_r",
                  "random",
                  "drand48",
                  "erand48" ->
                  20;
              case "sin",
                  "cos",
                  "sincos",
                  "tan",
                  "asin",
                  "acos",
                  "atan",
                  "atan2",
                  "sinh",
                  "cosh",
                  "tanh",
                  "cbrt",
                  "hypot",
                  "erf",
                  "erfc",
                  "fmod" ->
                  40;
              case "pow", "tgamma", "lgamma" -> 60;
              default -> 0;
            })
        .filter(cycles -> cycles > 0)
        .findFirst();
  }

  static @Nullable Expr value(String name, List<@Nullable Expr> arguments) {
    if (arguments.isEmpty() || arguments.stream().anyMatch(Objects::isNull)) {
      return null;
    }
    Expr first = requireNonNull(arguments.getFirst());
    Expr last = requireNonNull(arguments.getLast());
    try {
      return Values.kept(
          switch (name.replaceFirst("^__builtin_", "")) {
            case "min", "fmin" -> Expr.min(first, last);
            case "max", "fmax" -> Expr.max(first, last);
            case "abs", "labs", "fabs" -> Expr.max(first, first.times(-1));
            case "ceil", "ceilf" -> first.ceil();
            case "floor", "floorf" -> first.floor();
            case "sqrt", "sqrtf" -> first.to(Expr.of(0.5));
            case "log2", "log2f" -> first.log2();
            case "expect" -> first;
            default -> null;
          });
    } catch (ArithmeticException e) {
      return null;
    }
  }

  static boolean ends(String name) {
    return Set.of(
            "exit",
            "_exit",
            "abort",
            "__assert_fail",
            "__builtin_unreachable",
            "__builtin_trap",
            "err",
            "errx")
        .contains(name);
  }

  /** Those whose time does not grow with anything that a model knows. */
  static boolean isNegligible(String name) {
    return ends(name)
        || name.matches(
            "omp_get_\\w+|omp_(init|destroy)_\\w*lock|free|malloc|calloc|aligned_alloc|posix_memalign|ato[ilf]|strto\\w+|clock_gettime|gettimeofday|clock|time");
  }
}
