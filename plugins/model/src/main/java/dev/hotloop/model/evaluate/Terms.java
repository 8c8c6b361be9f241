package dev.hotloop.model.evaluate;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Product;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.hipparchus.fraction.BigFraction;

/** An expression whose atoms have their values in numbered slots. */
final class Terms {
  final double[] factors;
  final int[][] slots;
  final int[][] powers;

  Terms(Expr value, ToIntFunction<Atom> slotOf) {
    int count = value.terms().size();
    factors = new double[count];
    slots = new int[count][];
    powers = new int[count][];
    int term = 0;
    for (Map.Entry<Product, BigFraction> entry : value.terms().entrySet()) {
      factors[term] = Expr.toDouble(entry.getValue());
      slots[term] = entry.getKey().powers().keySet().stream().mapToInt(slotOf).toArray();
      powers[term++] = entry.getKey().powers().values().stream().mapToInt(power -> power).toArray();
    }
  }

  double of(double[] values) {
    double sum = 0;
    for (int term = 0; term < factors.length; term++) {
      double product = factors[term];
      for (int i = 0; i < slots[term].length; i++) {
        double value = values[slots[term][i]];
        int power = powers[term][i];
        if (value == 0 && power > 0) {
          // A false condition guards whatever stands beside it.
          product = 0;
          break;
        }
        product =
            power == 1
                ? product * value
                : power == -1 ? product / value : product * Math.pow(value, power);
      }
      sum += product;
    }
    return sum;
  }
}
