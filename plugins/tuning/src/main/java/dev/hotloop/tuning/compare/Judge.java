package dev.hotloop.tuning.compare;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.compare.CompareResult.OwnBuild;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the verdict under the right compiler. A patch must work in the user's own build, so it is
 * judged under the project's compiler; a recipe exists only under clang, so it is judged there and
 * the project's own build is timed beside it.
 */
public final class Judge {
  private static final TimingPlan FEWEST_RUNS = new TimingPlan(Duration.ZERO, true);

  /** A verdict, with the compiler whose builds it is about. */
  public record Judgement(Comparison comparison, String compiler, @Nullable OwnBuild own) {}

  private final Path root;
  private final Builder builder;
  private final Measurer measurer;
  private final TimingPlan plan;
  private final Remarks notes;
  private final Job job;

  Judge(Workspace workspace, TimingPlan plan, Remarks notes, Job job) {
    root = workspace.project().root();
    builder = workspace.builder();
    measurer = workspace.measurer();
    this.plan = plan;
    this.notes = notes;
    this.job = job;
  }

  /** Judges a variant against the baseline, and hands on what the user should know. */
  public static Judgement againstBaseline(
      Workspace workspace, Variant variant, TimingPlan plan, Consumer<String> notes, Job job) {
    var remarks = new Remarks();
    Judgement judgement =
        new Judge(workspace, plan, remarks, job)
            .judge(new Matchup(Variant.BASELINE, Variant.BASELINE, variant, null));
    remarks.all().forEach(notes);
    return judgement;
  }

  Judgement judge(Matchup matchup) {
    if (!matchup.hasRecipe()) {
      Optional<Build> own = builder.buildWithOwnCompiler(matchup.reference(), job);
      if (own.isPresent()) {
        return between(own.get(), ownBuild(matchup.a()), ownBuild(matchup.b()));
      }
    }
    Build reference = builder.build(matchup.reference(), job);
    Build a = builder.build(matchup.a(), job);
    Build b = builder.build(matchup.b(), job);
    Optional<Build> own =
        matchup.hasRecipe()
            ? notes
                .attempt(
                    "The project's own compiler could not build it",
                    () -> builder.buildWithOwnCompiler(matchup.reference(), job))
                .flatMap(build -> build)
            : Optional.empty();
    Optional<Judgement> failed = own.flatMap(build -> checkPatches(build, matchup));
    if (failed.isPresent()) {
      return failed.get();
    }
    Judgement judgement = between(reference, a, b);
    if (own.isEmpty() || judgement.comparison().verdict() == Verdict.WRONG) {
      return judgement;
    }
    OwnBuild timed = null;
    try {
      timed = time(own.get(), reference, b);
    } catch (HotloopException e) {
      // A device that is out of reach says nothing against that build.
      if (e.kind() == HotloopException.Kind.TOOL_MISSING) {
        throw e;
      }
      notes.add("The build by " + own.get().compiler() + " could not be timed: " + e.summary());
    }
    return new Judgement(judgement.comparison(), judgement.compiler(), timed);
  }

  private Judgement between(Build reference, Build a, Build b) {

    Stream.of(reference, a, b).forEach(build -> notes.addAll(build.notes()));
    Stream.of(a, b).forEach(this::noteUnreadFiles);
    return new Judgement(measurer.compare(reference, a, b, plan, job), reference.compiler(), null);
  }

  /**
   * A patch that meets a recipe is timed under clang, and must still be right in the user's build.
   */
  private Optional<Judgement> checkPatches(Build own, Matchup matchup) {
    if (matchup.a().patch().isEmpty() && matchup.b().patch().isEmpty()) {
      return Optional.empty();
    }
    Comparison check =
        measurer.compare(own, ownBuild(matchup.a()), ownBuild(matchup.b()), FEWEST_RUNS, job);
    return check.verdict() == Verdict.WRONG
        ? Optional.of(new Judgement(check, own.compiler(), null))
        : Optional.empty();
  }

  /**
   * A patch to the Makefile, or one that adds a source, would otherwise seem to have been tried.
   */
  private void noteUnreadFiles(Build build) {
    String unread =
        Patch.parse(build.variant().patch()).files().stream()
            .map(Patch.FilePatch::path)
            .filter(path -> !reads(build, root.resolve(path).normalize()))
            .distinct()
            .collect(Collectors.joining(", "));
    if (!unread.isEmpty()) {
      notes.add(
          "The verdict leaves out what "
              + build.variant().name()
              + " changes in "
              + unread
              + ": only files that the project compiles or includes are patched.");
    }
  }

  private static boolean reads(Build build, Path file) {
    return build.sources().stream()
        .anyMatch(source -> source.path().equals(file) || FileTrees.same(source.path(), file));
  }

  private OwnBuild time(Build own, Build reference, Build b) {
    job.progress("Timing the build by " + own.compiler());
    Comparison against = measurer.compare(reference, own, b, plan, job);
    if (against.wrong() == null) {
      return new OwnBuild(
          own.compiler(),
          Objects.requireNonNull(against.a()),
          against.verdict(),
          against.speedup(),
          against.interval());
    }
    notes.add(
        "The build by "
            + own.compiler()
            + " differs from B in its "
            + against.wrong().difference().where()
            + ", so it was timed alone and has no verdict.");
    Comparison alone = measurer.compare(own, own, own, new TimingPlan(plan.budget(), true), job);
    return new OwnBuild(own.compiler(), Objects.requireNonNull(alone.a()), null, null, null);
  }

  private Build ownBuild(Variant variant) {
    return builder
        .buildWithOwnCompiler(new Variant(variant.name(), Recipe.BASELINE, variant.patch()), job)
        .orElseThrow();
  }
}
