package dev.hotloop.core.measure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The wall-clock time of one build.
 *
 * @param seconds the typical run
 * @param runs every timed run, in order
 * @param cpuSeconds their mean user and system time over all threads; null if not known
 */
public record Timing(
    double seconds, Interval interval, List<Double> runs, @Nullable Double cpuSeconds) {
  /** Takes the CPU times of a build's runs, of which this timing holds the last. */
  Timing withCpuTimes(List<Double> all) {
    List<Double> last = all.subList(all.size() - runs.size(), all.size());
    double mean = last.stream().mapToDouble(Double::doubleValue).average().orElse(0);
    return new Timing(seconds, interval, runs, mean > 0 ? mean : null);
  }

  /**
   * Of an even number, the geometric mean of the middle two: times are compared by their ratios.
   */
  public static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return Math.sqrt(sorted.get(sorted.size() / 2) * sorted.get((sorted.size() - 1) / 2));
  }
}
