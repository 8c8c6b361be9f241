package dev.hotloop.divergence.run;

import dev.hotloop.divergence.code.Body;
import java.util.List;
import java.util.Map;

/**
 * What a simulated launch did.
 *
 * @param issued warp instructions, as {@link Issues} counts them
 * @param laneIssues the same, times the lanes that were active
 * @param blocks by their terminators
 * @param contents the buffers and variables at the end
 * @param seconds how long the simulator took, without preparing
 */
public record Profile(
    long issued,
    long laneIssues,
    Map<Site, Counts> blocks,
    Map<Site, Transactions> accesses,
    List<Layout.Content> contents,
    double seconds) {
  public record Site(Body body, int id) {}

  /**
   * The counts of a block and of the branch that ends it.
   *
   * @param executions by a warp
   * @param lanes those that were active, summed over the executions
   * @param wasted the lanes that the branch left idle, summed over the instructions issued
   *     meanwhile
   */
  public record Counts(
      long executions, long divergences, long lanes, long wasted, List<LaneSample> samples) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, List.of());

    public Counts plus(Counts other) {
      return new Counts(
          executions + other.executions,
          divergences + other.divergences,
          lanes + other.lanes,
          wasted + other.wasted,
          other.divergences > divergences || samples.isEmpty() ? other.samples : samples);
    }
  }

  public record Transactions(long made, long needed) {}

  public Counts of(Body body, int block) {
    return blocks.getOrDefault(new Site(body, body.code().terminator(block).id()), Counts.NONE);
  }
}
