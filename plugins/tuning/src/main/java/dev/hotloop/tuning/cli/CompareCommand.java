package dev.hotloop.tuning.cli;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.tuning.compare.Comparer;
import dev.hotloop.tuning.compare.Matchup;
import dev.hotloop.tuning.compare.SavedBuild;
import dev.hotloop.tuning.compare.SideChoice;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop compare}. */
@Command(
    name = "compare",
    footer = {
      "",
      "Examples:",
      "  hotloop compare . --passes O2 --passes O3",
      "  hotloop compare . --edit",
      "  hotloop compare . --against main.build --allow 5"
    },
    description = {
      "Check and time two variants: pass lists, recipes, patches or your own edit.",
      "The first side is A and the second is B; one side alone is B, against the baseline."
    })
public final class CompareCommand implements ProjectCommand {
  /** A group, because picocli keeps the order of groups and not of separate options. */
  static final class SideOption {
    @Option(
        names = "--passes",
        paramLabel = "LIST",
        description =
            "O1, O2, O3, Os, Oz, baseline, or passes in opt's syntax; they are nested for you.")
    @Nullable String passes;

    @Option(
        names = "--recipe",
        paramLabel = "FILE",
        description = "Passes and LLVM options, per file.")
    @Nullable Path recipe;

    @Option(
        names = "--patch",
        paramLabel = "FILE",
        description = "A unified diff; it is applied to copies.")
    @Nullable Path patch;

    SideChoice choice() {
      if (passes != null) {
        return new SideChoice.Passes(passes);
      }
      return recipe != null
          ? new SideChoice.RecipeFile(recipe)
          : new SideChoice.PatchFile(Objects.requireNonNull(patch));
    }
  }

  @ArgGroup(multiplicity = "0..*")
  List<SideOption> sides = new ArrayList<>();

  @Option(
      names = "--edit",
      description = "Compare the sources as they are with the version built before.")
  boolean edit;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long one set of timed runs takes, as in 500ms, 30s or 2m (default: 10s).")
  @Nullable String budget;

  @Option(
      names = "--diff",
      paramLabel = "ir|asm|passes",
      description = "Also print how the sides differ.")
  @Nullable String diff;

  @Option(names = "--no-loops", description = "Skip the profiles that give time and CPI per loop.")
  boolean noLoops;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Write B as a recipe, unless it is wrong.")
  @Nullable Path export;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save your build, for a later --against.")
  @Nullable Path save;

  @Option(
      names = "--against",
      paramLabel = "FILE",
      description =
          "Compare your build with a saved one, and exit with 1 if it is slower or gives other output.")
  @Nullable Path against;

  @Option(
      names = "--allow",
      paramLabel = "PERCENT",
      description = "With --against: how much longer it may take (default: 2).")
  @Nullable String allow;

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    if (save != null || against != null || allow != null) {
      return guard(workspace, job);
    }
    checkUsage();
    if (export != null) {
      requireReplaceable(export);
    }
    DiffText shown = diff == null ? null : DiffText.named(diff);
    TimingPlan plan = plan();
    Matchup matchup = matchup(workspace, job);
    Comparer.Outcome outcome = Comparer.compare(workspace, matchup, plan, !noLoops, job);
    if (export != null && outcome.result().comparison().verdict() != Verdict.WRONG) {
      RecipeWriter.write(matchup.b().recipe(), export);
      job.note("Wrote B's recipe to " + export + ".");
    }
    return new CompareReport(outcome.result(), shown == null ? null : shown.of(outcome));
  }

  private Report guard(Workspace workspace, Job job) {
    if (edit
        || !sides.isEmpty()
        || diff != null
        || export != null
        || (allow != null && against == null)
        || (save != null && against != null)) {
      throw HotloopException.badInput(
          "--save and --against each stand alone, and --allow goes with --against.",
          "They are about your own build, so they take no sides.");
    }
    if (save != null) {
      record Saved(String saved) {}
      SavedBuild.write(workspace, save, job);
      return Report.of("Saved your build to " + save + ".", new Saved(save.toString()));
    }
    double allowed = RegressionReport.allowance(allow);
    return new RegressionReport(
        SavedBuild.against(workspace, requireNonNull(against), plan(), job), allowed);
  }

  private void checkUsage() {
    if (edit && !sides.isEmpty()) {
      throw HotloopException.badInput(
          "--edit has its own two sides: the version before, and the files on disk.",
          "Leave out --passes, --recipe and --patch.");
    }
    if (!edit && (sides.isEmpty() || sides.size() > 2)) {
      throw HotloopException.badInput(
          "compare takes one or two sides, and was given "
              + (sides.isEmpty() ? "none" : sides.size())
              + ".",
          "Give --passes, --recipe or --patch for each, as in --passes O1 --passes O3; or give --edit.");
    }
    if (export != null && (edit || sides.getLast().patch != null)) {
      throw HotloopException.badInput(
          "--export writes B's passes, and B is a change to the source.", "Leave out --export.");
    }
    if (export != null
        && (Files.isDirectory(export)
            || !Files.isDirectory(export.toAbsolutePath().resolveSibling(".")))) {
      throw HotloopException.badInput(
          "--export cannot write " + export + ".", "Name a file in a folder that exists.");
    }
  }

  /** A slip such as {@code --export main.c} must not cost the user a file. */
  private static void requireReplaceable(Path file) {
    if (Files.isRegularFile(file) && file.toFile().length() > 0 && !RecipeWriter.wrote(file)) {
      throw HotloopException.badInput(
          "--export would replace " + file + ", which is not a recipe that Hotloop wrote.",
          "Name another file, or delete that one first.");
    }
  }

  private TimingPlan plan() {
    return budget == null ? TimingPlan.DEFAULT : new TimingPlan(TimeLimits.budget(budget), true);
  }

  private Matchup matchup(Workspace workspace, Job job) {
    if (edit) {
      return Matchup.ofEdit(workspace, job);
    }
    SideChoice a =
        sides.size() == 1 ? new SideChoice.Passes(PassLists.BASELINE) : sides.getFirst().choice();
    return Matchup.of(a, sides.getLast().choice(), workspace, job);
  }
}
