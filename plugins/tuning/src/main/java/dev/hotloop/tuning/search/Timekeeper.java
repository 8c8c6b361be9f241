package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.plugin.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Times executables against the baseline's pace, which it takes again as the machine drifts. */
final class Timekeeper implements AutoCloseable {
  private static final int RECENT_RUNS = 7;

  /** The baseline is timed again once other work has taken this many times as long as it does. */
  private static final double RETIME_AFTER = 20;

  /** A run is stopped at this multiple of the baseline's time, plus a margin for short programs. */
  static final double LIMIT = 2.5;

  private static final double MARGIN_SECONDS = 0.25;

  private final Referee referee;
  private final Job job;
  private final List<Double> baselineRuns = new ArrayList<>();
  private final Map<Path, Referee.Outcome> faults = new HashMap<>();
  private long lastTimed;
  private boolean moved;

  /** Fails before any search if the baseline crashes, hangs or varies in its output. */
  Timekeeper(Workspace workspace, Build baseline, Job job) {
    this.job = job;
    referee = new Referee(workspace.project(), workspace.measurer(), baseline, job);
    try {
      timeBaseline();
    } catch (RuntimeException e) {
      referee.close();
      throw e;
    }
  }

  double baselineSeconds() {
    return Timing.median(
        baselineRuns.subList(Math.max(0, baselineRuns.size() - RECENT_RUNS), baselineRuns.size()));
  }

  /** The next single run may be on a node of another pace. */
  void expectAnotherNode() {
    moved = true;
  }

  Referee.Outcome time(Path executable) {
    if (moved || (System.nanoTime() - lastTimed) / 1e9 > RETIME_AFTER * baselineSeconds()) {
      timeBaseline();
    }
    Referee.Outcome outcome =
        referee.time(executable, LIMIT * baselineSeconds() + MARGIN_SECONDS, job);
    if (outcome instanceof Referee.Wrong) {
      // Output that varies only now and then must not get a sound candidate blamed.
      timeBaseline();
    }
    if (outcome instanceof Referee.Wrong || outcome instanceof Referee.Crashed) {
      faults.put(executable, outcome);
    }
    return outcome;
  }

  /** A wrong or crashed run of this executable, whichever step made it. */
  Optional<Referee.Outcome> faultOf(Path executable) {
    return Optional.ofNullable(faults.get(executable));
  }

  @Override
  public void close() {
    referee.close();
  }

  /** Throws if the baseline itself now fails, or gives other output. */
  void timeBaseline() {
    double seconds = referee.timeBaseline(job);
    if (moved) {
      baselineRuns.clear();
      moved = false;
    }
    baselineRuns.add(seconds);
    lastTimed = System.nanoTime();
  }
}
