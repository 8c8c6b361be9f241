package dev.hotloop.model.algebra;

import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A factor of an {@link Expr}'s terms that is no sum or product itself. */
public sealed interface Atom {
  /** The expressions within it. */
  List<Expr> parts();

  /** The same with other parts, and with constants folded. */
  Expr with(List<Expr> parts);

  /** A parameter, or an index. Indexes of one name are told apart by their numbers. */
  record Symbol(String name, long number) implements Atom {
    private static final AtomicLong NUMBERS = new AtomicLong();

    public static Symbol parameter(String name) {
      return new Symbol(name, 0);
    }

    public static Symbol index(String name) {
      return new Symbol(name, NUMBERS.incrementAndGet());
    }

    public Expr expr() {
      return Expr.of(this);
    }

    @Override
    public List<Expr> parts() {
      return List.of();
    }

    @Override
    public Expr with(List<Expr> parts) {
      return expr();
    }
  }

  /** A value that is never negative and holds no index. Formulas show it by its name. */
  record Named(String name, Expr value) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(value);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return Expr.named(name, parts.getFirst());
    }
  }

  /** A sum by which a term is divided. Its power is always negative. */
  record Divisor(Expr value) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(value);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return parts.getFirst();
    }
  }

  record Extreme(boolean greatest, Set<Expr> choices) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.copyOf(choices);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return Expr.extreme(greatest, parts);
    }
  }

  /** A rounded quotient. The two are kept apart so that whole numbers are divided exactly. */
  record Round(boolean up, Expr above, Expr below) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(above, below);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return Expr.round(up, parts.get(0), parts.get(1));
    }
  }

  /** 1 if the value is 0, or without {@code exactly} at least 0; else 0. */
  record Test(boolean exactly, Expr value) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(value);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return Expr.test(exactly, parts.getFirst());
    }
  }

  record Log2(Expr value) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(value);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return parts.getFirst().log2();
    }
  }

  /** A power that is not a small whole number. */
  record Power(Expr base, Expr exponent) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(base, exponent);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return parts.get(0).to(parts.get(1));
    }
  }

  /** The sum, or else the maximum, of the body over a range; 0 for an empty one. */
  record Over(boolean sum, Range range, Expr body) implements Atom {
    @Override
    public List<Expr> parts() {
      return List.of(range.from(), range.to(), body);
    }

    @Override
    public Expr with(List<Expr> parts) {
      return Expr.over(sum, new Range(range.index(), parts.get(0), parts.get(1)), parts.get(2));
    }
  }
}
