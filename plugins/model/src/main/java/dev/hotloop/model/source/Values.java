package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** C's operators on the values that are known as formulas. Null stands for one that is not. */
final class Values {
  /** What is larger is no loop's bound, and would only slow the algebra down. */
  private static final int LARGEST = 120;

  /** A factor beyond this is a hash's, which is meant to wrap around. */
  private static final long LARGEST_FACTOR = 1L << 28;

  private Values() {}

  static @Nullable Expr kept(@Nullable Expr value) {
    return value != null
            && value.size() <= LARGEST
            && value.terms().keySet().stream()
                .allMatch(
                    product -> product.powers().values().stream().mapToInt(Math::abs).sum() <= 6)
        ? value
        : null;
  }

  static @Nullable Expr binary(String operator, @Nullable Expr a, @Nullable Expr b, boolean whole) {
    if (a == null || b == null || (b.isZero() && operator.matches("[/%]"))) {
      return null;
    }
    Expr strict = whole ? Expr.ONE : Expr.of(1e-9);
    return kept(
        switch (operator) {
          case "+" -> a.plus(b);
          case "-" -> a.minus(b);
          case "*" ->
              Stream.of(a, b)
                      .anyMatch(
                          each -> each.isConstant() && Math.abs(each.value()) > LARGEST_FACTOR)
                  ? null
                  : a.times(b);
          case "/" -> whole ? Expr.round(false, a, b) : a.over(b);
          case "%" -> a.mod(b);
          case "<<" -> a.times(Expr.of(2).to(b));
          case ">>" -> Expr.round(false, a, Expr.of(2).to(b));
          case "&" ->
              b.isInteger() && b.value() > 0 && Long.bitCount((long) b.value() + 1) == 1
                  ? a.mod(b.plus(1))
                  : null;
          case "==" -> equal(a, b);
          case "!=" -> equal(a, b).not();
          case ">=" -> a.atLeast(b);
          case "<=" -> b.atLeast(a);
          case ">" -> a.atLeast(b.plus(strict));
          case "<" -> b.atLeast(a.plus(strict));
          default -> null;
        });
  }

  /** An array is somewhere, and so is no null pointer. */
  private static Expr equal(Expr a, Expr b) {
    return a.minus(b).atoms().stream().anyMatch(Names::isOpaque) ? Expr.ZERO : a.equalTo(b);
  }

  /** 1 where a value counts as true. */
  static @Nullable Expr truth(@Nullable Expr value) {
    if (value == null) {
      return null;
    }
    Expr truth =
        !value.isConstant()
                && value.atoms().stream().allMatch(Atom.Test.class::isInstance)
                && value.times(value).equals(value)
            ? value
            : equal(value, Expr.ZERO).not();
    return truth.symbols().stream().anyMatch(Names::isOpaque) ? null : truth;
  }

  /** A choice by the comparison of the two values themselves is their maximum or minimum. */
  static @Nullable Expr choose(@Nullable Expr condition, @Nullable Expr a, @Nullable Expr b) {
    if (a == null || b == null || a.equals(b)) {
      return Objects.equals(a, b) ? a : null;
    }
    if (a.atoms().stream().anyMatch(Names::isOpaque)) {
      return a;
    }
    if (condition == null) {
      return null;
    }
    if (condition.asAtom().orElse(null) instanceof Atom.Test test && !test.exactly()) {
      for (boolean greatest : List.of(true, false)) {
        Expr margin = (greatest ? a.minus(b) : b.minus(a)).minus(test.value());
        if (margin.isConstant() && margin.value() >= 0 && margin.value() <= 1) {
          return kept(Expr.extreme(greatest, List.of(a, b)));
        }
      }
    }
    return kept(condition.times(a).plus(condition.not().times(b)));
  }
}
