package dev.hotloop.divergence.analysis;

import dev.hotloop.divergence.code.Schedule;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that can be active in a block, by the conditions on the way to it.
 *
 * @param threads those of the block that can; null for all
 * @param single whether an equation lets only one lane of each warp in
 * @param within the cycle in whose iterations that equation holds
 */
record Guard(@Nullable BitSet threads, boolean single, Schedule.@Nullable Cycle within) {
  static final Guard NONE = new Guard(null, false, null);

  boolean admits(int thread) {
    return threads == null || threads.get(thread);
  }

  Guard only(BitSet admitted) {
    if (threads != null) {
      admitted.and(threads);
    }
    return new Guard(admitted, single, within);
  }

  /** After a cycle, the single lanes of several iterations are together. */
  Guard at(int position) {
    return within == null || within.holds(position) ? this : new Guard(threads, false, null);
  }

  /** Whether the admitted lanes of each warp have the same key. */
  boolean agrees(Threads all, IntToLongFunction key) {
    if (single || threads == null) {
      return single;
    }
    int last = threads.nextSetBit(0);
    for (int thread = last; thread >= 0; thread = threads.nextSetBit(thread + 1)) {
      if (thread / all.width() == last / all.width()
          && key.applyAsLong(thread) != key.applyAsLong(last)) {
        return false;
      }
      last = thread;
    }
    return true;
  }

  boolean oneLane(Threads all) {
    return agrees(all, thread -> thread);
  }
}
