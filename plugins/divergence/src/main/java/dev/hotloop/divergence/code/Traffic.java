package dev.hotloop.divergence.code;

import java.util.Arrays;

/** What one access by a warp costs the memory system. Keeps scratch space, so not thread-safe. */
public final class Traffic {
  public static final int SECTOR_BYTES = 32;
  private static final int BANKS = 32;
  private static final int BANK_BYTES = 4;

  private final long[] sorted = new long[Long.SIZE];
  private final int[] perBank = new int[BANKS];
  private int needed;
  private int made;

  /** The transactions of the last access, had it been laid out at best. */
  public int needed() {
    return needed;
  }

  public int made() {
    return made;
  }

  /** Counts the transactions of the lanes in the mask. */
  public void count(boolean shared, long[] addresses, long mask, long bytes) {
    if (shared) {
      shared(addresses, mask, bytes);
    } else {
      global(addresses, mask, bytes);
    }
  }

  /** Global memory is read in sectors. */
  private void global(long[] addresses, long mask, long bytes) {
    int count = sort(addresses, mask);
    int distinct = 0;
    long last = Long.MIN_VALUE;
    made = 0;
    for (int i = 0; i < count; i++) {
      if (i == 0 || sorted[i] != sorted[i - 1]) {
        distinct++;
        long end = (sorted[i] + bytes - 1) >> 5;
        made += (int) (end - Math.max(last, (sorted[i] >> 5) - 1));
        last = end;
      }
    }
    needed = (int) Math.ceilDiv(distinct * bytes, SECTOR_BYTES);
  }

  /** A turn of shared memory serves 128 bytes, so wide accesses take several. */
  private void shared(long[] addresses, long mask, long bytes) {
    int words = Math.clamp(bytes / BANK_BYTES, 1, 4);
    int lanes = BANKS / Integer.highestOneBit(words);
    needed = 0;
    made = 0;
    for (int first = 0; first < Long.SIZE; first += lanes) {
      int count = sort(addresses, mask & (Bits.mask(lanes) << first));
      if (count > 0) {
        Arrays.fill(perBank, 0);
        int most = 0;
        for (int i = 0; i < count; i++) {
          if (i == 0 || sorted[i] >> 2 != sorted[i - 1] >> 2) {
            most = Math.max(most, ++perBank[(int) (sorted[i] >> 2) & (BANKS - 1)]);
          }
        }
        needed++;
        made += most;
      }
    }
  }

  private int sort(long[] addresses, long mask) {
    int count = 0;
    boolean rising = true;
    for (int lane = 0; lane < Long.SIZE && mask >>> lane != 0; lane++) {
      if ((mask >>> lane & 1) != 0) {
        rising &= count == 0 || sorted[count - 1] <= addresses[lane];
        sorted[count++] = addresses[lane];
      }
    }
    if (!rising) {
      Arrays.sort(sorted, 0, count);
    }
    return count;
  }
}
