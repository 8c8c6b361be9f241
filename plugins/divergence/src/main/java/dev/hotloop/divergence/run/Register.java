package dev.hotloop.divergence.run;

/**
 * Where a scalar lives in a frame: in one slot for each lane, or in one for the whole warp.
 *
 * @param laneMask all ones, or 0 for a single slot
 */
record Register(int base, int laneMask) {
  int at(int lane) {
    return base + (lane & laneMask);
  }

  boolean single() {
    return laneMask == 0;
  }
}
