package dev.hotloop.core.code.nest;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where in a nest a piece of code is.
 *
 * @param counters of the loops, outermost first
 * @param condition what is known to hold besides the loops' ranges
 * @param certain whether the code runs in every iteration of those loops
 */
record Scope(
    List<Nest.Loop> loops, List<Declaration> counters, Condition condition, boolean certain) {
  static final Scope OUTSIDE = new Scope(List.of(), List.of(), Condition.always(), true);

  int depth() {
    return counters.size();
  }

  /** With a counter whose range is still to be read. */
  Scope counting(Declaration counter) {
    return new Scope(
        loops, Stream.concat(counters.stream(), Stream.of(counter)).toList(), condition, certain);
  }

  Scope inside(Nest.Loop loop) {
    return new Scope(
        Stream.concat(loops.stream(), Stream.of(loop)).toList(), counters, condition, certain);
  }

  /** Under a test of which this much is known. */
  Scope provided(Condition test) {
    return new Scope(loops, counters, condition.and(test), false);
  }

  Nest.Assumption assume(Condition holds, Obstacle otherwise) {
    return new Nest.Assumption(depth(), Nest.Loop.range(loops).and(condition), holds, otherwise);
  }
}
