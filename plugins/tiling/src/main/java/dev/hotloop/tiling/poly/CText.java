package dev.hotloop.tiling.poly;

import java.io.Serializable;

/**
 * An integer expression in C.
 *
 * @param binding how tightly its outermost operator binds
 * @param wide whether it is computed in {@code long}
 */
public record CText(String text, int binding, boolean wide) implements Serializable {
  static final int CHOICE = 0;
  static final int OR = 1;
  static final int AND = 2;
  static final int COMPARISON = 3;
  static final int SUM = 4;
  static final int PRODUCT = 5;
  static final int UNARY = 6;
  static final int TIGHT = 7;

  static CText name(String name) {
    return new CText(name, TIGHT, true);
  }

  static CText number(long value) {
    return new CText(Long.toString(value), value < 0 ? UNARY : TIGHT, value != (int) value);
  }

  /** As an operand of an operator that binds this tightly. */
  String within(int outer) {
    return binding < outer ? "(" + text + ")" : text;
  }

  private boolean is(long value) {
    return text.equals(Long.toString(value));
  }

  private boolean isNumber() {
    return text.matches("-?\\d{1,9}");
  }

  CText plus(long more) {
    return more < 0 ? minus(number(-more)) : plus(number(more));
  }

  CText plus(CText other) {
    if (isNumber() && other.isNumber()) {
      return number(Long.parseLong(text) + Long.parseLong(other.text));
    }
    return other.is(0) ? this : is(0) ? other : arithmetic("+", SUM, other, SUM);
  }

  CText minus(CText other) {
    if (other.is(0)) {
      return this;
    }
    // Taking a little from a size cannot overflow, since loops of a negative size do not run.
    return other.isNumber() && other.binding == TIGHT
        ? new CText(within(SUM) + " - " + other.text, SUM, wide)
        : arithmetic("-", SUM, other, PRODUCT);
  }

  CText times(CText other) {
    return is(0) || other.is(1)
        ? this
        : is(1) || other.is(0) ? other : arithmetic("*", PRODUCT, other, UNARY);
  }

  /** In {@code long}, so that a bound beside the largest {@code int} does not overflow. */
  CText arithmetic(String operator, int level, CText right, int rightLevel) {
    String left =
        wide || right.wide ? within(level) : isNumber() ? text + "L" : "(long)" + within(UNARY);
    return new CText(
        left
            + " "
            + operator
            + " "
            + right.within(wide || right.wide ? rightLevel : Math.max(rightLevel, PRODUCT)),
        level,
        true);
  }
}
