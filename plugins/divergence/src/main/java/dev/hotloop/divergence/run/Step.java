package dev.hotloop.divergence.run;

import dev.hotloop.divergence.code.Lane;

/** An operation, made ready to run on a warp's active lanes. */
@FunctionalInterface
interface Step {
  void run(Warp warp);

  /** Computes a result lane by lane, or once if it has a single slot. */
  static Step map(Register out, Lane lane, Register a, Register b, Register c) {
    return warp -> {
      long[] slots = warp.slots;
      int[] lanes = warp.lanes;
      for (int i = 0, count = warp.countFor(out); i < count; i++) {
        int own = lanes[i];
        slots[out.at(own)] = lane.apply(slots[a.at(own)], slots[b.at(own)], slots[c.at(own)]);
      }
    };
  }

  static Step copy(Register out, Register from) {
    return warp -> {
      long[] slots = warp.slots;
      int[] lanes = warp.lanes;
      for (int i = 0, count = warp.countFor(out); i < count; i++) {
        slots[out.at(lanes[i])] = slots[from.at(lanes[i])];
      }
    };
  }

  /** What a lane gets, when that takes more than three operands to say. */
  @FunctionalInterface
  interface Result {
    long of(Warp warp, int lane);
  }

  static Step each(Register out, Result result) {
    return warp -> {
      for (int i = 0, count = warp.countFor(out); i < count; i++) {
        warp.slots[out.at(warp.lanes[i])] = result.of(warp, warp.lanes[i]);
      }
    };
  }
}
