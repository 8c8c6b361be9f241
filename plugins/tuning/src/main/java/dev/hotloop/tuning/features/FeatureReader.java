package dev.hotloop.tuning.features;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the features of optimised modules. Thread-safe. */
public final class FeatureReader implements AutoCloseable {
  public FeatureReader(Toolchain toolchain) {}

  public Features read(Path bitcode, @Nullable Path remarksYaml, Hotness hotness, Job job) {
    job.checkCancelled();
    return new Features(new float[] {(float) Math.log1p((double) bitcode.toFile().length())});
  }

  @Override
  public void close() {}
}
