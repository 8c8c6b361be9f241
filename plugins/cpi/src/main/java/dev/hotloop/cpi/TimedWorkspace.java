package dev.hotloop.cpi;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.CodeReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Difference;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.cpi.count.Counts;
import dev.hotloop.cpi.count.Stopwatch;
import dev.hotloop.cpi.sample.SampledRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A workspace that keeps the timings of one profile, whoever runs the program. For one thread. */
final class TimedWorkspace implements Workspace, Measurer {
  private final Workspace inner;
  private final long start = System.nanoTime();
  private final List<Double> runs = new ArrayList<>();
  private List<Double> sampledRuns = List.of();
  private List<Double> countedRuns = List.of();
  private final Stopwatch building = new Stopwatch();
  private Duration calibration = Duration.ZERO;

  /** The waiting for a quiet machine included. */
  private long runningNanos;

  TimedWorkspace(Workspace inner) {
    this.inner = inner;
  }

  @Override
  public Optional<Device> device() {
    return inner.device();
  }

  Build build(Variant variant, Job job) {
    return building.time(() -> builder().build(variant, job));
  }

  /** For whatever else compiles and links the program. */
  Stopwatch building() {
    return building;
  }

  SampledRun sampling(Supplier<SampledRun> step) {
    runs.clear();
    SampledRun sampled = step.get();
    sampledRuns = List.copyOf(runs);
    calibration = sampled.calibration();
    return sampled;
  }

  void calibrated(Duration took) {
    calibration = took;
  }

  Counts counting(Supplier<Counts> step) {
    runs.clear();
    Counts counts = step.get();
    countedRuns = List.copyOf(runs);
    return counts;
  }

  /** From its creation until now. */
  Timings timings() {
    long known = building.total().plus(calibration).toNanos() + runningNanos;
    return new Timings(
        building.total().toNanos() / 1e9,
        calibration.toNanos() / 1e9,
        sampledRuns.isEmpty() ? null : sampledRuns.getFirst(),
        sampledRuns.size(),
        countedRuns.isEmpty() ? null : countedRuns.stream().mapToDouble(Double::doubleValue).sum(),
        (System.nanoTime() - start - known) / 1e9);
  }

  @Override
  public Run run(Launch launch, Job job) {
    long start = System.nanoTime();
    Run run = inner.measurer().run(launch, job);
    runningNanos += System.nanoTime() - start;
    runs.add(run.seconds());
    return run;
  }

  @Override
  public Optional<Difference> difference(Run expected, Run actual, Job job) {
    return inner.measurer().difference(expected, actual, job);
  }

  @Override
  public Comparison compare(Build reference, Build a, Build b, TimingPlan plan, Job job) {
    return inner.measurer().compare(reference, a, b, plan, job);
  }

  @Override
  public Measurer measurer() {
    return this;
  }

  @Override
  public Project project() {
    return inner.project();
  }

  @Override
  public Toolchain toolchain() {
    return inner.toolchain();
  }

  @Override
  public Builder builder() {
    return inner.builder();
  }

  @Override
  public CodeReader codeReader() {
    return inner.codeReader();
  }

  @Override
  public Store store() {
    return inner.store();
  }

  @Override
  public Services services() {
    return inner.services();
  }

  @Override
  public void close() {
    inner.close();
  }
}
