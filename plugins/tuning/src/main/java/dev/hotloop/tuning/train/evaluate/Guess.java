package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.tuning.train.Series;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One method's predictions for one program.
 *
 * @param logRatios by row of the series
 * @param deviations null for a method that only orders
 */
@SuppressWarnings("ArrayRecordComponent")
record Guess(Series series, double[] logRatios, double @Nullable [] deviations) {
  static Guess alike(Series series, double[] logRatios, double deviation) {
    double[] deviations = new double[logRatios.length];
    Arrays.fill(deviations, deviation);
    return new Guess(series, logRatios, deviations);
  }

  /** Of the candidates, without the baseline. */
  static DoubleStream errors(Series series, double[] logRatios) {
    return IntStream.range(1, series.size())
        .mapToDouble(row -> logRatios[row] - series.logRatios()[row]);
  }
}
