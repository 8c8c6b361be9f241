package dev.hotloop.tuning.features;

import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the features of optimised modules, in a native worker of its own. Thread-safe. */
public final class FeatureReader implements AutoCloseable {
  private final Toolchain toolchain;
  private final NativeWorker worker = new NativeWorker();

  public FeatureReader(Toolchain toolchain) {
    this.toolchain = toolchain;
  }

  /** The remarks are those that opt wrote while it made the bitcode. */
  public Features read(Path bitcode, @Nullable Path remarksYaml, Hotness hotness, Job job) {
    var request =
        new FeatureRequest(
            toolchain.libLlvm().toString(),
            bitcode.toString(),
            remarksYaml == null ? null : remarksYaml.toString(),
            hotness.shareBySymbol());
    return new Features(worker.call(request, job));
  }

  @Override
  public void close() {
    worker.close();
  }
}
