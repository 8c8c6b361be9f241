package dev.hotloop.tuning.features;

/** The memory that one access, or several neighbouring ones, touches: equal runs of bytes. */
final class Stream {
  static final double LINE = 64;
  private static final int PAGE = 4096;

  final Value address;
  final int region;

  /** Equal for streams that move alike in the loops that are still open. */
  long movement;

  double low;
  double high;

  /** How often it is accessed directly in the innermost open loop. */
  double accesses;

  /** Whether its lines are met in an order that no prefetcher follows. */
  boolean irregular;

  private double range;
  private double width;
  private double runs = 1;
  private double chance = 1;
  private boolean moved;

  /** Its lowest set bit divides the distances between runs. */
  private long pitches;

  Stream(Value address, long shift, double bytes, double range, int depth) {
    this.address = address;
    this.range = range;
    region = Pointers.region(address.now);
    low = (double) (Pointers.offset(address.now) + shift);
    high = low + bytes;
    width = bytes;
    accesses = 1;
    moved = bytes > LINE;
    noteMovement(depth);
  }

  private void noteMovement(int depth) {
    movement = address.scatter & Value.allLevels(depth);
    for (int level = 0; level < depth; level++) {
      movement = movement * 1_000_003 + address.step(level);
    }
  }

  void happensWith(double probability) {
    chance *= Math.min(1, probability);
    accesses *= probability;
  }

  double lines() {
    return chance * Math.min(runs * Math.max(LINE, width + LINE / 2), extent()) / LINE;
  }

  /** Runs a power of two apart compete for the same sets, as though they were wider. */
  double occupiedLines() {
    double aligned =
        pitches == 0 ? 0 : (double) Math.min(PAGE, Math.abs(Long.lowestOneBit(pitches)));
    return Math.max(lines(), chance * Math.min(runs * aligned, extent()) / LINE);
  }

  double pages() {
    return Math.min(chance * runs * (1 + width / PAGE), 1 + extent() / PAGE);
  }

  double extent() {
    return Math.max(LINE, high - low + LINE / 2);
  }

  boolean movesWith(Stream other) {
    return region == other.region && movement == other.movement;
  }

  /** Takes in a stream that starts within or just past this one's first run. */
  boolean absorbNeighbour(Stream later) {
    if (later.low - low > width + LINE - 1
        || Math.max(runs, later.runs) > 2 * Math.min(runs, later.runs)) {
      return false;
    }
    width = Math.max(width, later.low - low + later.width);
    runs = Math.max(runs, later.runs);
    absorb(later);
    return true;
  }

  /** Takes in a stream that this one reaches a few iterations later, as a stencil's other rows. */
  boolean absorbAhead(Stream later, int level, double trips) {
    double stride = Math.abs((double) address.step(level));
    double gap = later.low - low;
    double iterations = stride == 0 ? 0 : Math.rint(gap / stride);
    if (iterations >= 1
        && iterations < trips / 2
        && Math.abs(gap - iterations * stride) < Math.max(LINE, width / 2)) {
      double end = high;
      absorb(later);
      high = end;
      return true;
    }
    // The copies that unrolling made of a strided access fill each other's gaps.
    pitches |= (long) gap;
    later.pitches |= (long) gap;
    return false;
  }

  private void absorb(Stream other) {
    high = Math.max(high, other.high);
    chance = Math.min(1, chance + other.chance);
    accesses += other.accesses;
    irregular |= other.irregular;
    pitches |= other.pitches;
  }

  boolean scattersAt(int level, double trips) {
    return (address.scatter >> level & 1) != 0
        && range > LINE
        && range > Math.abs((double) address.step(level)) * trips;
  }

  /** Grows to what all iterations touch, from what the one at a position does. */
  Count repeat(int level, double trips, double position) {
    long step = address.step(level);
    double stride = Math.abs((double) step);
    Count kind;
    if (scattersAt(level, trips)) {
      kind = Count.SCATTERED_ACCESSES;
      high = Math.max(high, low + range + width);
      double places = extent() / Math.max(LINE, width + LINE / 2);
      runs = Math.max(runs, places * -Math.expm1(-chance * runs * trips / places));
      chance = Math.min(1, chance * trips);
    } else if (step == 0) {
      kind = Count.FIXED_ACCESSES;
      chance = Math.min(1, chance * trips);
    } else {
      double before = Math.min(position, trips - 1);
      low -= stride * (step > 0 ? before : trips - 1 - before);
      high += stride * (step > 0 ? trips - 1 - before : before);
      if (stride <= width + LINE) {
        kind = Count.SEQUENTIAL_ACCESSES;
        chance = Math.min(1, chance * Math.max(1, Math.max(LINE, width) / stride));
        width += stride * (trips - 1);
      } else {
        pitches |= step;
        kind = pitches % (PAGE / 8) == 0 ? Count.ALIGNED_STRIDE_ACCESSES : Count.STRIDED_ACCESSES;
        runs = Math.min(runs * trips, extent() / LINE);
      }
    }
    if (!moved && kind != Count.FIXED_ACCESSES) {
      moved = true;
      irregular = kind != Count.SEQUENTIAL_ACCESSES;
    }
    noteMovement(level);
    return kind;
  }
}
