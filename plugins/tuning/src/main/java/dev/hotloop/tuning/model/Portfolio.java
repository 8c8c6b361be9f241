package dev.hotloop.tuning.model;

import dev.hotloop.core.build.Optimization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The candidates that won in training, and what each is expected to gain on each program that
 * gained.
 *
 * @param programs their baselines' features, standardised
 * @param gains by candidate and program: ln of the speed-up, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record Portfolio(List<Optimization> candidates, float[][] programs, float[][] gains) {
  /** The program at this rank of likeness counts half as much as the nearest. */
  private static final double HALF_WEIGHT_RANK = 10;

  /** Gains are estimates, so a chosen candidate leaves part of them for others to try for. */
  private static final double RELIANCE = 0.7;

  /**
   * A greedy cover: each is the one that adds most to what those before it gain on the programs
   * most like this one.
   */
  public List<Optimization> choose(
      float[] standardised, int count, Predicate<Optimization> allowed) {
    double[] weights = likeness(standardised);
    double[] covered = new double[programs.length];
    var open = new ArrayList<Integer>();
    IntStream.range(0, candidates.size())
        .filter(at -> allowed.test(candidates.get(at)))
        .forEach(open::add);
    var chosen = new ArrayList<Optimization>();
    while (chosen.size() < count && !open.isEmpty()) {
      int best = 0;
      double most = -1;
      for (int at = 0; at < open.size(); at++) {
        double added = added(gains[open.get(at)], covered, weights);
        if (added > most) {
          most = added;
          best = at;
        }
      }
      int taken = open.remove(/* index */ best);
      Arrays.setAll(
          covered, at -> covered[at] + RELIANCE * Math.max(0, gains[taken][at] - covered[at]));
      chosen.add(candidates.get(taken));
    }
    return List.copyOf(chosen);
  }

  void write(Packer out) {
    out.list(
        candidates,
        one -> out.text(one.passes()).texts(one.optOptions()).texts(one.codegenOptions()));
    out.halves(programs).halves(gains);
  }

  static Portfolio read(Unpacker in) {
    return new Portfolio(
        in.list(() -> new Optimization(in.text(), in.texts(), in.texts())),
        in.halves(),
        in.halves());
  }

  private double[] likeness(float[] standardised) {
    double[] distances =
        Arrays.stream(programs)
            .mapToDouble(program -> Vectors.squaredDistance(program, standardised))
            .toArray();
    List<Integer> nearest =
        IntStream.range(0, programs.length)
            .boxed()
            .sorted(Comparator.comparingDouble(at -> distances[at]))
            .toList();
    double[] weights = new double[programs.length];
    for (int rank = 0; rank < weights.length; rank++) {
      weights[nearest.get(rank)] = 1 / (HALF_WEIGHT_RANK + rank);
    }
    return weights;
  }

  private static double added(float[] gains, double[] covered, double[] weights) {
    double sum = 0;
    for (int at = 0; at < gains.length; at++) {
      if (gains[at] > covered[at]) {
        sum += weights[at] * (gains[at] - covered[at]);
      }
    }
    return sum;
  }
}
