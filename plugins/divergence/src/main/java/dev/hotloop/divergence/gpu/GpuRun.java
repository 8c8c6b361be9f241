package dev.hotloop.divergence.gpu;

import dev.hotloop.core.measure.BatchRace;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one launch did on a real GPU.
 *
 * @param seconds the typical time of the original kernel
 * @param race the original against the fused kernel; null without one, or if that is wrong
 * @param changed the first buffer in which the fused kernel leaves other bytes; empty if none
 * @param repeatable whether two runs of the original leave the same bytes, so that buffers can be
 *     compared
 */
public record GpuRun(
    String device,
    double seconds,
    BatchRace.@Nullable Result race,
    String changed,
    boolean repeatable,
    Map<Counters.Branch, Count> counts) {
  public record Count(long executions, long divergences) {
    public Count plus(Count other) {
      return new Count(executions + other.executions, divergences + other.divergences);
    }
  }
}
