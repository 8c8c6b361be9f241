package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.passes.PassList;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeReader;
import dev.hotloop.tuning.steps.PassTrace;
import dev.hotloop.tuning.steps.Stepper;
import dev.hotloop.tuning.steps.Subject;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop steps}. */
@Command(
    name = "steps",
    footer = {"", "Example:", "  hotloop steps . --passes O3"},
    description = "Show what each pass of a list does to one function.")
public final class StepsCommand implements ProjectCommand {
  @Option(
      names = "--passes",
      paramLabel = "LIST",
      description = "O1, O2, O3, Os, Oz, baseline, or passes in opt's syntax.")
  @Nullable String passes;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Passes and LLVM options, per file.")
  @Nullable Path recipe;

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description =
          "The source file, relative to the project (default: the one with the function).")
  @Nullable String file;

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function (default: the hottest of the latest profile, else the largest).")
  @Nullable String function;

  @Option(names = "--step", paramLabel = "N", description = "Print what this step did to the IR.")
  @Nullable Integer step;

  @Option(names = "--all", description = "Also list the steps that changed nothing.")
  boolean all;

  @Override
  public Report run(Workspace workspace, Job job) {
    Path root = workspace.project().root();
    String relative =
        file == null ? null : root.relativize(root.resolve(file).normalize()).toString();
    PassTrace trace =
        Stepper.trace(
            workspace, recipe(workspace, job), new Subject(relative, function, List.of()), job);
    if (step != null && (step < 1 || step > trace.steps().size())) {
      throw HotloopException.badInput(
          "There is no step "
              + step
              + ": "
              + trace.function().name()
              + " has "
              + trace.steps().size()
              + ".",
          "Leave out --step to list them.");
    }
    return new StepsReport(trace, step == null ? null : trace.steps().get(step - 1), all);
  }

  private Recipe recipe(Workspace workspace, Job job) {
    var lists = new PassLists(workspace.toolchain());
    if (passes != null && recipe == null) {
      PassList list = lists.resolve("--passes", passes, job);
      list.repairs().forEach(job::note);
      return Recipe.everywhere(Optimization.of(list.passes()));
    }
    if (recipe != null && passes == null) {
      return RecipeReader.read(recipe, workspace.project(), lists, job);
    }
    throw HotloopException.badInput(
        "steps takes one list.", "Give either --passes, as in --passes O3, or --recipe.");
  }
}
