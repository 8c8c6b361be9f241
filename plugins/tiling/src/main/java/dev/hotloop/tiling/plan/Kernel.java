package dev.hotloop.tiling.plan;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A statement that accumulates, and so can keep a block of its results in registers. All loops are
 * named by the depths of the statement's counters.
 *
 * @param at the index of its step that follows its band's tiles
 * @param group the statements that it cannot be parted from within a tile, itself included
 * @param across the loop that is unrolled and jammed, or {@link #NONE}
 * @param along the loop that vectors run along, or {@link #NONE}
 * @param around the other loops that the results depend on
 * @param members by loop, its index in the band
 * @param ragged the loops whose tiles cannot use it where they meet, as on a diagonal
 * @param vectors whether its text gives the same bits on whole vectors along its lanes
 */
public record Kernel(
    int statement,
    int band,
    int at,
    List<Integer> group,
    int across,
    int along,
    List<Integer> reductions,
    List<Integer> around,
    Map<Integer, Integer> members,
    List<Integer> ragged,
    boolean vectors)
    implements Serializable {
  public static final int NONE = -1;
}
