package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Random or genetic search in the same space, without the predictor: it measures all that it makes.
 */
final class BlindSearch implements FileSearch {
  private static final int POPULATION = 16;
  private static final int TOURNAMENT = 3;

  private final Session session;
  private final String file;
  private final RandomGenerator random;
  private final Screening screening;
  private final Deque<Optimization> starters;

  BlindSearch(Session session, String file, RandomGenerator random) {
    this.session = session;
    this.file = file;
    screening = new Screening(session, file);
    this.random = random;
    var shuffled = new ArrayList<>(session.space().starters());
    Collections.shuffle(shuffled, random);
    starters = new ArrayDeque<>(shuffled);
  }

  @Override
  public boolean round(double deadline) {
    SearchSpace space = session.space();
    List<Trial> population = session.ranking(file).stream().limit(POPULATION).toList();
    List<Trial> made =
        screening.round(
            () ->
                session.request().strategy() == TuneRequest.Strategy.GENETIC
                    ? breed(space, population)
                    : space.random(random),
            begun -> begun < 2 * session.trials().width() && session.hasTimeUntil(deadline));
    session
        .trials()
        .measure(
            made.stream().filter(trial -> trial.status() == Trial.Status.PREDICTED).toList(),
            () -> session.hasTimeUntil(deadline));
    return screening.foundWork();
  }

  /** Half of the first generation comes from the space's starting points. */
  private Optimization breed(SearchSpace space, List<Trial> population) {
    if (population.size() < POPULATION) {
      return !starters.isEmpty() && random.nextBoolean()
          ? space.adapt(starters.remove())
          : space.random(random);
    }
    Optimization parent = winner(population);
    return space.mutate(
        random.nextBoolean() ? space.cross(parent, winner(population), random) : parent, random);
  }

  private Optimization winner(List<Trial> ranked) {
    return ranked.get(random.ints(TOURNAMENT, 0, ranked.size()).min().orElseThrow()).optimization();
  }
}
