package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.export.Exports;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeReader;
import dev.hotloop.tuning.search.Steering;
import dev.hotloop.tuning.search.TuneRequest;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.Tuner;
import dev.hotloop.tuning.search.TuningListener;
import dev.hotloop.tuning.search.Winners;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop tune}. */
@Command(
    name = "tune",
    footer = {
      "",
      "Examples:",
      "  hotloop tune . --export tuned",
      "  hotloop tune . --platform cortex-a55 --no-measure --output app"
    },
    description = {
      "Search for pass lists and LLVM options that make the hot files faster.",
      "A predictor ranks many candidates, the best are measured, and the winner is confirmed."
    })
public final class TuneCommand implements ProjectCommand {
  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long to take in all, as in 30s or 5m (default: 60s).")
  @Nullable String budget;

  @Option(
      names = "--no-measure",
      description = "Never run the program. The answer is predicted and unchecked.")
  boolean noMeasure;

  @Option(names = "--no-polly", description = "Leave Polly, the loop optimiser, out.")
  boolean noPolly;

  @Option(
      names = "--platform",
      paramLabel = "NAME",
      description =
          "With --no-measure: the processor to build and predict for, as LLVM names it (default: this machine's).")
  @Nullable String platform;

  @Option(
      names = "--output",
      paramLabel = "EXE",
      description = "Write the winning executable: your own build if nothing beats it.")
  @Nullable Path output;

  @Option(
      names = "--export",
      paramLabel = "DIR",
      description = "Write the recipe, a compiler wrapper, and Make and CMake snippets.")
  @Nullable Path export;

  @Option(
      names = "--ban",
      paramLabel = "NAME",
      split = ",",
      description = "Passes or options that no candidate may use.")
  List<String> banned = new ArrayList<>();

  @Option(
      names = "--pin",
      paramLabel = "RECIPE",
      description = "Also try this recipe's lists, and breed from them.")
  List<Path> pinned = new ArrayList<>();

  @Option(
      names = "--fresh",
      description = "Forget earlier searches' candidates instead of going on from them.")
  boolean fresh;

  @Option(
      names = "--strategy",
      paramLabel = "model|random|genetic",
      description = "How candidates are chosen (default: model).")
  String strategy = "model";

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the search's random choices (default: 1).")
  long seed = 1;

  @Option(
      names = "--candidates",
      paramLabel = "N",
      description = "End the search after this many new candidates.")
  int candidates = Integer.MAX_VALUE;

  @Override
  public boolean followsTarget() {
    return true;
  }

  /** Code for another processor is built for that processor. */
  @Override
  public Optional<Target> impliedTarget(Toolchain toolchain, Job job) {
    return platform == null || !noMeasure || platform.equals(Platforms.host(toolchain, job))
        ? Optional.empty()
        : Platforms.target(platform, toolchain, job);
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    TuneRequest request = request();
    if (output != null) {
      Exports.requireWritableExecutable(workspace.project(), output);
    }
    if (export != null) {
      Exports.requireWritable(export);
    }
    var steering = new Steering();
    for (Path file : pinned) {
      steering.propose(
          RecipeReader.read(file, workspace.project(), new PassLists(workspace.toolchain()), job));
    }
    TuneResult result = Tuner.tune(workspace, request, steering, TuningListener.NONE, job);

    if (output != null) {
      Exports.executable(
          result.won()
              ? Winners.build(workspace, result, job)
              : workspace.builder().buildAsUser(Variant.BASELINE, job),
          output);
      job.note("Wrote " + output + (result.won() ? "." : ", which is your own build."));
    }
    if (export != null && result.won()) {
      Exports.write(workspace, Winners.build(workspace, result, job), export, job);
      job.note("Wrote the recipe, the compiler wrapper and the snippets to " + export + ".");
    } else if (export != null) {
      job.note("Nothing beat your build, so nothing was exported.");
    }
    if ((output != null || export != null) && result.won() && noMeasure) {
      job.note(Exports.UNCHECKED);
    }
    return new TuneReport(
        result,
        export != null
            ? ""
            : workspace.device().isPresent()
                ? "tune again with --export DIR"
                : "hotloop export PATH --to DIR");
  }

  private TuneRequest request() {
    if (candidates < 1) {
      throw HotloopException.badInput("--candidates must be at least 1.", "");
    }
    TuneRequest.Strategy chosen =
        Stream.of(TuneRequest.Strategy.values())
            .filter(each -> each.name().equalsIgnoreCase(strategy))
            .findFirst()
            .orElseThrow(() ->
                HotloopException.badInput(
                    "There is no strategy named " + strategy + ".",
                    "Give model, random or genetic."));
    return new TuneRequest(
        budget == null ? TuneRequest.DEFAULT_BUDGET : TimeLimits.budget(budget),
        !noMeasure,
        !noPolly,
        platform,
        Set.copyOf(banned),
        chosen,
        seed,
        !fresh,
        candidates);
  }
}
