package dev.hotloop.model.algebra;

import java.util.function.UnaryOperator;

/** The whole numbers from one bound to the other, both included. */
public record Range(Atom.Symbol index, Expr from, Expr to) {
  /** From 0. */
  public static Range counting(Atom.Symbol index, Expr count) {
    return new Range(index, Expr.ZERO, count.plus(-1));
  }

  /** Negative if the bounds cross by more than one. */
  public Expr length() {
    return to.minus(from).plus(1);
  }

  public Range map(UnaryOperator<Expr> change) {
    return new Range(index, change.apply(from), change.apply(to));
  }

  /** How many numbers it holds. */
  public Expr count() {
    return Expr.over(true, this, Expr.ONE);
  }
}
