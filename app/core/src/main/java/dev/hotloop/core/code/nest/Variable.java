package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.Comparator;

/** A loop's counter, by its depth from 0, or one of a nest's sizes, by its index. */
public record Variable(boolean counts, int index) implements Comparable<Variable>, Serializable {
  private static final Comparator<Variable> ORDER =
      Comparator.comparing(Variable::counts).thenComparingInt(Variable::index);

  public static Variable counter(int depth) {
    return new Variable(true, depth);
  }

  public static Variable size(int index) {
    return new Variable(false, index);
  }

  @Override
  public int compareTo(Variable other) {
    return ORDER.compare(this, other);
  }
}
