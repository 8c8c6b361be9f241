package dev.hotloop.tuning.train.collect;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;

/** Times many short builds of one program in passes, with the baseline in between. */
final class BatchTimer {
  private static final int PASSES = 3;
  private static final int BASELINE_EVERY = 6;

  /** Two runs this close need no third. */
  private static final double AGREEMENT = 1.04;

  /** One run says enough of a candidate this much slower than the baseline. */
  private static final double CLEARLY_SLOW = 2;

  static final double LIMIT = 8;

  private BatchTimer() {}

  /** Each build's fastest run, or its failure. */
  static Bench.Times time(
      Project project, Measurer measurer, Build baseline, List<Path> executables, Job job) {
    try (var _ = MachineLock.timing(job);
        var referee = new Referee(project, measurer, baseline, job)) {
      var baselineRuns = new ArrayList<>(List.of(referee.timeBaseline(job)));
      double usual = baselineRuns.getFirst();
      var outcomes = new HashMap<Path, Referee.Outcome>();
      var open = new LinkedHashSet<>(executables);
      int runs = 0;
      for (int pass = 0; pass < PASSES; pass++) {
        for (Path executable : List.copyOf(open)) {
          if (++runs % BASELINE_EVERY == 0) {
            baselineRuns.add(referee.timeBaseline(job));
          }
          Referee.Outcome outcome = referee.time(executable, LIMIT * usual, job);
          boolean settled = true;
          if (outcome instanceof Referee.Timed(double now)) {
            settled = now > CLEARLY_SLOW * usual;
            if (outcomes.get(executable) instanceof Referee.Timed(double before)) {
              settled = Math.max(now, before) < AGREEMENT * Math.min(now, before);
              outcome = new Referee.Timed(Math.min(now, before));
            }
          }
          outcomes.put(executable, outcome);
          if (settled) {
            open.remove(executable);
          }
        }
      }
      // The faster of two runs lies at a third of their distribution, on average.
      baselineRuns.sort(null);
      return new Bench.Times(
          baselineRuns.get(baselineRuns.size() / 3),
          executables.stream()
              .map(each -> Bench.Label.of(requireNonNull(outcomes.get(each))))
              .toList());
    }
  }
}
