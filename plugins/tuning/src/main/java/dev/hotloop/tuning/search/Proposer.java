package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.tuning.space.Change;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what the guided search compiles next: known starting points, then their offspring. */
final class Proposer {
  private static final int OPENING_SEEDS = 10;
  private static final double SEED_SHARE = 0.3;
  private static final double RANDOM_SHARE = 0.1;
  private static final double CROSS_SHARE = 0.2;

  /** The chance that a parent is taken, going down the ranking. */
  private static final double GREED = 0.45;

  private static final int ATTEMPTS = 12;

  private final RandomGenerator random;
  private final List<Optimization> allSeeds;
  private final Deque<Optimization> seeds;
  private final Map<Optimization, Set<Change>> novelties = new HashMap<>();
  private final Set<Change> idle = new HashSet<>();
  private int proposed;

  /** The portfolio's candidates take turns with the space's own starting points, two to one. */
  Proposer(List<Optimization> portfolio, List<Optimization> starters, RandomGenerator random) {
    this.random = random;
    var learned = new ArrayDeque<>(portfolio);
    var reasoned = new ArrayDeque<>(starters);
    seeds = new ArrayDeque<>();
    while (!learned.isEmpty() || !reasoned.isEmpty()) {
      Stream.of(learned.poll(), reasoned.poll(), learned.poll())
          .filter(Objects::nonNull)
          .forEach(seeds::add);
    }
    allSeeds = List.copyOf(seeds);
  }

  /**
   * @param parents the best first; never empty
   */
  Optimization next(SearchSpace space, List<Optimization> parents) {
    if (!seeds.isEmpty() && (proposed++ < OPENING_SEEDS || random.nextDouble() < SEED_SHARE)) {
      return space.adapt(seeds.remove());
    }
    if (random.nextDouble() < RANDOM_SHARE) {
      return space.random(random);
    }
    Optimization parent = pick(parents);
    Set<Change> had = Set.copyOf(space.changes(parent));
    for (int attempt = 1; ; attempt++) {
      Optimization child =
          random.nextDouble() < CROSS_SHARE
              ? space.cross(parent, mate(space, parents), random)
              : space.mutate(parent, random);
      Set<Change> has = Set.copyOf(space.changes(child));
      Set<Change> novelty =
          Stream.concat(has.stream(), had.stream())
              .filter(change -> has.contains(change) != had.contains(change))
              .collect(Collectors.toSet());
      if (attempt == ATTEMPTS || !idle.containsAll(novelty)) {
        novelties.put(child, novelty);
        return child;
      }
    }
  }

  /**
   * Notes changes that did nothing to this file, so that no compile is spent on them alone again.
   */
  void observe(Trial trial) {
    if (trial.status() == Trial.Status.DUPLICATE) {
      idle.addAll(Objects.requireNonNullElse(novelties.remove(trial.optimization()), Set.of()));
    }
  }

  private Optimization pick(List<Optimization> parents) {
    int rank = 0;
    while (random.nextDouble() > GREED) {
      rank++;
    }
    return parents.get(rank % parents.size());
  }

  private Optimization mate(SearchSpace space, List<Optimization> parents) {
    return allSeeds.isEmpty() || random.nextBoolean()
        ? parents.get(random.nextInt(parents.size()))
        : space.adapt(allSeeds.get(random.nextInt(allSeeds.size())));
  }
}
