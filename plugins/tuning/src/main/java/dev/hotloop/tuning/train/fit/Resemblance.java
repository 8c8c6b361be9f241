package dev.hotloop.tuning.train.fit;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.train.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How alike two candidates are apt to run, judged by their text. Each trait, a pass or an option,
 * has a weight: how far the times of one program lie apart when its candidates differ in it.
 */
final class Resemblance {
  private static final int ROUNDS = 25;

  /** Larger gaps count as this, so that a few programs do not set all the weights. */
  private static final double LARGEST_GAP = 1;

  /** The weight of so many pairs without a gap holds back a trait that was seldom seen. */
  private static final double SHRINKAGE = 20;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Optimization, BitSet> traits = new HashMap<>();
  private final double[] weights;
  private final double usualDistance;

  Resemblance(List<Series> programs) {
    var differences = new ArrayList<int[]>();
    var gaps = new ArrayList<Double>();
    for (Series series : programs) {
      List<BitSet> rows = series.optimizations().stream().map(this::traits).toList();
      for (int first = 1; first < series.size(); first++) {
        for (int second = 1; second < first; second++) {
          differences.add(difference(rows.get(first), rows.get(second)).stream().toArray());
          gaps.add(
              Math.min(
                  LARGEST_GAP, Math.abs(series.logRatios()[first] - series.logRatios()[second])));
        }
      }
    }
    weights = new double[numbers.size()];
    fit(differences, gaps);
    usualDistance =
        Math.max(1e-6, differences.stream().mapToDouble(this::distance).average().orElse(0));
  }

  /** The traits of a candidate of the programs. */
  BitSet traits(Optimization candidate) {
    return traits.computeIfAbsent(candidate, this::read);
  }

  /** From 0 to 1, and a valid correlation. */
  double between(BitSet first, BitSet second) {
    BitSet differing = difference(first, second);
    double distance = 0;
    for (int trait = differing.nextSetBit(0); trait >= 0; trait = differing.nextSetBit(trait + 1)) {
      distance += weights[trait];
    }
    return Math.exp(-distance / usualDistance);
  }

  /** Least squares without negative weights, by multiplicative updates. */
  private void fit(List<int[]> differences, List<Double> gaps) {
    double[] wanted = new double[weights.length];
    for (int pair = 0; pair < gaps.size(); pair++) {
      for (int trait : differences.get(pair)) {
        wanted[trait] += gaps.get(pair);
      }
    }
    Arrays.fill(weights, 0.01);
    for (int round = 0; round < ROUNDS; round++) {
      double[] given = new double[weights.length];
      for (int[] differing : differences) {
        double distance = distance(differing);
        for (int trait : differing) {
          given[trait] += distance;
        }
      }
      Arrays.setAll(
          weights,
          at ->
              wanted[at] == 0
                  ? 0
                  : weights[at] * wanted[at] / (given[at] + SHRINKAGE * weights[at]));
    }
  }

  private double distance(int[] differing) {
    double sum = 0;
    for (int trait : differing) {
      sum += weights[trait];
    }
    return sum;
  }

  /**
   * A pass's second use is another trait than its first; an option is one with and without its
   * value.
   */
  private BitSet read(Optimization candidate) {
    var found = new BitSet();
    var uses = new HashMap<String, Integer>();
    var words = new java.util.StringTokenizer(candidate.passes(), ",()");
    while (words.hasMoreTokens()) {
      String pass = words.nextToken();
      found.set(number(pass + " " + uses.merge(pass, 1, Integer::sum)));
    }
    for (List<String> options : List.of(candidate.optOptions(), candidate.codegenOptions())) {
      for (String option : options) {
        found.set(number(option));
        found.set(number(option.replaceFirst("=.*", "")));
      }
    }
    return found;
  }

  private int number(String trait) {
    return numbers.computeIfAbsent(trait, _ -> numbers.size());
  }

  private static BitSet difference(BitSet first, BitSet second) {
    var differing = (BitSet) first.clone();
    differing.xor(second);
    return differing;
  }
}
