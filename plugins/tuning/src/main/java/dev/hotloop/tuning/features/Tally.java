package dev.hotloop.tuning.features;

/** A sum for each {@link Count}. */
@SuppressWarnings("EnumOrdinal") // An array is added to far faster than a map.
final class Tally {
  private static final int COUNTS = Count.values().length;
  private static final int FROM_INSTRUCTIONS = Count.DIVIDER_CYCLES.ordinal() + 1;

  /** Keeps sums finite in nests of any depth. */
  static final double MOST = 1e40;

  private final double[] sums = new double[COUNTS];

  double get(Count count) {
    return sums[count.ordinal()];
  }

  void add(Count count, double amount) {
    sums[count.ordinal()] += amount;
  }

  void add(Tally other, double times) {
    for (int i = 0; i < COUNTS; i++) {
      double sum = sums[i] + other.sums[i] * times;
      sums[i] = sum < MOST ? sum : MOST;
    }
  }

  /** Quicker, for a tally that holds only what is known from the instructions. */
  void addBlock(Tally block, double times) {
    for (int i = 0; i < FROM_INSTRUCTIONS; i++) {
      sums[i] += block.sums[i] * times;
    }
  }
}
