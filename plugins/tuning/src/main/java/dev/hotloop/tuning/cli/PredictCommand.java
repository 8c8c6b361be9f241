package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.tuning.compare.SideChoice;
import dev.hotloop.tuning.search.PlatformForecast;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop predict}. */
@Command(
    name = "predict",
    footer = {"", "Example:", "  hotloop predict . --recipe tuned/recipe.toml"},
    description = "Predict what a pass list or a recipe gains on each platform. Nothing is run.")
public final class PredictCommand implements ProjectCommand {
  @Option(
      names = "--passes",
      paramLabel = "LIST",
      description = "O1, O2, O3, Os, or a pipeline in opt's syntax.")
  @Nullable String passes;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "A recipe, as `tune --export` writes it.")
  @Nullable Path recipe;

  record Predictions(Provenance provenance, List<PlatformForecast> platforms) implements Report {
    @Override
    public String text() {
      var table = new TextTable("platform", "baseline's time  over this", "predicted");
      platforms.forEach(row -> table.add(row.platform(), row.figure(), row.basis()));
      return table.toString();
    }

    @Override
    public Object json() {
      return this;
    }
  }

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    return new Predictions(
        Provenance.PREDICTED, PlatformForecast.all(workspace, chosen(workspace, job), job));
  }

  private Recipe chosen(Workspace workspace, Job job) {
    if (passes != null && recipe == null) {
      return new SideChoice.Passes(passes).variant(Comparison.Side.B, workspace, job).recipe();
    }
    if (recipe != null && passes == null) {
      return new SideChoice.RecipeFile(recipe).variant(Comparison.Side.B, workspace, job).recipe();
    }
    throw HotloopException.badInput("Give either --passes or --recipe.", "");
  }
}
