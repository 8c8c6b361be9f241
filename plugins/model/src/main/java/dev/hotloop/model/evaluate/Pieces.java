package dev.hotloop.model.evaluate;

import dev.hotloop.model.algebra.Atom;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.hipparchus.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sums a body, or finds its maximum, exactly and in a time that does not grow with the range. Along
 * the indexes of one remainder, quotients are lines, and so the body is a polynomial until one of
 * its maxima or tests changes sides.
 */
final class Pieces {
  private final Scope scope;
  private final Terms body;
  private final double[] values;
  private final double[] @Nullable [] polynomials;

  /** The last step up to which the present piece holds. */
  private double last;

  private boolean hopeless;

  Pieces(Scope scope, Terms body, double[] values) {
    this.scope = scope;
    this.body = body;
    this.values = values;
    polynomials = new double[values.length][];
  }

  /** Empty if it takes more pieces, or the body has a part of another kind. */
  OptionalDouble over(boolean sum, double from, double count, long mostPieces) {
    double stride = period(from);
    stride = stride <= mostPieces && stride * stride <= count ? stride : 1;
    double result = sum ? 0 : Double.NEGATIVE_INFINITY;
    long left = mostPieces;
    for (double start = 0; start < stride; start++) {
      for (double done = start; done < count; done += (last + 1) * stride) {
        double[] piece = piece(from + done, stride, Math.floor((count - 1 - done) / stride));
        if (hopeless || left-- == 0) {
          return OptionalDouble.empty();
        }
        result =
            sum
                ? result + Polynomials.sum(piece, last + 1)
                : Math.max(result, Polynomials.greatest(piece, last));
      }
    }
    return OptionalDouble.of(result);
  }

  /** The least common multiple of the divisors. */
  private double period(double from) {
    piece(from, 0, 0);
    long period = 1;
    for (Scope.Step step : scope.steps) {
      if (!hopeless && step.atom() instanceof Atom.Round) {
        double divisor = Math.abs(of(step.parts().get(1))[0]);
        period =
            divisor >= 1 && divisor < Integer.MAX_VALUE && period < Integer.MAX_VALUE
                ? ArithmeticUtils.lcm(period, (long) divisor)
                : period;
      }
    }
    return period;
  }

  private double[] piece(double first, double stride, double mostSteps) {
    last = mostSteps;
    polynomials[scope.indexSlot] =
        stride == 0 ? new double[] {first} : new double[] {first, stride};
    for (Scope.Step step : scope.steps) {
      polynomials[step.slot()] = hopeless ? new double[1] : of(step);
    }
    return of(body);
  }

  private double[] of(Scope.Step step) {
    double[] first = of(step.parts().getFirst());
    return switch (step.atom()) {
      case Atom.Extreme extreme -> extreme(extreme.greatest() ? 1 : -1, first, step.parts());
      case Atom.Test test -> {
        last = Polynomials.keepsSign(first, last);
        last =
            test.exactly()
                ? Polynomials.keepsSign(Polynomials.times(first, new double[] {-1}), last)
                : last;
        yield new double[] {first[0] == 0 || (!test.exactly() && first[0] > 0) ? 1 : 0};
      }
      case Atom.Round round -> quotient(round.up() ? -1 : 1, first, of(step.parts().get(1)));
      default -> {
        hopeless = true;
        yield new double[1];
      }
    };
  }

  private double[] extreme(int sign, double[] first, List<Terms> parts) {
    double[][] choices = new double[parts.size()][];
    double[] best = first;
    for (int i = 0; i < choices.length; i++) {
      choices[i] = i == 0 ? first : of(parts.get(i));
      best = sign * (choices[i][0] - best[0]) > 0 ? choices[i] : best;
    }
    for (double[] other : choices) {
      last =
          Polynomials.keepsSign(
              sign > 0 ? Polynomials.add(best, -1, other) : Polynomials.add(other, -1, best), last);
    }
    return best;
  }

  /** A sign of -1 rounds up. */
  private double[] quotient(int sign, double[] above, double[] below) {
    hopeless |= below.length > 1 || !(below[0] > 0);
    double[] whole = new double[above.length];
    // What the divisor divides is carried over; the rest must stay between two of its multiples.
    Arrays.setAll(
        whole,
        k ->
            k == 0
                ? sign * Math.floor(sign * above[0] / below[0])
                : Math.rint(above[k] / below[0]));
    double[] rest =
        Polynomials.times(Polynomials.add(above, -below[0], whole), new double[] {sign});
    last =
        Polynomials.keepsSign(Polynomials.add(rest, -1, below), Polynomials.keepsSign(rest, last));
    return Polynomials.add(whole, 0, below);
  }

  private double[] of(Terms terms) {
    double[] sum = new double[1];
    for (int term = 0; term < terms.factors.length; term++) {
      double factor = terms.factors[term];
      double[] product = {1};
      for (int i = 0; i < terms.slots[term].length; i++) {
        double[] varying = polynomials[terms.slots[term][i]];
        int power = terms.powers[term][i];
        if (varying == null || varying.length == 1) {
          double value = varying == null ? values[terms.slots[term][i]] : varying[0];
          factor =
              factor == 0 || (value == 0 && power > 0)
                  ? 0
                  : factor * (power == 1 ? value : Math.pow(value, power));
        } else {
          hopeless |= power < 0;
          for (int k = 0; k < power; k++) {
            product = Polynomials.times(product, varying);
          }
        }
      }
      sum = factor == 0 ? sum : Polynomials.add(sum, factor, product);
    }
    return sum;
  }
}
