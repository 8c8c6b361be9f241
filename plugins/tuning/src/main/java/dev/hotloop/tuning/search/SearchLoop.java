package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.text.Formats;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;

/** Shares the budget among the hot files, and carries out the user's steering between rounds. */
final class SearchLoop {
  /** However long the confirmation will take, the search gets this part of the budget. */
  private static final double LEAST_SEARCH_SHARE = 0.55;

  private final Session session;
  private final DoubleSupplier finishingSeconds;
  private final Map<String, FileSearch> searches = new HashMap<>();
  private final Map<String, Double> spent = new LinkedHashMap<>();
  private final SplittableRandom random;

  /**
   * @param finishingSeconds how much of the budget to leave for what follows the search
   */
  SearchLoop(Session session, DoubleSupplier finishingSeconds) {
    this.session = session;
    this.finishingSeconds = finishingSeconds;
    // A resumed search must not draw the same candidates again.
    random =
        new SplittableRandom(
            session.request().seed() * 1_000_003 + session.ledger().earlierTrials());
    for (HotFile hot : session.aim().files()) {
      // Just enough to let a resumed search begin with the file that has had least.
      spent.put(
          hot.file(),
          1e-6
              * session.ledger().trials().stream()
                  .filter(trial -> trial.file().equals(hot.file()))
                  .count());
    }
  }

  void run() {
    // A budget that the preparation has used up still gets one round.
    for (boolean first = true; !spent.isEmpty() && !session.steering().finishing(); first = false) {
      steer();
      double deadline = first ? Double.POSITIVE_INFINITY : deadline();
      if (!session.hasTimeUntil(deadline)) {
        break;
      }
      String file =
          Collections.min(spent.keySet(), Comparator.comparingDouble(this::spentPerShare));
      report(file);
      double start = session.clock().seconds();
      if (searches.computeIfAbsent(file, this::begin).round(deadline)) {
        spent.merge(file, session.clock().seconds() - start, Double::sum);
      } else {
        spent.remove(file);
      }
      session.save();
      session.kiln().trim(Kiln.MOST_BYTES);
    }
    steer();
  }

  private double deadline() {
    return Math.max(
        LEAST_SEARCH_SHARE * session.budget(), session.budget() - finishingSeconds.getAsDouble());
  }

  private double spentPerShare(String file) {
    return spent.getOrDefault(file, 0.0) / session.aim().share(file);
  }

  private FileSearch begin(String file) {
    session.trials().prepare(file);
    Guide guide = session.guide();
    return guide == null
        ? new BlindSearch(session, file, random.split())
        : new GuidedSearch(session, guide, file, random.split());
  }

  private void steer() {
    session.clock().awaitResume();
    Ledger ledger = session.ledger();
    var wanted = new LinkedHashSet<Integer>();
    for (var next = session.steering().nextProposal();
        next.isPresent();
        next = session.steering().nextProposal()) {
      adopt(next.get());
    }
    session
        .steering()
        .takePins()
        .forEach((number, on) -> {
          if (ledger.find(number).isPresent()
              && ledger.update(number, trial -> trial.withPin(on)).trial().status()
                  == Trial.Status.PREDICTED
              && on) {
            wanted.add(number);
          }
        });
    if (session.timekeeper() != null) {
      session.trials().measure(wanted.stream().map(ledger::trial).toList(), () -> true);
    }
  }

  private void adopt(Recipe recipe) {
    var lists = new TreeMap<>(recipe.files());
    session.aim().files().forEach(hot -> lists.putIfAbsent(hot.file(), recipe.defaults()));
    lists.values().removeIf(Optimization.AS_CONFIGURED::equals);
    lists.forEach((file, list) -> {
      var candidate = new Candidate(file, list);
      session.trials().prepare(file);
      Ledger.Entry entry =
          session.ledger().find(candidate).orElseGet(() -> session.trials().screen(candidate));
      session.steering().pin(entry.trial().number(), true);
    });
  }

  private void report(String file) {
    List<Trial> trials = session.ledger().trials();
    String measured =
        session.timekeeper() == null
            ? ""
            : ", "
                + trials.stream().filter(Trial::hasRun).count()
                + " measured, best so far "
                + Formats.ratio(session.lead(file))
                + "×";
    session
        .job()
        .progress(
            "Tuning " + file + ": " + trials.size() + " candidates" + measured,
            Math.min(1, session.clock().seconds() / session.budget()));
  }
}
