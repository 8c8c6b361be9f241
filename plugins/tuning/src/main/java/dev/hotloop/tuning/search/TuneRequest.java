package dev.hotloop.tuning.search;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a search is asked to do.
 *
 * @param budget for everything, the final confirmation included
 * @param measure false if the program must never run
 * @param platform whose predictions guide it; null for this machine's
 * @param banned passes and options that no candidate may use
 * @param resume whether to go on from earlier searches of the same build and workload
 * @param mostCandidates the search ends after this many, if the budget has not ended it
 * @param sources only files that read one of these are tuned; none for all
 */
public record TuneRequest(
    Duration budget,
    boolean measure,
    boolean polly,
    @Nullable String platform,
    Set<String> banned,
    Strategy strategy,
    long seed,
    boolean resume,
    int mostCandidates,
    Set<Path> sources) {
  public TuneRequest(
      Duration budget,
      boolean measure,
      boolean polly,
      @Nullable String platform,
      Set<String> banned,
      Strategy strategy,
      long seed,
      boolean resume,
      int mostCandidates) {
    this(
        budget, measure, polly, platform, banned, strategy, seed, resume, mostCandidates, Set.of());
  }

  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);

  /** How candidates are chosen. Only {@code MODEL} uses the predictor. */
  public enum Strategy {
    MODEL,
    RANDOM,
    GENETIC
  }

  /** The usual search. */
  public static TuneRequest of(
      Duration budget, boolean measure, boolean polly, Set<String> banned) {
    return new TuneRequest(
        budget, measure, polly, null, banned, Strategy.MODEL, 1, true, Integer.MAX_VALUE);
  }

  TuneRequest within(Set<Path> files) {
    return new TuneRequest(
        budget, measure, polly, platform, banned, strategy, seed, resume, mostCandidates, files);
  }
}
