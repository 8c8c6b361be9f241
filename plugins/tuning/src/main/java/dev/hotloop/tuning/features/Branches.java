package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.List;

/** Shares the probability of a block among its successors. */
final class Branches {
  /** Of leaving early by one of many tests, as in a search that was unrolled. */
  private static final double EARLY_OUT = 1.0 / 24;

  private static final int MANY_PREDECESSORS = 5;

  /** Predictors learn some of what looks random here. */
  private static final double UNPREDICTABLE = 0.5;

  /** Leaving several loops at once is rarer than leaving one. */
  private static final double FAR_EXIT = 1e-3;

  private Branches() {}

  static void follow(Node branch, double mass, Sweep sweep) {
    if (branch.targetCount() == 1) {
      sweep.follow(branch.block(), branch.target(0), mass);
    } else if (branch.opcode() == Opcode.BRANCH) {
      Value condition = sweep.frame.get(branch.operand(0));
      double first = chance(branch, condition, sweep);
      if (condition.data && condition.scatter != 0 && first > 0 && first < 1) {
        sweep.work.straight.add(Count.DATA_BRANCHES, mass);
        sweep.work.straight.add(
            Count.MISPREDICTIONS, mass * UNPREDICTABLE * 2 * first * (1 - first));
      }
      sweep.follow(branch.block(), branch.target(0), mass * first);
      sweep.follow(branch.block(), branch.target(1), mass * (1 - first));
    } else if (branch.targetCount() > 1) {
      choose(branch, mass, sweep);
    }
  }

  private static double chance(Node branch, Value condition, Sweep sweep) {
    Structure structure = sweep.frame.routine.structure;
    int first = branch.target(0);
    int second = branch.target(1);
    if (structure.isDoomed(first) != structure.isDoomed(second)) {
      return structure.isDoomed(first) ? 0 : 1;
    }
    boolean firstStays = sweep.nest.blocks.get(first);
    if (firstStays != sweep.nest.blocks.get(second)
        && (condition.data || condition.scatter >> (sweep.frame.depth - 1) != 0)) {
      return firstStays ? 1 - exitChance(second, sweep) : exitChance(first, sweep);
    }
    if (condition.data) {
      int intoFirst = structure.predecessorCount(first);
      int intoSecond = structure.predecessorCount(second);
      if (Math.min(intoFirst, intoSecond) == 1
          && Math.max(intoFirst, intoSecond) >= MANY_PREDECESSORS) {
        return intoFirst == 1 ? 1 - EARLY_OUT : EARLY_OUT;
      }
    } else if (sweep.frame.depth == 0
        && structure.isIdle(first) != structure.isIdle(second)
        && testsInput(branch.operand(0))) {
      // A made-up value must not end the program before its work.
      return structure.isIdle(first) ? 0 : 1;
    }
    return condition.chance;
  }

  private static double exitChance(int target, Sweep sweep) {
    Nest outer = sweep.nest.parent;
    boolean far = outer != null && !outer.blocks.get(target) && !sweep.counted.isEmpty();
    return sweep.exitChance * (far ? FAR_EXIT : 1);
  }

  private static boolean testsInput(Node condition) {
    return condition.opcode() == Opcode.COMPARE
        && condition.operand(1).opcode() == Opcode.INTEGER
        && switch (condition.operand(0).opcode()) {
          case CALL, LOAD, ARGUMENT -> true;
          default -> false;
        };
  }

  private static void choose(Node branch, double mass, Sweep sweep) {
    Structure structure = sweep.frame.routine.structure;
    Value key = sweep.frame.get(branch.operand(0));
    if (branch.opcode() == Opcode.SWITCH && !key.data && key.now != Value.SIZE) {
      int target = branch.target(0);
      for (int i = 1; i < branch.targetCount(); i++) {
        target = branch.operand(i).number() == key.now ? branch.target(i) : target;
      }
      if (!structure.isDoomed(target) && sweep.nest.blocks.get(target)) {
        sweep.follow(branch.block(), target, mass);
        return;
      }
    }
    List<Integer> targets = structure.successors(branch.block());
    double[] weights = new double[targets.size()];
    double total = 0;
    for (int i = 0; i < weights.length; i++) {
      int target = targets.get(i);
      double leaving = Math.min(1, exitChance(target, sweep) * weights.length);
      weights[i] = structure.isDoomed(target) ? 0 : sweep.nest.blocks.get(target) ? 1 : leaving;
      total += weights[i];
    }
    for (int i = 0; i < weights.length && total > 0; i++) {
      sweep.follow(branch.block(), targets.get(i), mass * weights[i] / total);
    }
    if (key.varying() != 0) {
      sweep.work.straight.add(Count.DATA_BRANCHES, mass);
      sweep.work.straight.add(
          Count.MISPREDICTIONS, mass * UNPREDICTABLE * (1 - 1.0 / weights.length));
    }
  }
}
