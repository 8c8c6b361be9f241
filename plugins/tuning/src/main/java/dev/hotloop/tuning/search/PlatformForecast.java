package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.model.ModelShelf;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.model.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one platform's model predicts for a recipe, from the code that is generated for that
 * platform.
 *
 * @param labels whether the model has learned measured or simulated times
 * @param forecast null if the project cannot be built for it, and then {@code problem} says why
 */
public record PlatformForecast(
    String platform, Provenance labels, @Nullable Forecast forecast, String problem) {

  /** For the workspace's own platform, then every other that has a model. Nothing is run. */
  public static List<PlatformForecast> all(Workspace workspace, Recipe recipe, Job job) {
    String own = Platforms.of(workspace, job);
    var rows = new ArrayList<PlatformForecast>();
    Aim aim;
    try (Forecaster forecaster = Forecaster.open(workspace, job)) {
      rows.add(predict(forecaster, recipe, job));
      aim = forecaster.aim();
    }
    Project project = workspace.device().map(Device::original).orElse(workspace.project());
    for (String platform : ModelShelf.users().platforms()) {
      Optional<Target> target =
          platform.equals(own)
              ? Optional.empty()
              : Platforms.target(platform, workspace.toolchain(), job);
      if (target.isPresent()) {
        job.progress("Predicting for " + platform);
        try (Workspace other =
                Workspaces.open(
                    project, target.get(), workspace.toolchain(), workspace.services(), job);
            Forecaster forecaster = Forecaster.open(other, Optional.of(aim), job)) {
          rows.add(predict(forecaster, recipe, job));
        } catch (HotloopException e) {
          rows.add(
              new PlatformForecast(
                  platform,
                  ModelShelf.users()
                      .choose(platform, _ -> {})
                      .map(ModelShelf.Choice::labels)
                      .orElse(Provenance.MEASURED),
                  null,
                  Trials.cause(e)));
        }
      }
    }
    return List.copyOf(rows);
  }

  private static PlatformForecast predict(Forecaster forecaster, Recipe recipe, Job job) {
    Predictor predictor = forecaster.predictor();
    String standIn =
        forecaster.isTaught() ? "from this project's trials" : "from other processors' times";
    return new PlatformForecast(
        predictor.platform(),
        predictor.labels(),
        forecaster.forecast(recipe, job),
        predictor.knowsItsPlatform() ? "" : standIn);
  }

  /** The baseline's time over the recipe's, with its interval. */
  public String figure() {
    return forecast == null ? Formats.UNKNOWN : forecast.interval().describe(forecast.speedup());
  }

  public String basis() {
    return !problem.isEmpty() ? problem : "from " + labels.label() + " times";
  }
}
