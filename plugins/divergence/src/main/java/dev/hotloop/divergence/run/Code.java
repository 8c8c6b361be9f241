package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Schedule;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A function that is ready to run.
 *
 * @param blocks in the order of its schedule
 */
record Code(
    Body body,
    List<Code.Block> blocks,
    List<List<Register>> parameters,
    Supplier<long[]> slots,
    int edges) {
  /** A basic block. Its arrays are for speed, and nothing changes them. */
  static final class Block {
    /** Among all the blocks of a launch. */
    final int number;

    final int issues;
    final Schedule.@Nullable Cycle cycle;
    final Step[] steps;

    /** The instruction behind each step. */
    final List<Instruction> origins;

    /** Empty for a block without phis. */
    final Arrival[] arrivals;

    Block(
        int number,
        int issues,
        Schedule.@Nullable Cycle cycle,
        List<Step> steps,
        List<Instruction> origins,
        List<Arrival> arrivals) {
      this.number = number;
      this.issues = issues;
      this.cycle = cycle;
      this.steps = steps.toArray(Step[]::new);
      this.origins = origins;
      this.arrivals = arrivals.toArray(Arrival[]::new);
    }
  }

  /** The copies into a block's phis for the lanes that came by one edge. */
  record Arrival(int edge, List<Step> copies) {}
}
