package dev.hotloop.tiling.model;

import dev.hotloop.core.machine.Machine;

/** The effective capacity of a cache, if lines fell into its sets at random. */
public final class Capacity {
  private Capacity() {}

  /** The chance that, of so many lines, enough fall into one line's set to evict it. */
  static double evictionChance(int sets, int ways, long lines) {
    if (sets == 1) {
      return lines >= ways ? 1 : 0;
    }
    double term = Math.pow(1 - 1.0 / sets, (double) lines);
    double survives = 0;
    for (int rivals = 0; rivals < ways && rivals <= lines; rivals++) {
      survives += term;
      term *= (double) (lines - rivals) / ((rivals + 1.0) * (sets - 1));
    }
    return 1 - survives;
  }

  /** The most lines that may be touched between two uses of one. */
  public static long lines(Machine.Cache cache, double tolerance) {
    long low = 0;
    long high = (long) cache.sets() * cache.ways();
    while (low < high) {
      long middle = (low + high + 1) / 2;
      if (evictionChance(cache.sets(), cache.ways(), middle) <= tolerance) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
