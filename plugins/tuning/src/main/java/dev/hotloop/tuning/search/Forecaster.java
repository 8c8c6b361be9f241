package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.model.Prediction;
import dev.hotloop.tuning.model.Predictor;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/**
 * Predicts the speed-up of lists that the user writes. It runs nothing of the program. Thread-safe.
 */
public final class Forecaster implements AutoCloseable {

  private final Kiln kiln;
  private final Guide guide;
  private final Aim aim;
  private final Job work;

  private Forecaster(Kiln kiln, Guide guide, Aim aim, Job work) {
    this.aim = aim;

    this.kiln = kiln;
    this.guide = guide;
    this.work = work;
  }

  /** Takes the files' shares of the time from the last search, where that had a profile. */
  public static Forecaster open(Workspace workspace, Job job) {
    return open(workspace, Optional.empty(), job);
  }

  /** With the shares of another platform's, so that the two can be compared. */
  static Forecaster open(Workspace workspace, Optional<Aim> borrowed, Job job) {
    Predictor predictor = Predictor.load(workspace, null, job);
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    Job work = Job.silent();
    var kiln = new Kiln(Tuner.workshop(workspace, baseline), Optional.empty(), work);
    String setting = Setting.of(workspace, baseline, predictor.platform());
    Aim aim =
        borrowed
            .or(() -> Aim.recalled(workspace.store(), setting))
            .orElseGet(() -> Aim.withoutRunning(kiln.workshop()));
    var reader = new FeatureReader(workspace.toolchain());
    return new Forecaster(
        kiln, new Guide(workspace, predictor, reader, kiln, aim, setting, work), aim, work);
  }

  Aim aim() {
    return aim;
  }

  Predictor predictor() {
    return guide.trained();
  }

  /** Whether this project's own trials have corrected the predictor. */
  boolean isTaught() {
    return guide.isTaught();
  }

  /** Of the whole recipe. */
  synchronized Forecast forecast(Recipe recipe, Job job) {
    var byFile = new HashMap<String, Prediction>();
    try (var _ = job.onCancel(work::cancel)) {
      for (String file : files()) {
        Optimization list = recipe.files().getOrDefault(file, recipe.defaults());
        if (!list.equals(Optimization.AS_CONFIGURED)
            && (recipe.files().containsKey(file)
                || aim.files().stream().anyMatch(hot -> hot.file().equals(file)))) {
          byFile.put(file, guide.predict(file, guide.features(new Candidate(file, list))));
        }
      }
    }
    return guide.forecast(byFile);
  }

  /** As a recipe names them. */
  public List<String> files() {
    return kiln.workshop().files();
  }

  /**
   * With all that the project's searches have measured until now.
   *
   * @throws HotloopException if the passes fail
   */
  public synchronized Forecast forecast(String file, Optimization optimization, Job job) {
    job.checkCancelled();
    kiln.trim(Kiln.MOST_BYTES);
    guide.reload();
    return guide.forecast(file, guide.features(new Candidate(file, optimization)));
  }

  @Override
  public void close() {
    work.cancel();
    guide.close();
    kiln.close();
  }
}
