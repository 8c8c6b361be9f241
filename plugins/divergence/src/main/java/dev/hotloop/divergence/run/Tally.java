package dev.hotloop.divergence.run;

import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.code.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The counts of the blocks of threads that one core has run, by basic block and by access. */
final class Tally {
  private static final int SAMPLES = 12;

  final long[] executions;
  final long[] lanes;
  final long[] divergences;
  final long[] wasted;
  final long[] made;
  final long[] needed;

  /** The executions with the lowest keys: a choice that does not depend on who ran which block. */
  final List<TreeMap<Long, LaneSample>> samples = new ArrayList<>();

  final long[] addresses = new long[Long.SIZE];
  private final long[] highestKey;
  private final Traffic traffic = new Traffic();

  Tally(int blocks, int accesses) {
    executions = new long[blocks];
    lanes = new long[blocks];
    divergences = new long[blocks];
    wasted = new long[blocks];
    highestKey = new long[blocks];
    made = new long[accesses];
    needed = new long[accesses];
    Arrays.fill(highestKey, Long.MAX_VALUE);
    for (int block = 0; block < blocks; block++) {
      samples.add(new TreeMap<>());
    }
  }

  void enter(int block, long mask) {
    executions[block]++;
    lanes[block] += Long.bitCount(mask);
  }

  void waste(int block, long laneIssues) {
    wasted[block] += laneIssues;
  }

  void branch(int block, Warp warp, long taken, boolean split) {
    divergences[block] += split ? 1 : 0;
    long mixed =
        ((warp.block * 0x9E37_79B9_7F4A_7C15L) ^ (warp.issued << 6) ^ warp.number)
            * 0xBF58_476D_1CE4_E5B9L;
    long key =
        (((mixed ^ (mixed >>> 31)) * 0x94D0_49BB_1331_11EBL) >>> 2) | (split ? Long.MIN_VALUE : 0);
    if (key < highestKey[block]) {
      keep(block, key, new LaneSample(warp.block, warp.number, warp.issued, warp.mask, taken));
    }
  }

  private void keep(int block, long key, LaneSample sample) {
    TreeMap<Long, LaneSample> kept = samples.get(block);
    kept.put(key, sample);
    if (kept.size() > SAMPLES) {
      kept.pollLastEntry();
      highestKey[block] = kept.lastKey();
    }
  }

  /** Counts an access whose lanes have put theirs in {@link #addresses}. */
  void access(int access, Region region, long mask, long bytes) {
    if (region.space == Spaces.GLOBAL || region.space == Spaces.SHARED) {
      traffic.count(region.space == Spaces.SHARED, addresses, mask, bytes);
      made[access] += traffic.made();
      needed[access] += traffic.needed();
    }
  }

  void add(Tally other) {
    for (int block = 0; block < executions.length; block++) {
      executions[block] += other.executions[block];
      lanes[block] += other.lanes[block];
      divergences[block] += other.divergences[block];
      wasted[block] += other.wasted[block];
      for (Map.Entry<Long, LaneSample> sample : other.samples.get(block).entrySet()) {
        keep(block, sample.getKey(), sample.getValue());
      }
    }
    for (int access = 0; access < made.length; access++) {
      made[access] += other.made[access];
      needed[access] += other.needed[access];
    }
  }
}
