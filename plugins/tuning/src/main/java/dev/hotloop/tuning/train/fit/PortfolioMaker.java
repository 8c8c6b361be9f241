package dev.hotloop.tuning.train.fit;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.model.Cholesky;
import dev.hotloop.tuning.model.Inputs;
import dev.hotloop.tuning.model.Portfolio;
import dev.hotloop.tuning.model.Vectors;
import dev.hotloop.tuning.train.Series;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Collects the training programs' winners. Most were measured on one program only, so their gain on
 * another is interpolated from the candidates that resemble them there.
 */
final class PortfolioMaker {
  /** A smaller gain may be the luckiest of many noisy runs. */
  private static final double LEAST_GAIN = 0.08;

  /** These two bound the size of the model's file. */
  private static final int MOST_PROGRAMS = 300;

  private static final int MOST_CANDIDATES = 400;

  /** The share of a measurement's variance that a candidate's text does not explain. */
  private static final double UNEXPLAINED = 0.1;

  /** Coarse numbers compress well. */
  private static final float GAIN_STEP = 1 / 32f;

  private static final float FEATURE_STEP = 1 / 4f;

  private PortfolioMaker() {}

  static Portfolio make(List<Series> programs, Inputs inputs) {
    var resemblance = new Resemblance(programs);
    List<Series> gainers =
        programs.stream()
            .filter(series -> series.gain() >= LEAST_GAIN)
            .sorted(Comparator.comparingDouble(Series::gain).reversed())
            .limit(MOST_PROGRAMS)
            .toList();
    List<Optimization> candidates = candidates(gainers);
    List<BitSet> traits = candidates.stream().map(resemblance::traits).toList();
    float[][] gains =
        gainers.stream()
            .map(series -> rounded(gains(series, traits, resemblance), GAIN_STEP))
            .toArray(float[][]::new);
    return new Portfolio(
        candidates,
        gainers.stream()
            .map(series -> rounded(inputs.standardised(series.features()[0]), FEATURE_STEP))
            .toArray(float[][]::new),
        gains.length == 0 ? gains : Vectors.transposed(gains));
  }

  /** Those that gained on several programs, each program's winner, and its winner without Polly. */
  private static List<Optimization> candidates(List<Series> gainers) {
    var wins = new LinkedHashMap<Optimization, Integer>();
    gainers.forEach(
        series -> gainful(series).forEach(candidate -> wins.merge(candidate, 1, Integer::sum)));
    Stream<Optimization> proven =
        wins.entrySet().stream().filter(entry -> entry.getValue() > 1).map(Map.Entry::getKey);
    Stream<Optimization> winners =
        gainers.stream()
            .flatMap(series ->
                Stream.concat(
                    gainful(series).limit(1),
                    gainful(series)
                        .filter(candidate -> !candidate.toString().contains("polly"))
                        .limit(1)));
    return Stream.concat(proven, winners).distinct().limit(MOST_CANDIDATES).toList();
  }

  /** Fastest first. */
  private static Stream<Optimization> gainful(Series series) {
    return IntStream.range(1, series.size())
        .filter(row -> series.logRatios()[row] <= -LEAST_GAIN)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> series.logRatios()[row]))
        .map(series.optimizations()::get);
  }

  /**
   * A Gaussian process over the program's own rows. A loss counts as 0, since a search drops it.
   */
  private static float[] gains(Series series, List<BitSet> candidates, Resemblance resemblance) {
    List<BitSet> measured =
        series.optimizations().stream().skip(1).map(resemblance::traits).toList();
    Function<BitSet, double[]> likeness =
        traits ->
            measured.stream().mapToDouble(other -> resemblance.between(traits, other)).toArray();
    double[][] matrix = measured.stream().map(likeness).toArray(double[][]::new);
    for (int row = 0; row < matrix.length; row++) {
      matrix[row][row] += UNEXPLAINED;
    }
    double[] weights =
        new Cholesky(matrix)
            .solve(
                Arrays.stream(series.logRatios())
                    .skip(1)
                    .map(ratio -> Math.max(0, -ratio))
                    .toArray());
    float[] gains = new float[candidates.size()];
    for (int at = 0; at < gains.length; at++) {
      gains[at] =
          (float)
              Math.clamp(
                  Cholesky.dot(likeness.apply(candidates.get(at)), weights, weights.length),
                  0,
                  series.gain());
    }
    return gains;
  }

  private static float[] rounded(float[] values, float step) {
    float[] coarse = new float[values.length];
    for (int at = 0; at < values.length; at++) {
      coarse[at] = step * Math.round(values[at] / step);
    }
    return coarse;
  }
}
