package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds the baseline's output, and checks single timed runs against it. Such times guide a search;
 * a verdict needs {@link Measurer#compare}.
 */
public final class Referee implements AutoCloseable {
  /** How one run went. */
  public sealed interface Outcome {}

  public record Timed(double seconds) implements Outcome {}

  public record Wrong(Difference difference) implements Outcome {}

  /** It ended by a signal; {@code ending} is as in "crashed with SIGSEGV". */
  public record Crashed(String ending) implements Outcome {}

  /** It was stopped at its limit, so nothing is known of its output. */
  public record Stopped() implements Outcome {}

  private final Project project;
  private final Measurer measurer;
  private final OutputChecker checker;
  private final Build baseline;
  private final Run expected;

  /**
   * Runs the baseline once, for its output.
   *
   * @throws HotloopException if it crashes or never ends
   */
  public Referee(Project project, Measurer measurer, Build baseline, Job job) {
    this.project = project;
    this.measurer = measurer;
    this.baseline = baseline;
    checker = new OutputChecker(project);
    expected = measurer.run(Launch.of(baseline), job).requireCompleted();
    try {
      checker.requireFiles(expected);
    } catch (RuntimeException e) {
      expected.close();
      throw e;
    }
  }

  /** False where the program shows nothing that could be compared. */
  public boolean checks() {
    return checker.showsAnything(expected);
  }

  /**
   * Times the baseline once more.
   *
   * @throws HotloopException if its output differs from run to run
   */
  public double timeBaseline(Job job) {
    try (Run run = measurer.run(Launch.of(baseline), job).requireCompleted()) {
      Optional<Difference> difference = checker.firstDifference(expected, run, job);
      if (difference.isPresent()) {
        throw new VaryingOutput(checker, expected, run, job).failure(difference.get());
      }
      return run.seconds();
    }
  }

  /** Runs another build of the program for at most this long, or the project's own limit. */
  public Outcome time(Path executable, double limitSeconds, Job job) {
    double part = Math.min(1, limitSeconds * 1e3 / project.run().timeout().toMillis());
    try (Run run = measurer.run(new Launch(executable, List.of(), Map.of(), part), job)) {
      return judge(checker, expected, run, job);
    }
  }

  static Outcome judge(OutputChecker checker, Run expected, Run run, Job job) {
    if (!run.completed()) {
      return run.timedOut() ? new Stopped() : new Crashed(run.ending());
    }
    return checker
        .firstDifference(expected, run, job)
        .<Outcome>map(Wrong::new)
        .orElseGet(() -> new Timed(run.seconds()));
  }

  @Override
  public void close() {
    expected.close();
  }
}
