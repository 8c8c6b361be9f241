package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that one visit of a loop gives its phis, and the iteration in which a test ends it.
 */
final class Progression {
  private static final int MOST_STEPPED = 48;
  private static final long MOST_TRIPS = 1L << 32;
  private static final long NEVER = Long.MAX_VALUE;

  /** A drifting pointer is taken to move by one small element an iteration. */
  private static final long POINTER_DRIFT = 4;

  /** The tests that need no probability. */
  final List<LoopPlan.Test> counted = new ArrayList<>();

  /** The first of them to end the loop. */
  LoopPlan.@Nullable Test ending;

  /** The iteration in which it does, from 0. */
  long last = NEVER;

  /** Whether that differs irregularly between visits. */
  boolean erratic;

  private final Walker walker;
  private final Frame frame;
  private final LoopPlan plan;
  private final int level;
  private final Map<Node, Value> initial = new HashMap<>();
  private final long[] second;
  private final long[] steps;
  private final List<Value[]> steppedValues = new ArrayList<>();

  /** The frame is already at the depth of the loop's body. */
  Progression(Walker walker, Frame frame, LoopPlan plan, Map<Node, Value> initial) {
    this.walker = walker;
    this.frame = frame;
    this.plan = plan;
    this.initial.putAll(initial);
    level = frame.depth - 1;
    second = new long[plan.inductions.linear.size()];
    steps = new long[second.length];
    probe();
  }

  /** Runs the control code for two iterations, or while it cannot be extrapolated. */
  private void probe() {
    List<Node> linear = plan.inductions.linear;
    initial.forEach(frame::set);
    counted.addAll(plan.tests);
    long[][] firstOperands = new long[plan.tests.size()][];
    for (int iteration = 0; iteration < MOST_STEPPED; iteration++) {
      steppedValues.add(values(plan.stepped, false));
      walker.compute(plan.control, frame);
      for (int i = 0; i < firstOperands.length; i++) {
        firstOperands[i] = examine(plan.tests.get(i), iteration, firstOperands[i]);
      }
      Value[] nextLinear = values(linear, true);
      Value[] nextStepped = values(plan.stepped, true);
      for (int i = 0; i < nextLinear.length; i++) {
        if (iteration == 0) {
          second[i] = nextLinear[i].now;
        } else if (iteration == 1) {
          steps[i] = nextLinear[i].now - second[i];
        }
        frame.set(linear.get(i), nextLinear[i]);
      }
      for (int i = 0; i < nextStepped.length; i++) {
        frame.set(plan.stepped.get(i), nextStepped[i]);
      }
      if (iteration >= 1 && (plan.stepped.isEmpty() || last <= iteration || counted.isEmpty())) {
        return;
      }
    }
  }

  private Value[] values(List<Node> phis, boolean next) {
    var values = new Value[phis.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = frame.get(next ? plan.inductions.next(phis.get(i)) : phis.get(i));
    }
    return values;
  }

  /** Returns the test's operands, for the next iteration to compare with. */
  private long[] examine(LoopPlan.Test test, int iteration, long @Nullable [] before) {
    Value left = frame.get(test.isFlag() ? test.compare() : test.compare().operand(0));
    Value right = test.isFlag() ? Value.FALSE : frame.get(test.compare().operand(1));
    long[] now = {left.now, right.now};
    if (left.data || right.data) {
      counted.remove(test);
    }
    if (!counted.contains(test)) {
      return now;
    }
    erratic |= (left.scatter | right.scatter) != 0;
    if (exits(test, left.now, right.now)) {
      end(test, iteration);
    } else if (iteration == 1 && before != null && plan.stepped.isEmpty()) {
      end(test, solve(test, before, left.now - before[0], right.now - before[1]));
    } else if (iteration == MOST_STEPPED - 1 && before != null) {
      long more = solve(test, now, left.now - before[0], right.now - before[1]);
      end(test, more == NEVER ? NEVER : iteration + more);
    }
    return now;
  }

  private void end(LoopPlan.Test test, long iteration) {
    if (iteration < last) {
      last = iteration;
      ending = test;
    }
  }

  private static boolean exits(LoopPlan.Test test, long left, long right) {

    // A pointer that runs up to an unknown end is measured against it as their difference is.
    long bound = Pointers.areApart(left, right) ? left + Pointers.difference(right, left) : right;
    return Conditions.holds(test.predicate(), left, bound) == test.exitsWhen();
  }

  /** The first iteration in which two operands that move evenly end the loop. */
  private static long solve(LoopPlan.Test test, long[] start, long leftStep, long rightStep) {
    long closing = leftStep - rightStep;
    long gap =
        leftStep == 0
            ? -Pointers.difference(start[0], start[1])
            : Pointers.difference(start[1], start[0]);
    if (closing == 0 || gap / closing < 0 || gap / closing > MOST_TRIPS) {
      return NEVER;
    }
    long meeting = gap / closing;
    return gap % closing == 0 && exits(test, 0, 0) ? meeting : meeting + 1;
  }

  /**
   * Sets the phis as they are in an iteration. Those that cannot be followed get a plausible value.
   */
  void moveTo(long iteration, long plausible) {
    List<Node> linear = plan.inductions.linear;
    for (int i = 0; i < steps.length; i++) {
      Value start = start(linear.get(i));
      long now = iteration == 0 ? start.now : second[i] + (iteration - 1) * steps[i];
      frame.set(linear.get(i), start.counting(now, level, steps[i]));
    }
    for (Node phi : plan.inductions.drifting) {
      Value start = start(phi);
      boolean pointer = phi.type().kind() == Node.Kind.POINTER;
      long step = pointer ? POINTER_DRIFT : 1;
      long now = pointer ? start.now + plausible * step : plausible;
      frame.set(phi, start.counting(now, level, step).blurred(0, 0));
    }
    for (Node phi : plan.inductions.irregular) {
      Value unknown = frame.unknown(phi, plausible);
      Value start = start(phi);
      boolean pointer = phi.type().kind() == Node.Kind.POINTER && start.now != 0;
      frame.set(phi, pointer ? start.blurred(1 << level, unknown.span) : unknown);
    }
    if (last < steppedValues.size()) {
      Value[] values = steppedValues.get((int) Math.min(iteration, last));
      for (int i = 0; i < values.length; i++) {
        if (!values[i].data) {
          frame.set(plan.stepped.get(i), values[i]);
        }
      }
    }
  }

  private Value start(Node phi) {
    return Objects.requireNonNull(initial.get(phi));
  }
}
