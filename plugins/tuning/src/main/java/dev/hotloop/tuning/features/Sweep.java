package dev.hotloop.tuning.features;

import java.util.ArrayList;
import java.util.List;

/** One way through a nest: a function's body, or one iteration of a loop. */
final class Sweep {
  final Frame frame;
  final Nest nest;

  /** How many ways through the inner loops may still be tried. */
  final int samples;

  final Work work = new Work();

  /** The tests that were counted out beforehand, and so never end a sampled iteration. */
  final List<LoopPlan.Test> counted;

  /** How likely an exit that depends on data is taken. */
  final double exitChance;

  final List<Frame.Edge> exits = new ArrayList<>();

  /** The probability of reaching the next iteration. */
  double again;

  Sweep(Frame frame, Nest nest, int samples, List<LoopPlan.Test> counted, double exitChance) {
    this.frame = frame;
    this.nest = nest;
    this.samples = Math.max(1, samples);
    this.counted = counted;
    this.exitChance = exitChance;
  }

  void follow(int from, int to, double mass) {
    if (mass <= 0) {
      return;
    }
    if (to == nest.entry) {
      again += mass;
    } else if (!nest.blocks.get(to)) {
      exits.add(new Frame.Edge(from, to, mass));
    } else {
      // An irreducible loop is entered at its header, wherever the edge leads.
      Nest child = frame.routine.structure.childAround(to, nest);
      frame.arrive(child == nest ? to : child.entry, new Frame.Edge(from, to, mass));
    }
  }
}
