package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.model.Predictor;
import java.util.List;

/**
 * Predicts the speed-up of lists that the user writes. It runs nothing of the program. Thread-safe.
 */
public final class Forecaster implements AutoCloseable {

  private final Kiln kiln;
  private final Guide guide;
  private final Job work;

  private Forecaster(Kiln kiln, Guide guide, Job work) {

    this.kiln = kiln;
    this.guide = guide;
    this.work = work;
  }

  /** Takes the files' shares of the time from the last search, where that had a profile. */
  public static Forecaster open(Workspace workspace, Job job) {
    Predictor predictor = Predictor.load(workspace, null, job);
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    Job work = Job.silent();
    var kiln = new Kiln(Tuner.workshop(workspace, baseline), work);
    String setting = Setting.of(workspace, baseline, predictor.platform());
    Aim aim =
        Aim.recalled(workspace.store(), setting)
            .orElseGet(() -> Aim.withoutRunning(kiln.workshop()));
    var reader = new FeatureReader(workspace.toolchain());
    return new Forecaster(
        kiln, new Guide(workspace, predictor, reader, kiln, aim, setting, work), work);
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
