package dev.hotloop.tuning.model;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Predicts a candidate's time from its features. Immutable and thread-safe. */
public final class Predictor {
  private final String platform;

  private Predictor(String platform) {
    this.platform = platform;
  }

  public static Predictor load(Toolchain toolchain, @Nullable String platform, Job job) {
    return new Predictor(platform == null ? Platforms.host(toolchain, job) : platform);
  }

  public String platform() {
    return platform;
  }

  public List<String> notes() {
    return List.of("There is no trained model; predictions are the static estimate.");
  }

  public Prediction predict(Features baseline, Features candidate) {
    return new Prediction(candidate.values()[0] - baseline.values()[0], 0.5);
  }

  public Predictor taught(List<Example> examples) {
    return this;
  }

  public List<Optimization> portfolio(Features baseline) {
    return List.of();
  }
}
