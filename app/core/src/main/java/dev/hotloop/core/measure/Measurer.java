package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import java.util.Optional;

/** Runs, checks and times the project's program, for every plugin. Thread-safe. */
public interface Measurer {
  /**
   * Runs the workload once while the machine is kept quiet. No descendant survives it. The caller
   * closes the run, which deletes its captured output.
   */
  Run run(Launch launch, Job job);

  /** The first difference between two runs under the project's output check. */
  Optional<Difference> difference(Run expected, Run actual, Job job);

  /**
   * Checks A and B against the reference's output, then times them in interleaved runs.
   *
   * @param reference defines the right output: the baseline, which may be A itself
   * @throws HotloopException if the reference crashes, never ends or differs from run to run
   */
  Comparison compare(Build reference, Build a, Build b, TimingPlan plan, Job job);

  /** The way to time many builds at once, where the target is a cluster. */
  default Optional<Batches> batches() {
    return Optional.empty();
  }
}
