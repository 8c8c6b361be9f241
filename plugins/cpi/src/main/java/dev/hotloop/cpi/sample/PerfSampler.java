package dev.hotloop.cpi.sample;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.toolchain.NativeProgram;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Samples a build through the kernel's perf events: cycles where they are counted, else a timer.
 */
public final class PerfSampler {
  // Primes, so that sampling does not keep step with the kernel's tick.
  private static final int USUAL_RATE = 1999;
  private static final int FAST_RATE = 9973;

  // A short run may end before the first of the rare deep stacks, and its file is small anyway.
  private static final int USUAL_STACK = 2048;
  private static final int SHORT_RUN_STACK = 8192;
  private static final double SLOWDOWN = 1.5;

  /** In a shorter run, too few of the kernel's ticks fall to divide user from system time. */
  private static final long ENOUGH_TICKS_NANOS = 50_000_000;

  private final Workspace workspace;
  private final Build build;
  private final Job job;
  private final Binaries binaries;
  private final Recorder recorder;
  private final Calibration calibration;
  private final List<Recorder.Result> results = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long calibrationNanos;

  private PerfSampler(
      Workspace workspace, Build build, List<String> recorderFlags, Scratch scratch, Job job) {
    this.workspace = workspace;
    this.build = build;
    this.job = job;
    long start = System.nanoTime();
    binaries = new Binaries(scratch);
    if (workspace.device().isPresent() && workspace.device().get().target().access() == null) {
      throw workspace.device().get().cannotRun();
    }
    recorder =
        new Recorder(
            workspace.helper(new NativeProgram(Recorder.class, "recorder", recorderFlags), job),
            scratch,
            binaries,
            workspace.device());
    calibration = new Calibration(recorder, new AddChain(workspace, job), job);
    calibrationNanos = System.nanoTime() - start;
  }

  public static SampledRun sample(Workspace workspace, Build build, SamplingPlan plan, Job job) {
    return sample(workspace, build, plan, List.of(), job);
  }

  /** The flags let a test compile the recorder against a stand-in for the kernel. */
  static SampledRun sample(
      Workspace workspace, Build build, SamplingPlan plan, List<String> recorderFlags, Job job) {
    try (Scratch scratch = Scratch.in(workspace.project().stateDirectory())) {
      job.progress("Calibrating the clock");
      return new PerfSampler(workspace, build, recorderFlags, scratch, job).sample(plan);
    }
  }

  private SampledRun sample(SamplingPlan plan) {
    long start = System.nanoTime();
    Recorder.Setting usual = calibration.choose(USUAL_RATE, USUAL_STACK);
    calibrationNanos += System.nanoTime() - start;
    job.progress("Sampling " + build.variant().name());
    Run first = run(usual).requireCompleted();
    try {
      results.add(recorder.read(build.executable(), job));
      Recorder.Setting last = repeat(first, usual, plan);
      calibrating(() -> calibration.measure(last));
      return new SampledRun(combine(last), first, Duration.ofNanos(calibrationNanos));
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
  }

  /** Samples a short program again and again, and returns the setting of the results. */
  private Recorder.Setting repeat(Run first, Recorder.Setting usual, SamplingPlan plan) {
    // The first run has used its part of the budget, and the last must end within it.
    long deadline = System.nanoTime() + plan.budget().toNanos() - (long) (2e9 * first.seconds());
    long samples = results.getFirst().recording().inUserCode().samples();
    boolean tiny = first.cpuSeconds() * USUAL_RATE * plan.mostRuns() < 4 * plan.enoughSamples();
    var again =
        new Recorder.Setting(usual.counters(), tiny ? FAST_RATE : USUAL_RATE, SHORT_RUN_STACK);
    Recorder.Setting current = usual;
    while (samples < plan.enoughSamples()
        && results.size() < plan.mostRuns()
        && System.nanoTime() - deadline < 0) {
      job.progress(
          "Repeating the short run for more samples", (double) samples / plan.enoughSamples());
      try (Run run = run(again)) {
        if (!run.completed() || run.exitCode() != first.exitCode()) {
          notes.add(
              "Run again for more samples, the program "
                  + run.ending()
                  + ", unlike the first time. That run is left out.");
          break;
        }
      }
      Recorder.Result result = recorder.read(build.executable(), job);
      if (current.rate() != again.rate()) {
        results.clear();
        samples = 0;
        calibrating(() -> calibration.restart(again));
      }
      current = again;
      results.add(result);
      samples += result.recording().inUserCode().samples();
    }
    return current;
  }

  private void calibrating(Runnable step) {
    long start = System.nanoTime();
    step.run();
    calibrationNanos += System.nanoTime() - start;
  }

  /** The run as the program's own, so that a crash shows a command that the user can repeat. */
  private Run run(Recorder.Setting setting) {
    List<String> wrapper = recorder.wrapper(setting);
    Run run =
        workspace.measurer().run(new Launch(build.executable(), wrapper, Map.of(), SLOWDOWN), job);
    List<String> words = run.command().arguments();
    Command command =
        Command.of(words.subList(wrapper.size(), words.size())).limitedTo(run.command().timeout());
    return new Run(
        command,
        run.exitCode(),
        run.signal(),
        run.timedOut(),
        run.seconds(),
        run.cpuSeconds(),
        run.directory());
  }

  private Samples combine(Recorder.Setting setting) {
    double clockHz = calibration.clockHz();
    double perNanosecond = setting.counters() ? clockHz / 1e9 : 1;
    var sums = new SampleSums();
    results.forEach(result -> sums.add(result.recording(), result.running()::get));
    if (results.size() > 1) {
      notes.add(
          "The program is short, so " + results.size() + " runs were sampled. Costs are per run.");
    }
    // The kernel reports a loss only with the next record that finds room.
    if (results.stream().anyMatch(result -> result.recording().wholeRuns() == 0)) {
      notes.add(
          "The end of a run was not recorded, so cycles and CPI may read low. Profile again on a quieter machine.");
    }
    if (!results.getFirst().kernelSampled()) {
      double kernel =
          results.stream().mapToDouble(result -> unsampledNanos(result, perNanosecond)).sum();
      sums.addKernel(kernel * perNanosecond);
      if (kernel
          > 0.05
              * results.stream()
                  .mapToLong(result -> result.userNanos() + result.systemNanos())
                  .sum()) {
        notes.add(
            "The kernel's share is estimated from the run's system time, and has no callers. To sample it: sudo sysctl kernel.perf_event_paranoid=1");
      }
    }
    notes.addAll(calibration.notes(setting));
    return sums.perRun(
        results.size(),
        setting.counters() ? Provenance.MEASURED : Provenance.ESTIMATED,
        clockHz,
        new SiteNames(workspace, binaries, job),
        notes);
  }

  private static double unsampledNanos(Recorder.Result result, double perNanosecond) {
    long all = result.userNanos() + result.systemNanos();
    return all >= ENOUGH_TICKS_NANOS
        ? result.systemNanos()
        : all - result.recording().total().weight() / perNanosecond;
  }
}
