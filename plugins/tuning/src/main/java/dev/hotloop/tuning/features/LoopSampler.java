package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Estimates a visit of a loop from its trip count and a few of its iterations. */
final class LoopSampler {
  private static final int INNERMOST_SAMPLES = 6;
  private static final double SHORT_TRIPS = 8;
  private static final int LARGE_BODY = 1000;

  /**
   * Of a loop that only data ends. Neither this nor the next may depend on where a loop stands,
   * since unrolling and inlining change that.
   */
  private static final double UNCOUNTED_TRIPS = 24;

  /** The chance that data ends a loop which also has a count. */
  private static final double EARLY_EXIT = 1.0 / 300;

  /** Longer than a branch predictor's history, so the loop's end comes as a surprise. */
  private static final double PREDICTABLE_TRIPS = 64;

  private static final int[] SQUARE_FREE = {2, 7, 3, 13, 19, 11, 29, 5, 31, 41};

  private final Walker walker;

  /** Where in its stretch of iterations the next sample lies, by level. */
  private final double[] phases = new double[Value.LEVELS + 1];

  LoopSampler(Walker walker) {
    this.walker = walker;
  }

  /** Adds the loop's work to the enclosing sweep, and follows its exits there. */
  void visit(Nest loop, double mass, Sweep outer) {
    Frame frame = outer.frame;
    LoopPlan plan = frame.routine.plan(loop);
    var initial = new LinkedHashMap<Node, Value>();
    for (Node phi : frame.routine.structure.block(loop.entry)) {
      if (phi.opcode() != Opcode.PHI) {
        break;
      }
      initial.put(phi, frame.merge(phi, frame.arrivals(loop.entry)));
    }
    int depth = frame.depth;
    frame.depth = Math.min(depth + 1, Value.LEVELS);
    var progression = new Progression(walker, frame, plan, initial);
    var exits = new ArrayList<Frame.Edge>();
    LoopPlan.Test ending = progression.ending;
    double count =
        ending == null ? Double.POSITIVE_INFINITY : progression.last + (ending.last() ? 1 : 0);
    double early = count == 0 ? 0 : sample(plan, progression, count, mass, outer, exits);
    leave(plan, progression, frame, ending != null && early < 0.1, depth);
    double total = exits.stream().mapToDouble(Frame.Edge::mass).sum();
    for (Frame.Edge exit : exits) {
      outer.follow(exit.from(), exit.to(), mass * early * exit.mass() / total);
    }
    if (ending != null) {
      outer.follow(ending.from(), ending.to(), mass * (1 - early));
    } else if (exits.isEmpty()) {
      leaveAnyhow(loop, mass, outer);
    }
  }

  /** Returns the probability that data ends the loop before its count does. */
  private double sample(
      LoopPlan plan,
      Progression progression,
      double count,
      double mass,
      Sweep outer,
      List<Frame.Edge> exits) {
    Frame frame = outer.frame;
    int level = frame.depth - 1;
    boolean counted = progression.ending != null;
    double expected = counted ? count : UNCOUNTED_TRIPS;
    double exitChance = counted ? EARLY_EXIT : 1 / expected;
    int allowed = walker.isTired() || !plan.uneven ? 1 : outer.samples;
    // A counter that doubles makes the work too uneven for a few samples.
    boolean few = plan.loop.innermost && plan.stepped.isEmpty();
    int samples = (int) Math.min(expected, few ? Math.min(allowed, INNERMOST_SAMPLES) : allowed);
    double early = 0;
    Work widest = null;
    double widestLines = -1;
    for (int i = 0; i < samples; i++) {
      long position = (long) ((i + (plan.uneven ? nextPhase(level) : 0.5)) * expected / samples);
      progression.moveTo(position, Value.LENGTH);
      var sweep =
          new Sweep(frame, plan.loop, outer.samples / samples, progression.counted, exitChance);
      walker.walk(sweep);
      double leaving = sweep.exits.stream().mapToDouble(Frame.Edge::mass).sum();
      double stop = leaving == 0 ? 0 : leaving / (leaving + sweep.again);
      double stopped = stop == 0 ? 0 : -Math.expm1(count * Math.log1p(-stop));
      double trips =
          stop == 0 ? expected : Math.clamp(stopped / stop, 1, counted ? count : 4 * expected);
      early += stopped / samples;
      exits.addAll(sweep.exits);
      account(plan, sweep, trips, progression);
      Work whole = sweep.work.repeated(level, trips, (double) position);
      outer.work.addCounts(whole, mass / samples);
      double lines = samples == 1 ? 0 : whole.traffic.lines();
      if (lines > widestLines) {
        widest = whole;
        widestLines = lines;
      }
    }
    if (widest != null) {
      outer.work.traffic.takeStreams(widest.traffic, mass);
    }
    return counted ? early : 1;
  }

