package dev.hotloop.tuning.search;

import dev.hotloop.core.job.Job;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one search share.
 *
 * @param whole the space before the user's live bans
 * @param guide null for a search without the predictor
 * @param timekeeper null if the program must not run
 */
record Session(
    TuneRequest request,
    Steering steering,
    SearchClock clock,
    SearchSpace whole,
    Aim aim,
    Kiln kiln,
    Ledger ledger,
    Trials trials,
    @Nullable Guide guide,
    @Nullable Timekeeper timekeeper,
    Job job) {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  SearchSpace space() {
    Set<String> banned = steering.banned();
    return banned.isEmpty() ? whole : whole.banning(banned);
  }

  double budget() {
    return request.budget().toMillis() / 1e3;
  }

  /** Whether the search may start another step before this time. */
  boolean hasTimeUntil(double deadline) {
    return clock.seconds() < deadline && !steering.finishing();
  }

  /** The measured trials that obey the bans, fastest first. */
  List<Trial> ranking(String file) {
    SearchSpace space = space();
    return ledger.ranking(file).stream()
        .filter(trial -> space.allows(trial.optimization()))
        .toList();
  }

  /** The best single figure so far; 1 for the baseline. */
  double lead(String file) {
    return Math.max(1, ranking(file).stream().mapToDouble(Trial::gain).findFirst().orElse(1));
  }

  void save() {
    ledger.save();
    if (guide != null) {
      guide.save();
    }
  }
}
