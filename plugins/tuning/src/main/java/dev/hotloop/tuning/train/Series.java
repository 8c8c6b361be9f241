package dev.hotloop.tuning.train;

import dev.hotloop.core.build.Optimization;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One program on one platform, as it is learned from. Row 0 is the baseline; the others are the
 * candidates that ran and were right.
 *
 * @param llvmMajor the version that built it
 * @param features by row
 * @param logRatios by row
 * @param failures how many more candidates were tried, and failed
 */
@SuppressWarnings("ArrayRecordComponent")
public record Series(
    String program,
    String platform,
    String llvmMajor,
    List<Optimization> optimizations,
    float[][] features,
    double[] logRatios,
    int failures) {

  static Series of(ProgramRuns runs, String platform, float[][] features) {
    List<ProgramRuns.Row> timed =
        runs.rows().stream().filter(row -> row.logRatio() != null).toList();
    return new Series(
        runs.program(),
        platform,
        runs.llvm().replaceFirst("\\D.*", ""),
        Stream.concat(
                Stream.of(Optimization.AS_CONFIGURED),
                timed.stream().map(ProgramRuns.Row::optimization))
            .toList(),
        features,
        DoubleStream.concat(
                DoubleStream.of(0),
                timed.stream().mapToDouble(row -> Objects.requireNonNull(row.logRatio())))
            .toArray(),
        runs.rows().size() - timed.size());
  }

  /** With these of its features, in this order. */
  public Series withColumns(int[] columns) {
    float[][] chosen = new float[size()][columns.length];
    for (int row = 0; row < chosen.length; row++) {
      for (int at = 0; at < columns.length; at++) {
        chosen[row][at] = features[row][columns[at]];
      }
    }
    return new Series(program, platform, llvmMajor, optimizations, chosen, logRatios, failures);
  }

  public String family() {
    return program.substring(0, program.indexOf('/'));
  }

  public boolean isHeldOut() {
    return Corpus.HELD_OUT.contains(family());
  }

  public int size() {
    return logRatios.length;
  }

  /** The ln of the best candidate's speed-up, or 0. */
  public double gain() {
    return -Arrays.stream(logRatios).min().orElseThrow();
  }
}