  /** Each level turns by another irrational angle, so that the samples of a nest fill its space. */
  private double nextPhase(int level) {
    phases[level] = (phases[level] + Math.sqrt(SQUARE_FREE[level % SQUARE_FREE.length])) % 1;
    return phases[level];
  }

  /** Gives one iteration its cycles, and describes the loop in proportion to them. */
  private static void account(LoopPlan plan, Sweep sweep, double trips, Progression progression) {
    LoopCosts costs = plan.costs;
    if (costs == null) {
      costs = LoopCosts.of(plan, sweep.frame);
      plan.costs = costs;
    }
    Tally tally = sweep.work.straight;
    tally.add(Count.SPILLS, costs.spills());
    tally.add(Count.ITERATIONS, 1);
    tally.add(Count.LOOP_ENTRIES, 1 / trips);
    boolean counted = progression.ending != null;
    if (counted) {
      tally.add(
          Count.MISPREDICTIONS,
          (progression.erratic ? 0.5 : Math.min(1, trips / PREDICTABLE_TRIPS) * 0.7) / trips);
    }
    double microOps = trips * tally.get(Count.MICRO_OPS);
    double cycles =
        sweep.work.schedule(Math.max(1, costs.recurrence() * microOps / (microOps + Core.WINDOW)));
    tally.add(Count.BY_LOG_TRIPS, cycles * Math.log(trips));
    tally.add(Count.BY_LOG_BODY, cycles * Math.log(plan.loop.ownSize + 1.0));
    tally.add(Count.BY_DEPTH, cycles * sweep.frame.depth);
    tally.add(Count.BY_INTEGER_PRESSURE, cycles * Math.log1p(costs.integers()));
    tally.add(Count.BY_VECTOR_PRESSURE, cycles * Math.log1p(costs.vectors()));
    tally.add(Count.IN_LOOPS, cycles);
    tally.add(Count.IN_INNERMOST, plan.loop.innermost ? cycles : 0);
    tally.add(Count.IN_SHORT, trips <= SHORT_TRIPS ? cycles : 0);
    tally.add(Count.IN_VECTORISED, tally.get(Count.VECTOR_OPS) > 0 ? cycles : 0);
    tally.add(Count.IN_UNCOUNTED, counted ? 0 : cycles);
    tally.add(Count.IN_LARGE, plan.loop.size > LARGE_BODY ? cycles : 0);
    tally.add(Count.IN_BRANCHING, tally.get(Count.DATA_BRANCHES) > 0 ? cycles : 0);
  }

  /** Gives the values that later code uses their final state. */
  private void leave(
      LoopPlan plan, Progression progression, Frame frame, boolean byCount, int depth) {
    if (!plan.usedLater.isEmpty()) {
      long plausible = depth == 0 ? Value.SIZE : Value.LENGTH;
      progression.moveTo(
          byCount ? progression.last : Math.min(progression.last / 2, plausible), plausible);
      walker.compute(plan.results, frame);
    }
    int level = frame.depth - 1;
    frame.depth = depth;
    for (Node node : plan.usedLater) {
      Value value = frame.get(node);
      boolean followed =
          plan.results.contains(node)
              || (node.opcode() == Opcode.PHI && node.block() == plan.loop.entry);
      if (!followed && node.type().kind() == Node.Kind.INTEGER) {
        value = frame.unknown(node, depth == 0 ? Value.SIZE : Value.LENGTH);
      } else if (!followed || (!byCount && value.varying() >> level != 0)) {
        value = value.blurred(Value.allLevels(depth), 0);
      }
      frame.set(node, value.outside(level));
    }
  }

  /** No exit was seen, but the code after a loop is there to be run. */
  private static void leaveAnyhow(Nest loop, double mass, Sweep outer) {
    Structure structure = outer.frame.routine.structure;
    for (int block = loop.blocks.nextSetBit(0);
        block >= 0;
        block = loop.blocks.nextSetBit(block + 1)) {
      for (int target : structure.successors(block)) {
        if (!loop.blocks.get(target) && !structure.isDoomed(target)) {
          outer.follow(block, target, mass);
          return;
        }
      }
    }
  }
}
