package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.tuning.model.Calibration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * How one method does on some programs. It chooses among each program's measured candidates and its
 * baseline.
 *
 * @param top1Regret how much longer its first pick takes than the best candidate, as a share
 * @param top5Regret the same for the best of its first five
 * @param topPickSpeedup of the first pick over the baseline, as a geometric mean
 * @param worstPickSpeedup the least of those
 * @param coverage the share of measurements within its 95% intervals; null if it gives none
 * @param intervalFactor the median interval runs from the prediction over this to it times this
 */
public record Scores(
    String method,
    Average kendall,
    Average spearman,
    Average top1Regret,
    Average top5Regret,
    double topPickSpeedup,
    double worstPickSpeedup,
    @Nullable Double coverage,
    @Nullable Double intervalFactor) {

  /** Over programs. */
  public record Average(double mean, double median) {
    static Average of(DoubleStream values) {
      double[] sorted = values.sorted().toArray();
      return new Average(
          Arrays.stream(sorted).average().orElseThrow(),
          (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }
  }

  static Scores of(String method, List<Guess> guesses) {
    double[] picks =
        each(guesses, (predicted, measured) -> Ranks.bestOf(1, predicted, measured)).toArray();
    var reaches = new ArrayList<Double>();
    int covered = 0;
    for (Guess guess : guesses) {
      double[] deviations = guess.deviations();
      for (int row = 1; deviations != null && row < deviations.length; row++) {
        reaches.add(Calibration.REACH * deviations[row]);
        covered +=
            Math.abs(guess.logRatios()[row] - guess.series().logRatios()[row]) <= reaches.getLast()
                ? 1
                : 0;
      }
    }
    return new Scores(
        method,
        Average.of(each(guesses, Ranks::kendall)),
        Average.of(each(guesses, Ranks::spearman)),
        Average.of(each(guesses, (predicted, measured) -> Ranks.regret(1, predicted, measured))),
        Average.of(each(guesses, (predicted, measured) -> Ranks.regret(5, predicted, measured))),
        Math.exp(-Arrays.stream(picks).average().orElseThrow()),
        Math.exp(-Arrays.stream(picks).max().orElseThrow()),
        reaches.isEmpty() ? null : (double) covered / reaches.size(),
        reaches.isEmpty()
            ? null
            : Math.exp(Average.of(reaches.stream().mapToDouble(reach -> reach)).median()));
  }

  private static DoubleStream each(
      List<Guess> guesses, ToDoubleBiFunction<double[], double[]> score) {
    return guesses.stream()
        .mapToDouble(guess -> score.applyAsDouble(guess.logRatios(), guess.series().logRatios()));
  }
}
