package dev.hotloop.model.evaluate;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Polynomials in one whole number that counts from 0, as their coefficients from the lowest. */
final class Polynomials {
  /** A difference this small beside its operands is rounding. */
  private static final double NOISE = 1e-13;

  private Polynomials() {}

  static double at(double[] polynomial, double t) {
    double value = 0;
    for (int k = polynomial.length - 1; k >= 0; k--) {
      value = value * t + polynomial[k];
    }
    return value;
  }

  /** The first plus a multiple of the second. */
  static double[] add(double[] a, double factor, double[] b) {
    double[] sum = Arrays.copyOf(a, Math.max(a.length, b.length));
    int length = 1;
    for (int k = 0; k < sum.length; k++) {
      double added = k < b.length ? factor * b[k] : 0;
      sum[k] = k > 0 && Math.abs(sum[k] + added) < NOISE * Math.abs(added) ? 0 : sum[k] + added;
      length = sum[k] == 0 ? length : k + 1;
    }
    return length == sum.length ? sum : Arrays.copyOf(sum, length);
  }

  static double[] times(double[] a, double[] b) {
    double[] product = new double[a.length + b.length - 1];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b.length; j++) {
        product[i + j] += a[i] * b[j];
      }
    }
    return product;
  }

  /**
   * Over the first {@code count} numbers, by way of falling factorials, whose sums do not cancel.
   */
  static double sum(double[] polynomial, double count) {
    double[] stirling = new double[polynomial.length + 1];
    stirling[0] = 1;
    double sum = 0;
    for (int k = 0; k < polynomial.length; k++) {
      double falling = count;
      for (int j = 0; j <= k; j++) {
        sum += polynomial[k] * stirling[j] * falling / (j + 1);
        falling *= count - j - 1;
      }
      for (int j = k + 1; j >= 0; j--) {
        stirling[j] = j * stirling[j] + (j > 0 ? stirling[j - 1] : 0);
      }
    }
    return sum;
  }

  static double greatest(double[] polynomial, double last) {
    double most = Double.NEGATIVE_INFINITY;
    for (double end : stretches(polynomial, last)) {
      most = Math.max(most, Math.max(at(polynomial, end), at(polynomial, Math.min(last, end + 1))));
    }
    return Math.max(most, polynomial[0]);
  }

  /**
   * The last number up to which the polynomial stays on its side of 0, where 0 counts as positive.
   */
  static double keepsSign(double[] polynomial, double last) {
    if (polynomial.length == 1) {
      return last;
    }
    double from = 0;
    for (double to : stretches(polynomial, last)) {
      for (double end : new double[] {to, Math.min(last, to + 1)}) {
        if ((at(polynomial, end) >= 0) != (polynomial[0] >= 0)) {
          return crossing(polynomial, from, end);
        }
        from = Math.max(from, end);
      }
    }
    return last;
  }

  /** The last number before each turning point, and then the last of all. */
  private static double[] stretches(double[] polynomial, double last) {
    if (polynomial.length <= 2) {
      return new double[] {last};
    }
    double[] slope = new double[polynomial.length - 1];
    Arrays.setAll(slope, k -> (k + 1) * polynomial[k + 1]);
    var ends = DoubleStream.builder();
    double from = 0;
    for (double to : stretches(slope, last)) {
      if (to > from && (at(slope, from) >= 0) != (at(slope, to) >= 0)) {
        ends.add(crossing(slope, from, to));
      }
      ends.add(to);
      from = Math.min(last, to + 1);
    }
    return ends.build().toArray();
  }

  /** The last number with the sign of the first, where the sign changes once. */
  private static double crossing(double[] polynomial, double first, double beyond) {
    boolean positive = at(polynomial, first) >= 0;
    double low = first;
    double high = beyond;
    for (double middle = Math.floor((low + high) / 2);
        middle > low && middle < high;
        middle = Math.floor((low + high) / 2)) {
      if ((at(polynomial, middle) >= 0) == positive) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
