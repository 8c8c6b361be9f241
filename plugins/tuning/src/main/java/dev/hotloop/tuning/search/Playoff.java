package dev.hotloop.tuning.search;

import dev.hotloop.core.measure.Timing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Picks a file's winner by fresh, interleaved runs of the leaders. The best of many single figures
 * is mostly the luckiest, and they were taken at different times.
 */
final class Playoff {
  private static final int MOST_ENTRANTS = 8;
  private static final int RUNS_PER_HEAT = 2;

  /** A trial further behind the leader than this did not lose by chance. */
  private static final double WITHIN = 0.88;

  /** Memory layout alone makes this much difference. */
  static final double LEAST_GAIN = 1.01;

  private Playoff() {}

  /** The leaders, best first; empty if none beats the baseline. */
  static List<Trial> run(Session session, String file, double seconds) {
    List<Trial> ranking =
        session.ranking(file).stream().filter(trial -> trial.gain() > LEAST_GAIN).toList();
    if (ranking.size() < 2) {
      return ranking;
    }
    double lead = ranking.getFirst().gain();
    double heatSeconds =
        RUNS_PER_HEAT * Objects.requireNonNull(session.timekeeper()).baselineSeconds() / lead;
    // Halving the field each heat takes twice as many heats' runs as there are entrants.
    int entrants = Math.clamp((long) (seconds / heatSeconds / 2), 2, MOST_ENTRANTS);
    List<Trial> field =
        Stream.concat(
                ranking.stream().filter(trial -> trial.gain() >= WITHIN * lead).limit(entrants),
                ranking.stream().filter(Trial::pinned))
            .distinct()
            .toList();
    var fresh = new HashMap<Integer, List<Double>>();
    var out = new ArrayDeque<Trial>();
    field = session.trials().rebuilt(field);
    while (field.size() > 1) {
      heat(session, field, fresh);
      List<Trial> order =
          field.stream()
              .map(trial -> session.ledger().trial(trial.number()))
              .filter(trial -> trial.status() == Trial.Status.MEASURED)
              .sorted(
                  Comparator.comparingDouble(
                      trial -> Timing.median(fresh.getOrDefault(trial.number(), List.of()))))
              .toList();
      field = order.subList(0, (order.size() + 1) / 2);
      order.subList(field.size(), order.size()).reversed().forEach(out::addFirst);
    }
    return Stream.of(field, out, ranking)
        .flatMap(Collection::stream)
        .map(trial -> session.ledger().trial(trial.number()))
        .filter(trial -> trial.status() == Trial.Status.MEASURED)
        .distinct()
        .toList();
  }

  /** Forwards and then backwards, so that drift favours nobody. */
  private static void heat(Session session, List<Trial> field, Map<Integer, List<Double>> seconds) {
    for (int run = 0; run < RUNS_PER_HEAT; run++) {
      session.clock().awaitResume();
      for (Trial trial : run % 2 == 0 ? field : field.reversed()) {
        if (session.ledger().trial(trial.number()).status() == Trial.Status.MEASURED) {
          session
              .trials()
              .run(trial.number())
              .ifPresent(time ->
                  seconds.computeIfAbsent(trial.number(), _ -> new ArrayList<>()).add(time));
        }
      }
    }
  }
}
