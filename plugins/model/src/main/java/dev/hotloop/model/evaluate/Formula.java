package dev.hotloop.model.evaluate;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** An expression that is ready to be evaluated. Thread-safe. */
public final class Formula {
  /** How many terms of the sums that have no closed form may be looked at. */
  public enum Effort {
    /** For curves and sliders. */
    QUICK(600),
    THOROUGH(1 << 20);

    private final int terms;

    Effort(int terms) {
      this.terms = terms;
    }
  }

  /**
   * A result.
   *
   * @param exact false if a sum or a maximum had too many terms, and was sampled
   */
  public record Value(double number, boolean exact) {}

  private static final int FEW_TERMS = 12;

  /** A piece takes about as long as so many terms. */
  private static final int TERMS_PER_PIECE = 8;

  private final Scope scope;
  private final Terms terms;

  public Formula(Expr value, List<Atom.Symbol> arguments) {
    scope = new Scope(arguments);
    terms = scope.compile(value);
  }

  public Value at(double[] arguments, Effort effort) {
    var run = new Run(Arrays.copyOf(arguments, scope.slotCount()));
    return new Value(run.of(scope, terms, effort.terms), run.exact);
  }

  private static final class Run {
    private final double[] values;
    private boolean exact = true;

    Run(double[] values) {
      this.values = values;
    }

    double of(Scope scope, Terms terms, double budget) {
      for (int i = 0; i < scope.steps.size(); i++) {
        Scope.Step step = scope.steps.get(i);
        values[step.slot()] = of(step, budget);
      }
      return terms.of(values);
    }

    private double of(Scope.Step step, double budget) {
      List<Terms> parts = step.parts();
      double first = parts.getFirst().of(values);
      // Not a switch over types, which the quick compiler makes slow.
      if (step.atom() instanceof Atom.Extreme extreme) {
        for (int i = 1; i < parts.size(); i++) {
          first =
              extreme.greatest()
                  ? Math.max(first, parts.get(i).of(values))
                  : Math.min(first, parts.get(i).of(values));
        }
        return first;
      }
      double second = parts.size() > 1 ? parts.get(1).of(values) : 0;
      if (step.atom() instanceof Atom.Round round) {
        return round.up() ? Math.ceil(first / second) : Math.floor(first / second);
      }
      return switch (step.atom()) {
        case Atom.Test test -> first == 0 || (!test.exactly() && first > 0) ? 1 : 0;
        case Atom.Log2 _ -> Expr.log2(first);
        case Atom.Power _ -> Math.pow(first, second);
        case Atom.Over over ->
            over(
                over.sum(),
                requireNonNull(step.inner()),
                parts.get(2),
                Math.ceil(first),
                Math.floor(second) - Math.ceil(first) + 1,
                budget);
        default -> first;
      };
    }

    private static double eased(double share) {
      return share * share * (3 - 2 * share);
    }

    private double over(
        boolean sum, Scope inner, Terms body, double from, double count, double budget) {
      if (!(count > 0) || Double.isInfinite(count)) {
        return count <= 0 ? 0 : Double.NaN;
      }
      int depth = inner.depth();
      double allowed =
          Math.max(depth > 2 ? 2 : FEW_TERMS, Math.floor(Math.pow(budget, 1.0 / depth)));
      if (depth == 1 && count > Math.min(allowed, FEW_TERMS * TERMS_PER_PIECE)) {
        OptionalDouble result =
            new Pieces(inner, body, values)
                .over(
                    sum,
                    from,
                    count,
                    (long) Math.max(FEW_TERMS, Math.min(count, allowed) / TERMS_PER_PIECE));
        if (result.isPresent()) {
          return result.getAsDouble();
        }
      }
      int points = (int) Math.min(count, allowed);
      exact &= points == count;
      double result = sum ? 0 : Double.NEGATIVE_INFINITY;
      double done = 0;
      for (int point = 1; point <= points; point++) {
        // The stretches are shortest at the ends, where a body such as 1 / i changes most.
        double end = point + Math.rint((count - points) * eased(eased((double) point / points)));
        double width = end - done;
        // A little off the middle, by turns, so that no short period is always met at one phase.
        double at =
            Math.floor(
                done
                    + width / 2
                    + (((point * 0.6180339887) % 1) - 0.5)
                        * Math.min(width - 1, 16)
                        * (width > 2 ? 1 : 0));
        values[inner.indexSlot] =
            from
                + (!sum && (point == 1 || point == points)
                    ? (point == 1 ? 0 : count - 1)
                    : Math.clamp(at, done, end - 1));
        double value = of(inner, body, budget / points);
        result = sum ? result + width * value : Math.max(result, value);
        done = end;
      }
      return result;
    }
  }
}
