package dev.hotloop.tuning.features;

/**
 * Where in the run the walk is.
 *
 * @param repeats the product of the trip counts of the active loops
 * @param samples how many ways through the inner loops may still be tried
 */
record Scope(double repeats, int samples) {
  private static final double FEW_REPEATS = 70;
  private static final double OUTER_TRIPS = 2000;
  private static final double INNER_TRIPS = 12;

  /** Whether a loop that starts here is likely to be one that drives the program. */
  boolean isOuter() {
    return repeats < FEW_REPEATS;
  }

  /** For a loop or a recursion that starts here and whose end depends on data. */
  double plausibleTrips() {
    return isOuter() ? OUTER_TRIPS : INNER_TRIPS;
  }

  Scope inside(double trips, int samplesTaken) {
    return new Scope(repeats * trips, Math.max(1, samples / samplesTaken));
  }
}
