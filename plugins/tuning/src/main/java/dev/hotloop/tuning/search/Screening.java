package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the passes of new candidates on all cores. */
final class Screening {
  /** So many known candidates in a row mean that bans have left nothing else. */
  private static final int MOST_REPEATS = 200;

  private final Session session;
  private final String file;
  private final Supplier<Optimization> proposals;
  private final Set<Candidate> begun = new HashSet<>();
  private final List<Trial> made = new CopyOnWriteArrayList<>();
  private final int room;

  private Screening(Session session, String file, Supplier<Optimization> proposals) {
    this.session = session;
    this.file = file;
    this.proposals = proposals;
    room = session.request().mostCandidates() - session.ledger().newTrials();
  }

  /**
   * Makes trials for as long as they are wanted.
   *
   * @param wanted is told how many have been begun
   */
  static List<Trial> run(
      Session session, String file, Supplier<Optimization> proposals, IntPredicate wanted) {
    var screening = new Screening(session, file, proposals);
    Parallel.map(
        IntStream.range(0, Session.CORES).boxed().toList(),
        worker -> {
          for (var next = screening.next(wanted); next.isPresent(); next = screening.next(wanted)) {
            screening.made.add(session.trials().screen(next.get()).trial());
          }
          return worker;
        });
    return List.copyOf(screening.made);
  }

  private synchronized Optional<Candidate> next(IntPredicate wanted) {
    if (begun.size() >= room || !wanted.test(begun.size())) {
      return Optional.empty();
    }
    for (int attempt = 0; attempt < MOST_REPEATS; attempt++) {
      var candidate = new Candidate(file, proposals.get());
      if (session.ledger().find(candidate).isEmpty() && begun.add(candidate)) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }
}
