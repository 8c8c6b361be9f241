package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.optimize.OptimizeResult;
import dev.hotloop.core.optimize.OptimizeSummarizer;
import dev.hotloop.core.optimize.Optimizer;
import dev.hotloop.core.optimize.Takeaway;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.core.text.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code hotloop optimize}. */
@CommandLine.Command(
    name = "optimize",
    footer = {
      "",
      "Examples:",
      "  hotloop optimize . --budget 2m --export faster",
      "  hotloop optimize . --loop solver.c:120"
    },
    description =
        "Profile, try every remedy on the hot loops, combine the winners and confirm them.")
final class OptimizeCommand implements ProjectCommand {
  private static final Pattern PLACE = Pattern.compile("(.+):(\\d{1,9})");

  @CommandLine.Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long to take in all, as in 90s or 10m (default: 5m).")
  @Nullable String budget;

  @CommandLine.Option(
      names = "--loop",
      paramLabel = "FILE:LINE",
      description = "Work on the loop that holds this line, and no other.")
  @Nullable String loop;

  @CommandLine.Option(
      names = "--export",
      paramLabel = "DIR",
      description = "Where to write the patch and the recipe (default: a folder in .hotloop).")
  @Nullable Path export;

  /** docs/optimizing.md describes each field; none may be renamed. */
  record Fields(
      Verdict verdict,
      double speedup,
      List<Double> interval,
      Provenance provenance,
      boolean checked,
      boolean outputOfClang,
      String compiler,
      List<OptimizeResult.Step> steps,
      List<OptimizeResult.Attempt> tried,
      Provenance cycleSource,
      List<Costs> costs,
      String patch,
      String recipe,
      @Nullable String exported,
      double seconds,
      List<String> notes) {}

  record Costs(String name, @Nullable Side before, @Nullable Side after) {}

  record Side(@Nullable Double cpi, @Nullable Long instructions, double cycles, long samples) {
    static @Nullable Side of(@Nullable Cost cost) {
      return cost == null
          ? null
          : new Side(cost.cpi(), cost.instructions(), cost.cycles(), cost.samples());
    }
  }

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    Duration time = budget == null ? Optimizer.DEFAULT_BUDGET : TimeLimits.budget(budget);
    if (export != null) {
      Takeaway.requireWritable(workspace, export);
    }
    OptimizeResult result =
        Optimizer.optimize(
            workspace, loop == null ? null : place(loop, workspace.project()), time, job);
    String text = OptimizeSummarizer.of(result, workspace.project().root()).text();
    Path folder =
        export != null || !result.won()
            ? export
            : workspace
                .project()
                .stateDirectory()
                .resolve("optimized")
                .resolve(new Digest().add(result.variant().toString()).hex().substring(0, 8));
    try {
      List<String> steps =
          folder == null ? List.of() : Takeaway.write(workspace, result, folder, job);
      text += steps.isEmpty() ? "" : "\n\nTo take it away:\n" + String.join("\n", steps).indent(2);
    } catch (HotloopException e) {
      job.note(
          "Nothing was exported; `hotloop results --export latest DIR` tries again. "
              + e.getMessage());
      folder = null;
    }
    return Report.of(
        text,
        new Fields(
            result.verdict(),
            result.speedup(),
            List.of(result.interval().low(), result.interval().high()),
            Provenance.MEASURED,
            result.checked(),
            result.outputOfClang(),
            result.compiler(),
            result.steps(),
            result.tried(),
            result.cycleSource(),
            result.costs().stream()
                .map(change ->
                    new Costs(change.name(), Side.of(change.before()), Side.of(change.after())))
                .toList(),
            result.variant().patch(),
            result.recipeText(),
            folder == null || !result.won() ? null : folder.toAbsolutePath().toString(),
            result.seconds(),
            result.notes()));
  }

  private static SourceLocation place(String text, Project project) {
    Matcher place = PLACE.matcher(text);
    if (!place.matches()) {
      throw HotloopException.badInput(
          "--loop " + text + " is not a place.", "Give a file and a line, as in src/main.c:42.");
    }
    String name = place.group(1);
    List<Path> namesakes =
        project.build().units().stream()
            .map(SourceUnit::source)
            .filter(source -> source.endsWith(name))
            .distinct()
            .toList();
    Path file =
        Stream.concat(
                Stream.of(project.root().resolve(name), Path.of(name).toAbsolutePath()),
                namesakes.size() == 1 ? namesakes.stream() : Stream.empty())
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(() ->
                HotloopException.badInput(
                    name + " is not a file in " + project.root() + ".",
                    "Give its path from there."));
    return new SourceLocation(file.normalize().toString(), Integer.parseInt(place.group(2)), 0);
  }
}
