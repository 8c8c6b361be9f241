package dev.hotloop.core.optimize;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.BatchRace;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Difference;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sets variants against each other as the user would build them: with the project's own compiler,
 * unless a recipe calls for clang.
 */
final class Arbiter {
  private static final int PAIRS = 10;

  private static final class Faulted extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Comparison.WrongOutput wrong;

    Faulted(Comparison.Side side, Referee.Outcome outcome) {
      wrong =
          new Comparison.WrongOutput(
              side,
              outcome instanceof Referee.Wrong(Difference difference)
                  ? difference
                  : new Difference("exit code", 0, "an exit", "a crash or a time-out"));
    }
  }

  private final Workspace workspace;
  private final TimingPlan plan;
  private final Job job;
  private @Nullable Boolean compilersDiffer;

  Arbiter(Workspace workspace, TimingPlan plan, Job job) {
    this.workspace = workspace;
    this.plan = plan;
    this.job = job;
  }

  TimingPlan plan() {
    return plan;
  }

  /** Of B against A. Each must give the output of its own compiler's baseline. */
  Comparison between(Variant a, Variant b) {
    return givesOtherOutput(a) == givesOtherOutput(b)
        ? workspace.measurer().compare(reference(b), build(a), build(b), plan, job)
        : acrossCompilers(a, b);
  }

  /**
   * Whether it needs clang, whose baseline's output is not that of the user's build: compilers
   * round differently.
   */
  boolean givesOtherOutput(Variant variant) {
    if (variant.recipe().equals(Recipe.BASELINE)) {
      return false;
    }
    if (compilersDiffer == null) {
      Build own = build(Variant.BASELINE);
      Build clang = reference(variant);
      compilersDiffer = !own.key().equals(clang.key()) && differ(own, clang);
    }
    return compilersDiffer;
  }

  Build build(Variant variant) {
    return workspace.builder().buildAsUser(variant, job);
  }

  private Build reference(Variant variant) {
    return variant.recipe().equals(Recipe.BASELINE)
        ? build(Variant.BASELINE)
        : workspace.builder().build(Variant.BASELINE, job);
  }

  private boolean differ(Build first, Build second) {
    try (var referee = new Referee(workspace.project(), workspace.measurer(), first, job)) {
      return !(referee.time(second.executable(), Double.MAX_VALUE, job) instanceof Referee.Timed);
    }
  }

  private Comparison acrossCompilers(Variant a, Variant b) {
    Path programA = build(a).executable();
    Path programB = build(b).executable();
    try (var refereeA = new Referee(workspace.project(), workspace.measurer(), reference(a), job);
        var refereeB = new Referee(workspace.project(), workspace.measurer(), reference(b), job)) {
      return BatchRace.compare(
          PAIRS,
          refereeB.checks(),
          order ->
              order.stream()
                  .map(side -> {
                    job.progress("Timing against the build by the other compiler");
                    Referee.Outcome outcome =
                        side == Comparison.Side.A
                            ? refereeA.time(programA, Double.MAX_VALUE, job)
                            : refereeB.time(programB, Double.MAX_VALUE, job);
                    if (outcome instanceof Referee.Timed(double seconds)) {
                      return seconds;
                    }
                    throw new Faulted(side, outcome);
                  })
                  .toList());
    } catch (Faulted fault) {
      return new Comparison(
          Verdict.WRONG, null, null, null, null, true, false, fault.wrong, List.of());
    }
  }
}
