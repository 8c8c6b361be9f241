package dev.hotloop.tuning.train.collect;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Batch;
import dev.hotloop.core.measure.Batches;
import dev.hotloop.core.measure.DeviceMeasurer;
import dev.hotloop.core.measure.LocalMeasurer;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.measure.Referee;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/**
 * Labels programs by timing them.
 *
 * @param device null for this machine
 */
public record MeasuredBench(String platform, Toolchain toolchain, @Nullable Device device)
    implements Bench {
  private static final int PASSES = 3;

  /** The corpus's programs take a few milliseconds on a server. */
  private static final double SLOW_BASELINE_SECONDS = 0.2;

  @Override
  public List<String> flags(List<String> own) {
    return device == null ? own : device.flags(own);
  }

  @Override
  public Times time(Project project, Build baseline, List<Path> executables, Job job) {
    Measurer measurer =
        device == null
            ? new LocalMeasurer(project, toolchain)
            : new DeviceMeasurer(project, device);
    return measurer
        .batches()
        .map(batches -> onCluster(batches, baseline, executables, job))
        .orElseGet(() -> BatchTimer.time(project, measurer, baseline, executables, job));
  }

  /** One batch at a time, so that no more nodes are taken than the target allows. */
  private static synchronized Times onCluster(
      Batches batches, Build baseline, List<Path> executables, Job job) {
    Map<String, Path> named =
        executables.stream().collect(Collectors.toMap(Path::toString, path -> path));
    try (Batch batch =
        batches.prepare(
            new Batches.Order(
                "training", baseline, named, PASSES, BatchTimer.LIMIT, SLOW_BASELINE_SECONDS),
            job)) {
      Batch.Results results = batch.await(() -> true, job);
      return new Times(
          results.baselineSeconds(),
          executables.stream()
              .map(path -> typical(results.runs().getOrDefault(path.toString(), List.of())))
              .toList());
    }
  }

  /** A failure, or else the median, as the baseline's time is. */
  private static Label typical(List<Referee.Outcome> runs) {
    if (runs.isEmpty()) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED, "Some of its jobs did not run.", "", "");
    }
    List<Label> sorted =
        runs.stream().map(Label::of).sorted(Comparator.comparingDouble(Label::seconds)).toList();
    return sorted.getFirst().failure().isEmpty()
        ? sorted.get(sorted.size() / 2)
        : sorted.getFirst();
  }
}
