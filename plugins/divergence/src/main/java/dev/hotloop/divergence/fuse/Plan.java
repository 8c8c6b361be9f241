package dev.hotloop.divergence.fuse;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to fuse the arms of one branch.
 *
 * @param function its index in the module
 * @param block the one that the branch ends
 * @param whole whether the arms have one shape, so that their own branches are fused too. If not,
 *     only their first blocks are, and the lanes part after them
 */
public record Plan(int function, int block, boolean whole, List<Twin> twins)
    implements Serializable {
  /**
   * A block of each arm, which become one.
   *
   * @param inverted whether one's branch goes on true where the other's goes on false
   * @param moves of the instructions by their ids, phis first, without the terminators
   */
  public record Twin(int left, int right, boolean inverted, List<Move> moves)
      implements Serializable {}

  Set<Integer> armBlocks() {
    return twins.stream()
        .flatMap(twin -> Stream.of(twin.left(), twin.right()))
        .collect(Collectors.toSet());
  }

  /** Whether both can be carried out on one module. */
  boolean isApartFrom(Plan other) {
    return function != other.function
        || (Collections.disjoint(armBlocks(), other.armBlocks())
            && !armBlocks().contains(other.block)
            && !other.armBlocks().contains(block));
  }
}
