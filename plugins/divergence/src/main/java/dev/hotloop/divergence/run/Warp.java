package dev.hotloop.divergence.run;

import dev.hotloop.divergence.code.Bits;
import java.util.List;
import java.util.function.BiConsumer;

/** The lanes that run in step, and where they are. */
final class Warp {
  private static final int DEEPEST_CALLS = 1024;

  enum State {
    RUNNING,
    AT_BARRIER,
    DONE
  }

  final Grid grid;
  final long block;
  final int number;
  final Memory memory;
  final Tally tally;

  /** The active lanes, as a list and as a mask, and the slots of their frame. */
  final int[] lanes;

  int count;
  long mask;
  long[] slots;
  Frame frame;
  State state = State.RUNNING;
  long issued;

  /** The lanes that a shuffle or a vote has named in their absence, since the last barrier. */
  long missed;

  /** At a barrier that counts a predicate: its lanes that say yes, and what takes the answer. */
  int agreeing;

  BiConsumer<Integer, Integer> onRelease = (_, _) -> {};

  private final Splits splits = new Splits();

  Warp(Grid grid, long block, int number, Code kernel, Memory memory, Tally tally) {
    this.grid = grid;
    this.block = block;
    this.number = number;
    this.memory = memory;
    this.tally = tally;
    int width = grid.threads().width();
    lanes = new int[width];
    frame =
        new Frame(
            kernel,
            Bits.mask(Math.min(width, grid.threads().count() - number * width)),
            null,
            List.of(),
            memory.mark());
    slots = frame.slots;
  }

  int thread(int lane) {
    return number * lanes.length + lane;
  }

  /** How many of the active lanes must compute a result. */
  int countFor(Register result) {
    return result.single() ? 1 : count;
  }

  long get(Register register, int lane) {
    return slots[register.at(lane)];
  }

  /** The active lanes in which a value is not 0. */
  long where(Register condition) {
    if (condition.single()) {
      return slots[condition.base()] != 0 ? mask : 0;
    }
    long found = 0;
    for (int i = 0; i < count; i++) {
      found |= slots[condition.at(lanes[i])] != 0 ? 1L << lanes[i] : 0;
    }
    return found;
  }

  void activate(long active) {
    if (active != mask) {
      mask = active;
      count = 0;
      for (int lane = 0; lane < lanes.length; lane++) {
        if ((active >>> lane & 1) != 0) {
          lanes[count++] = lane;
        }
      }
    }
  }

  /** Runs to a barrier, to the end, or until it has passed so many blocks. */
  void run(int blocks) {
    int left = blocks;
    while (state == State.RUNNING) {
      Frame current = frame;
      slots = current.slots;
      if (current.step == Frame.BETWEEN_BLOCKS) {
        if (left-- == 0) {
          return;
        }
        if (!current.advance()) {
          leave();
          continue;
        }
        enter(current.code.blocks().get(current.position));
      }
      activate(current.mask);
      Step[] steps = current.code.blocks().get(current.position).steps;
      while (current.step < steps.length && frame == current && state == State.RUNNING) {
        steps[current.step++].run(this);
      }
      if (frame == current && state == State.RUNNING) {
        current.step = Frame.BETWEEN_BLOCKS;
      }
    }
  }

  private void enter(Code.Block next) {
    // Even a loop that issues nothing must reach the limit.
    issued += Math.max(1, next.issues);
    tally.enter(next.number, frame.mask);
    splits.charge(frame.mask, next.issues, tally);
    for (Code.Arrival arrival : next.arrivals) {
      if (frame.edges[arrival.edge()] != 0) {
        activate(frame.edges[arrival.edge()]);
        frame.edges[arrival.edge()] = 0;
        for (int i = 0; i < arrival.copies().size(); i++) {
          arrival.copies().get(i).run(this);
        }
      }
    }
  }

  private void leave() {
    memory.release(frame.memoryMark);
    if (frame.caller == null) {
      state = State.DONE;
    } else {
      frame = frame.caller;
    }
  }

  /** The frame of a call by some of the active lanes. It runs once this step has ended. */
  Frame call(Code callee, long callers, List<Register> results) {
    if (frame.depth >= DEEPEST_CALLS) {
      throw new Fault(
          lanes[0],
          "is more than " + DEEPEST_CALLS + " calls deep",
          "Check that the recursion ends.");
    }
    frame = new Frame(callee, callers, frame, results, memory.mark());
    return frame;
  }

  /** Counts a branch at which these of the active lanes go one way. */
  void branched(int blockNumber, long taken) {
    boolean split = taken != 0 && taken != mask;
    if (split) {
      splits.add(blockNumber, mask);
    }
    tally.branch(blockNumber, this, taken, split);
  }
}
