package dev.hotloop.tuning.features;

/** What a stretch of code is expected to do. */
final class Work {
  /** Its straight code, which shares the core with the rest of the enclosing loop's body. */
  final Tally straight = new Tally();

  /** Its loops, whose cycles are already worked out. */
  final Tally looped = new Tally();

  final Traffic traffic = new Traffic();

  /** Adds all but the streams. */
  void addCounts(Work other, double times) {
    straight.add(other.straight, times);
    looped.add(other.looped, times);
    traffic.addMisses(other.traffic, times);
  }

  /** The other's streams move here. */
  void add(Work other, double probability) {
    addCounts(other, probability);
    traffic.takeStreams(other.traffic, probability);
  }

  /** Makes this the work of running it that often, each time as one iteration at a level. */
  Work repeated(int level, double trips, double position) {
    var whole = new Work();
    traffic.repeat(level, trips, position, straight);
    whole.looped.add(straight, trips);
    whole.looped.add(looped, trips);
    whole.traffic.addMisses(traffic, 1);
    whole.traffic.takeStreams(traffic, 1);
    return whole;
  }

  /** Gives the straight code its cycles, and returns them. */
  double schedule(double latency) {
    double throughput = Core.throughput(straight);
    // The two bounds hide each other only in part where they are close.
    double cycles = Math.max(throughput, latency) + 0.15 * Math.min(throughput, latency);
    straight.add(Count.THROUGHPUT_CYCLES, throughput);
    straight.add(Count.LATENCY_CYCLES, latency);
    straight.add(Count.CORE_CYCLES, cycles);
    return cycles;
  }
}
