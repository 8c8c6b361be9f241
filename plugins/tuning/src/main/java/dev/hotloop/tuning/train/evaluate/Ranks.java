package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.tuning.model.Cholesky;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** How well predictions order one program's candidates. Lower values are faster. */
public final class Ranks {
  private Ranks() {}

  /** Kendall's tau-b. Where one side is constant there is no order to agree on, which gives 0. */
  public static double kendall(double[] predicted, double[] measured) {
    double agreement = 0;
    double predictedPairs = 0;
    double measuredPairs = 0;
    for (int first = 0; first < predicted.length; first++) {
      for (int second = 0; second < first; second++) {
        double expected = Math.signum(predicted[first] - predicted[second]);
        double found = Math.signum(measured[first] - measured[second]);
        agreement += expected * found;
        predictedPairs += expected * expected;
        measuredPairs += found * found;
      }
    }
    return agreement == 0 ? 0 : agreement / Math.sqrt(predictedPairs * measuredPairs);
  }

  public static double spearman(double[] predicted, double[] measured) {
    double[] expected = centredRanks(predicted);
    double[] found = centredRanks(measured);
    int size = found.length;
    double agreement = Cholesky.dot(expected, found, size);
    return agreement == 0
        ? 0
        : agreement
            / Math.sqrt(Cholesky.dot(expected, expected, size) * Cholesky.dot(found, found, size));
  }

  /**
   * The measured ln ratio of the best among those predicted best. Ties fall by lot, since the rows'
   * order tells something of their times.
   */
  static double bestOf(int count, double[] predicted, double[] measured) {
    var rows = new ArrayList<>(IntStream.range(0, predicted.length).boxed().toList());
    Collections.shuffle(rows, new SplittableRandom(Arrays.hashCode(measured)));
    // Adding 0 makes -0 tie with 0.
    rows.sort(Comparator.comparingDouble(row -> predicted[row] + 0.0));
    return rows.stream().limit(count).mapToDouble(row -> measured[row]).min().orElseThrow();
  }

  /** How much longer that one takes than the best of all, as a share. */
  public static double regret(int count, double[] predicted, double[] measured) {
    return Math.expm1(
        bestOf(count, predicted, measured) - Arrays.stream(measured).min().orElseThrow());
  }

  private static double[] centredRanks(double[] values) {
    return Arrays.stream(values)
        .map(value -> Arrays.stream(values).map(other -> Math.signum(value - other)).sum())
        .toArray();
  }
}
