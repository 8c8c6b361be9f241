package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.measure.Referee;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prices lists by a few interleaved, checked runs. */
record TimedPricing(Kiln kiln, Timekeeper timekeeper, String file) implements Pricing {
  private static final int ROUNDS = 3;

  /** More runs would not change what a difference of this size says. */
  private static final double CLEAR = 1.25;

  @Override
  public Provenance provenance() {
    return Provenance.MEASURED;
  }

  @Override
  public String code(Optimization list) {
    return kiln.code(new Candidate(file, list));
  }

  @Override
  public Map<Optimization, Double> against(Optimization holder, List<Optimization> rivals) {
    var open = new ArrayList<>(rivals);
    open.add(open.size() / 2, holder);
    Parallel.map(open, this::executable);
    var fastest = new HashMap<Optimization, Double>();
    for (int round = 0; round < ROUNDS && open.size() > 1; round++) {
      for (Optimization list : List.copyOf(round % 2 == 0 ? open : open.reversed())) {
        if (executable(list).map(timekeeper::time).orElse(null) instanceof Referee.Timed timed) {
          // Disturbances only add time, so of a few runs the fastest is the best guide.
          fastest.merge(list, timed.seconds(), Math::min);
        } else {
          open.remove(list);
          fastest.remove(list);
        }
      }
      Double own = fastest.get(holder);
      if (own == null) {
        return Map.of();
      }
      open.removeIf(list -> fastest.getOrDefault(list, 0.0) > CLEAR * own);
    }
    double own = fastest.getOrDefault(holder, 1.0);
    fastest.replaceAll((_, seconds) -> seconds / own);
    return fastest;
  }

  Optional<Referee.Outcome> faultOf(Optimization list) {
    return executable(list).flatMap(timekeeper::faultOf);
  }

  private Optional<Path> executable(Optimization list) {
    try {
      return Optional.of(kiln.executable(new Candidate(file, list)));
    } catch (HotloopException e) {
      return Optional.empty();
    }
  }
}
