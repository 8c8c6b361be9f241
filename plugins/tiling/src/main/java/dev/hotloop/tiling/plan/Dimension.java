package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Affine;
import java.io.Serializable;

/** One component of the time at which a statement runs. */
public sealed interface Dimension extends Serializable {
  record Fixed(int value) implements Dimension {}

  /**
   * The row's value, rounded down to a multiple of the stride.
   *
   * @param level 0 for a loop over points or register blocks, 1 over tiles, 2 over tiles of tiles
   */
  record Scan(Affine row, int stride, int level, boolean parallel) implements Dimension {}
}
