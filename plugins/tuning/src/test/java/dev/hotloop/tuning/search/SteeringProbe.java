package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a search would see of its steering, for tests outside this package. */
public record SteeringProbe(Steering steering) {
  /** A trial as the search reports it once it has taken its pin. */
  public static Trial pinned(Trial trial) {
    return trial.withPin(true);
  }

  /** Stores a result as a search of the present sources would. */
  public static void save(Workspace workspace, TuneResult result, Job job) {
    Winners.save(workspace, workspace.builder().build(Variant.BASELINE, job), result, true, job);
  }

  public boolean paused() {
    return steering.paused();
  }

  public boolean finishing() {
    return steering.finishing();
  }

  public Set<String> banned() {
    return steering.banned();
  }

  public Map<Integer, Boolean> takePins() {
    return steering.takePins();
  }

  public Optional<Recipe> nextProposal() {
    return steering.nextProposal();
  }
}
