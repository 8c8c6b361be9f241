package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.tuning.train.Series;
import java.util.List;

/**
 * The size of some data.
 *
 * @param measurements candidates that were timed, without baselines
 * @param failures candidates that did not build, were wrong, crashed or ran too long
 */
public record Census(int programs, int families, int measurements, int failures) {
  public static Census of(List<Series> programs) {
    return new Census(
        (int) programs.stream().map(Series::program).distinct().count(),
        (int) programs.stream().map(Series::family).distinct().count(),
        programs.stream().mapToInt(series -> series.size() - 1).sum(),
        programs.stream().mapToInt(Series::failures).sum());
  }
}
