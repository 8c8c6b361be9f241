package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Measures on this machine. */
public final class LocalMeasurer implements Measurer {
  private final Project project;
  private final Runner runner;
  private final OutputChecker checker;

  public LocalMeasurer(Project project, Toolchain toolchain) {
    this.project = project;
    runner = new Runner(project, toolchain);
    checker = new OutputChecker(project);
  }

  @Override
  public Run run(Launch launch, Job job) {
    job.checkCancelled();
    Scratch scratch = Scratch.in(project.stateDirectory());
    try (var _ = MachineLock.timing(job);
        var _ = new WrittenFiles(project, scratch.directory(), job)) {
      Run run =
          runner.run(
              launch.command(project.run()).setting(OwnLibraries.environment(project, launch)),
              programName(launch),
              scratch.directory(),
              job);
      job.log(run.asResult());
      return run;
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  @Override
  public Optional<Difference> difference(Run expected, Run actual, Job job) {
    return checker.firstDifference(expected, actual, job);
  }

  @Override
  public Comparison compare(Build reference, Build a, Build b, TimingPlan plan, Job job) {
    try (var _ = MachineLock.timing(job)) {
      job.progress("Running " + reference.variant().name() + " for its output");
      Instant start = Instant.now();
      try (Run expected = run(Launch.of(reference), job).requireCompleted()) {
        // Said first, lest a log of the progress pass for one of the program's files.
        job.progress(CheckedComparison.REPEATING);
        return new CheckedComparison(
                build -> run(Launch.of(build), job), checker, reference, expected, job)
            .between(a, b, plan, new UncheckedFiles(project, start)::note);
      }
    }
  }

  /** The same for all variants, because programs print it. */
  private String programName(Launch launch) {
    if (!launch.wrapper().isEmpty()) {
      return launch.wrapper().getFirst();
    }
    Path executable = launch.executable();
    return executable.startsWith(project.stateDirectory())
        ? "./" + executable.getFileName()
        : executable.toString();
  }
}
