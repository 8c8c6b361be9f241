package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the passes of one file's new candidates on all cores, a round at a time. */
final class Screening {
  /** So many known candidates in a row mean that bans have left nothing else. */
  private static final int MOST_REPEATS = 200;

  private final Session session;
  private final String file;
  private final Patience patience;
  private final Set<Candidate> begun = new HashSet<>();
  private int room;

  Screening(Session session, String file) {
    this.session = session;
    this.file = file;
    patience = Patience.of(session, file);
  }

  /**
   * Makes trials for as long as they are wanted.
   *
   * @param wanted is told how many have been begun in this round
   */
  List<Trial> round(Supplier<Optimization> proposals, IntPredicate wanted) {
    begun.clear();
    room = session.request().mostCandidates() - session.ledger().newTrials();
    var made = new CopyOnWriteArrayList<Trial>();
    Parallel.map(
        IntStream.range(0, Session.CORES).boxed().toList(),
        worker -> {
          for (var next = next(proposals, wanted);
              next.isPresent();
              next = next(proposals, wanted)) {
            screen(next.get()).ifPresent(made::add);
          }
          return worker;
        });
    return List.copyOf(made);
  }

  /** Whether the last round found anything to try, even if it was all put off. */
  boolean foundWork() {
    return !begun.isEmpty();
  }

  private Optional<Trial> screen(Candidate candidate) {
    OptionalDouble seconds = patience.seconds();
    if (seconds.isPresent() && session.kiln().outlasts(candidate, seconds.getAsDouble())) {
      patience.putOff(candidate);
      return Optional.empty();
    }
    return Optional.of(session.trials().screen(candidate).trial());
  }

  private synchronized Optional<Candidate> next(
      Supplier<Optimization> proposals, IntPredicate wanted) {
    if (begun.size() >= room || !wanted.test(begun.size())) {
      return Optional.empty();
    }
    for (int attempt = 0; attempt < MOST_REPEATS; attempt++) {
      Candidate candidate =
          patience
              .due()
              .filter(old -> session.space().allows(old.optimization()))
              .orElseGet(() -> new Candidate(file, proposals.get()));
      if (!patience.holds(candidate)
          && session.ledger().find(candidate).isEmpty()
          && begun.add(candidate)) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }
}
