package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.run.Profile;
import java.util.List;

/** How often warps run the blocks of a function: as measured, or else as guessed. */
interface Rates {
  /**
   * The executions of two blocks, one from each arm.
   *
   * @param both those in which one warp runs the two in turn
   */
  record Weights(double left, double right, double both) {
    /** Of the block that they become. */
    double fused() {
      return left + right - both;
    }
  }

  double executions(int block);

  double divergences(Instruction branch);

  /** An arm's inner blocks are taken to coincide as often as the first ones do. */
  default Weights of(Instruction branch, Plan.Twin twin) {
    double left = executions(twin.left());
    double right = executions(twin.right());
    double entered =
        Math.min(
            executions(branch.block()),
            Math.min(executions(branch.blocks().get(0)), executions(branch.blocks().get(1))));
    return new Weights(
        left,
        right,
        entered == 0 ? 0 : Math.min(1, divergences(branch) / entered) * Math.min(left, right));
  }

  static Rates measured(Body body, List<Profile> profiles) {
    return new Rates() {
      @Override
      public double executions(int block) {
        return profiles.stream().mapToLong(profile -> profile.of(body, block).executions()).sum();
      }

      @Override
      public double divergences(Instruction branch) {
        return profiles.stream()
            .mapToLong(profile -> profile.of(body, branch.block()).divergences())
            .sum();
      }
    };
  }

  /** Half of a branch's executions diverge, and a loop in an arm goes round eight times. */
  static Rates guessed(Body body, Instruction fused) {
    return new Rates() {
      @Override
      public double executions(int block) {
        double count = block == fused.block() ? 1 : 0.75;
        for (var cycle = body.schedule().cycle(block);
            cycle != null && !cycle.holds(body.schedule().position(fused.block()));
            cycle = cycle.parent()) {
          count *= 8;
        }
        return count;
      }

      @Override
      public double divergences(Instruction branch) {
        return 0.5;
      }
    };
  }
}
