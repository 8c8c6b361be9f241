package dev.hotloop.tuning.features;

import java.util.ArrayList;
import java.util.List;

/** What a whole module is expected to do, and the cycles that this takes. */
@SuppressWarnings("EnumOrdinal")
final class Estimate {
  /** By cache, the cycles lost to a miss that a prefetcher foresees, and to any other. */
  private static final double[] REGULAR_MISS = {0.7, 1.5, 6, 0, 10};

  private static final double[] IRREGULAR_MISS = {1.5, 4, 25, 1, 15};

  final Tally tally = new Tally();
  final Traffic traffic = new Traffic();

  /** The lines of memory that it touches. */
  double footprint;

  /**
   * With a profile, each root is scaled to its share of it, and the whole is their weighted
   * geometric mean: a candidate's gain in one root then counts as much as that root's time.
   */
  static Estimate of(Program program, List<Roots.Root> roots) {
    double profiled = roots.stream().mapToDouble(Roots.Root::share).sum();
    var parts = new ArrayList<Estimate>();
    double logMean = 0;
    for (Roots.Root root : roots) {
      double share = profiled > 0 ? root.share() / profiled : 1.0 / roots.size();
      Work work = new Walker(program, share).from(root.function());
      var part = new Estimate();
      part.footprint = work.traffic.finish();
      part.tally.add(work.straight, 1);
      part.tally.add(work.looped, 1);
      part.traffic.addMisses(work.traffic, 1);
      parts.add(part);
      logMean += share * Math.log(part.cycles());
    }
    var whole = new Estimate();
    for (int i = 0; i < parts.size(); i++) {
      Estimate part = parts.get(i);
      double scale =
          profiled > 0 ? roots.get(i).share() / profiled * Math.exp(logMean) / part.cycles() : 1;
      whole.tally.add(part.tally, scale);
      whole.traffic.addMisses(part.traffic, scale);
      whole.footprint = Math.max(whole.footprint, part.footprint);
    }
    return whole;
  }

  double cycles() {
    return 1
        + tally.get(Count.CORE_CYCLES)
        + tally.get(Count.LIBRARY_CYCLES)
        + mispredictionCycles()
        + memoryCycles();
  }

  double mispredictionCycles() {
    return tally.get(Count.MISPREDICTIONS) * Core.MISPREDICTION_CYCLES;
  }

  double memoryCycles() {
    double cycles = 0;
    for (Traffic.Cache cache : Traffic.Cache.values()) {
      cycles +=
          regularMisses(cache) * REGULAR_MISS[cache.ordinal()]
              + traffic.irregularMisses(cache) * IRREGULAR_MISS[cache.ordinal()];
    }
    return cycles;
  }

  double regularMisses(Traffic.Cache cache) {
    return Math.max(0, traffic.misses(cache) - traffic.irregularMisses(cache));
  }
}
