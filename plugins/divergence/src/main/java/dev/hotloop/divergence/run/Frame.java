package dev.hotloop.divergence.run;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function by a warp: its values, and the block at which each lane waits. */
final class Frame {
  static final int BETWEEN_BLOCKS = -1;

  final Code code;
  final long[] slots;
  final @Nullable Frame caller;
  final int depth;

  /** In the caller's slots. */
  final List<Register> results;

  final int memoryMark;

  /** By edge: the lanes that took it and have not yet run its target. */
  final long[] edges;

  private final long[] waiting;
  private final BitSet awaited = new BitSet();
  int position = -1;
  int step = BETWEEN_BLOCKS;
  long mask;

  /** The lanes that have yet to make the current call through a pointer. */
  long uncalled;

  Frame(Code code, long lanes, @Nullable Frame caller, List<Register> results, int memoryMark) {
    this.code = code;
    this.caller = caller;
    this.results = results;
    this.memoryMark = memoryMark;
    depth = caller == null ? 0 : caller.depth + 1;
    slots = code.slots().get();
    edges = new long[code.edges()];
    waiting = new long[code.blocks().size()];
    waiting[0] = lanes;
    awaited.set(0);
  }

  void send(int target, int edge, long lanes) {
    if (lanes != 0) {
      waiting[target] |= lanes;
      edges[edge] |= lanes;
      awaited.set(target);
    }
  }

  /** Moves to the next block at which lanes wait; false if all have returned. */
  boolean advance() {
    int next = awaited.nextSetBit(position + 1);
    var cycle = position < 0 ? null : code.blocks().get(position).cycle;
    for (; cycle != null && (next < 0 || next > cycle.last()); cycle = cycle.parent()) {
      if (waiting[cycle.first()] != 0) {
        next = cycle.first();
        break;
      }
    }
    if (next >= 0) {
      position = next;
      mask = waiting[next];
      waiting[next] = 0;
      awaited.clear(next);
      step = 0;
    }
    return next >= 0;
  }
}
