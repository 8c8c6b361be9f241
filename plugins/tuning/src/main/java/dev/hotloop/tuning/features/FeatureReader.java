package dev.hotloop.tuning.features;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.code.worker.NativeWorker;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Reads the features of optimised modules, in a native worker of its own. Thread-safe. */
public final class FeatureReader implements AutoCloseable {
  private static final String SMALL_LOOP =
      """
      define void @main(ptr %data) {
      entry:
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
        %at = getelementptr i64, ptr %data, i64 %i
        store i64 %i, ptr %at
        %next = add i64 %i, 1
        %done = icmp eq i64 %next, 100
        br i1 %done, label %end, label %loop
      end:
        ret void
      }
      """;

  private final Toolchain toolchain;
  private final NativeWorker worker = new NativeWorker();

  public FeatureReader(Toolchain toolchain) {
    this.toolchain = toolchain;
  }

  /** Starts the worker in the background, since its first reading takes most of a second. */
  public void warmUp(Job job) {
    Thread.ofVirtual()
        .start(() -> {
          try (var _ = MachineLock.working(job);
              var scratch = Scratch.in(Installation.cacheDirectory())) {
            read(
                Files.writeString(scratch.resolve("loop.ll"), SMALL_LOOP),
                null,
                Hotness.UNKNOWN,
                job);
          } catch (IOException | HotloopException | CancellationException e) {
            // The first real reading starts the worker, and reports what is wrong with it.
          }
        });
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
