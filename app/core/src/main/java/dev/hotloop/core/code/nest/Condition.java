package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.List;

/** A statement about counters and sizes. */
public sealed interface Condition extends Serializable {

  record NotNegative(Affine value) implements Condition {}

  record Multiple(Affine value, long of) implements Condition {}

  record Not(Condition condition) implements Condition {}

  record All(List<Condition> parts) implements Condition {}

  record Any(List<Condition> parts) implements Condition {}

  static Condition always() {
    return new All(List.of());
  }

  static Condition atMost(Affine low, Affine high) {
    return new NotNegative(high.minus(low));
  }

  static Condition equal(Affine left, Affine right) {
    return atMost(left, right).and(atMost(right, left));
  }

  default Condition and(Condition other) {
    return equals(always()) ? other : other.equals(always()) ? this : new All(List.of(this, other));
  }

  default Condition or(Condition other) {
    if (equals(other)) {
      return this;
    }
    return equals(always()) || other.equals(always()) ? always() : new Any(List.of(this, other));
  }
}
