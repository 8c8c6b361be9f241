package dev.hotloop.divergence.run;

/** The branches that keep a warp's lanes apart now, so that each idle lane is charged to one. */
final class Splits {
  private static final int MOST = 128;

  private final int[] branches = new int[MOST];
  private final long[] masks = new long[MOST];
  private int count;

  void add(int branch, long lanes) {
    if (count > 0 && (branches[count - 1] == branch || count == MOST)) {
      masks[count - 1] |= lanes;
    } else {
      branches[count] = branch;
      masks[count++] = lanes;
    }
  }

  /** An idle lane is charged to the latest branch at which it was with an active one. */
  void charge(long active, int issues, Tally tally) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if ((masks[i] & ~active) != 0) {
        branches[kept] = branches[i];
        masks[kept++] = masks[i];
      }
    }
    count = kept;
    long uncharged = ~active;
    for (int i = count - 1; i >= 0; i--) {
      if ((masks[i] & active) != 0) {
        tally.waste(branches[i], (long) Long.bitCount(masks[i] & uncharged) * issues);
        uncharged &= ~masks[i];
      }
    }
  }
}
