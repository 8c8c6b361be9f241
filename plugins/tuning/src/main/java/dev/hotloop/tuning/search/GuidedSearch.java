package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles many candidates, lets the predictor rank them, and measures only the most promising. */
final class GuidedSearch implements FileSearch {
  private static final int PARENTS = 10;

  /** How many unmeasured trials stay in the running. */
  private static final int POOL = 60;

  /** A candidate is ranked as if it were this many deviations better than predicted. */
  private static final double OPTIMISM = 1;

  /** Compiling and ranking gets this part of the time that the last measurements took. */
  private static final double SCREENING_PER_MEASURING = 0.8;

  private static final double LONGEST_SCREENING_SECONDS = 5;

  /** Stands for the last measurements' time before there are any. */
  private static final double OPENING_SECONDS = 1.5;

  /** Without measurements, a longer search would mostly find the predictor's own errors. */
  private static final int MOST_UNMEASURED = 80;

  private final Session session;
  private final Guide guide;
  private final String file;
  private final Proposer proposer;
  private final Screening screening;
  private final List<Integer> pool = new ArrayList<>();
  private double measuringSeconds = OPENING_SECONDS;
  private int screened;

  GuidedSearch(Session session, Guide guide, String file, RandomGenerator random) {
    this.session = session;
    this.guide = guide;
    this.file = file;
    screening = new Screening(session, file);
    SearchSpace space = session.space();
    proposer =
        new Proposer(
            guide.trained().portfolio(guide.baseline(file), known -> isOpen(space, known)),
            space.starters(),
            random);
    session
        .ledger()
        .entries(file, Trial.Status.PREDICTED)
        .forEach(entry -> pool.add(entry.trial().number()));
  }

  @Override
  public boolean round(double deadline) {
    SearchSpace space = session.space();
    List<Optimization> parents = parents(space);
    double until =
        session.clock().seconds()
            + Math.min(LONGEST_SCREENING_SECONDS, SCREENING_PER_MEASURING * measuringSeconds);
    List<Trial> made =
        screening.round(
            () -> proposer.next(space, parents),
            begun ->
                session.hasTimeUntil(
                    begun < 2 * session.trials().width() ? deadline : Math.min(until, deadline)));
    made.forEach(proposer::observe);
    made.forEach(trial -> pool.add(trial.number()));
    screened += made.size();
    if (session.timekeeper() == null) {
      return !made.isEmpty() && screened < MOST_UNMEASURED;
    }
    List<Trial> chosen = promising(space).stream().limit(session.trials().width()).toList();
    double start = session.clock().seconds();
    if (session.hasTimeUntil(deadline)) {
      session.trials().measure(chosen, () -> session.hasTimeUntil(deadline));
    }
    measuringSeconds = session.clock().seconds() - start;
    chosen.forEach(trial -> proposer.observe(session.ledger().trial(trial.number())));
    return screening.foundWork() || !chosen.isEmpty();
  }

  /** Whether a list that won in training can be used here as it is. */
  private boolean isOpen(SearchSpace space, Optimization known) {
    return space.allows(known) && (session.timekeeper() != null || space.isWellTried(known));
  }

  /** The unmeasured trials, best hope first. The rest of a long list is given up. */
  private List<Trial> promising(SearchSpace space) {
    List<Trial> ranked =
        guide.rank(
            pool.stream()
                .map(session.ledger()::find)
                .flatMap(Optional::stream)
                .filter(entry -> entry.trial().status() == Trial.Status.PREDICTED)
                .toList(),
            -OPTIMISM);
    Map<Boolean, List<Trial>> allowed =
        ranked.stream()
            .collect(Collectors.partitioningBy(trial -> space.allows(trial.optimization())));
    pool.clear();
    // A ban can be lifted again.
    allowed
        .values()
        .forEach(part ->
            part.stream()
                .limit(Math.max(POOL, 2L * session.trials().width()))
                .forEach(trial -> pool.add(trial.number())));
    return allowed.getOrDefault(true, List.of());
  }

  private List<Optimization> parents(SearchSpace space) {
    List<Trial> ranked =
        session.timekeeper() == null
            ? Unmeasured.ranking(session, guide, file)
            : session.ranking(file).stream()
                .filter(trial -> trial.gain() > 1 || trial.pinned())
                .toList();
    return Stream.of(
            ranked.stream().limit(1),
            ranked.stream().filter(Trial::pinned),
            ranked.stream().limit(PARENTS))
        .flatMap(trials -> trials.map(Trial::optimization))
        .distinct()
        .collect(
            Collectors.collectingAndThen(
                Collectors.toList(), best -> best.isEmpty() ? List.of(space.origin()) : best));
  }
}
