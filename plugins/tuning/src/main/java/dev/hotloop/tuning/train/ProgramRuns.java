package dev.hotloop.tuning.train;

import dev.hotloop.core.build.Optimization;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was measured of one corpus program on one platform.
 *
 * @param program its {@link Corpus.Program#id}
 * @param sourceDigest of the text that was measured
 * @param flags the baseline's, at -O3
 * @param llvm the version that built it
 * @param seconds the baseline's time
 * @param rows each with other object code than the rest, and than the baseline
 */
public record ProgramRuns(
    String program,
    String sourceDigest,
    List<String> flags,
    String llvm,
    double seconds,
    List<Row> rows) {
  /**
   * One candidate.
   *
   * @param logRatio ln of its time over the baseline's; null if it failed, and is no example then
   * @param failure empty, or "build", "wrong", "crashed" or "stopped"
   */
  public record Row(Optimization optimization, @Nullable Double logRatio, String failure) {}

  public String family() {
    return program.substring(0, program.indexOf('/'));
  }
}
