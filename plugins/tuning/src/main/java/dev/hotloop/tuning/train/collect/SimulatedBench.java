package dev.hotloop.tuning.train.collect;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.train.simulate.SimulatedCore;
import dev.hotloop.tuning.train.simulate.Simulator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javafx.scene.control.Label;

/** Labels programs by simulating a core. */
public final class SimulatedBench implements Bench {
  private static final Duration BASELINE_LIMIT = Duration.ofMinutes(2);

  /** An emulation is stopped at this multiple of the baseline's. */
  private static final int LIMIT = 8;

  private final SimulatedCore core;
  private final Simulator simulator;
  private final Map<String, Simulator.Outcome> baselines = new ConcurrentHashMap<>();

  public SimulatedBench(SimulatedCore core, Project any, Toolchain toolchain, Job job) {
    this.core = core;
    simulator = new Simulator(core, any, toolchain, job);
  }

  @Override
  public String platform() {
    return core.cpu();
  }

  @Override
  public List<String> flags(List<String> own) {
    return core.processor().adapt(own, core.processor().isForeign());
  }

  @Override
  public Times time(Project project, Build baseline, List<Path> executables, Job job) {
    try (Scratch scratch = Scratch.in(project.stateDirectory())) {
      Simulator.Outcome reference = baselines.get(baseline.key());
      if (reference == null) {
        reference = simulator.run(baseline.executable(), scratch.directory(), BASELINE_LIMIT, job);
        baselines.put(baseline.key(), reference);
      }
      ProcessResult expected =
          reference
              .emulation()
              .orFail(HotloopException.Kind.PROGRAM_FAILED, "It fails under QEMU.", "");
      Duration limit = expected.elapsed().multipliedBy(LIMIT).plusSeconds(1);
      return new Times(
          reference.seconds(),
          executables.stream()
              .map(executable ->
                  judge(expected, simulator.run(executable, scratch.directory(), limit, job)))
              .toList());
    }
  }

  private static Label judge(ProcessResult expected, Simulator.Outcome run) {
    ProcessResult actual = run.emulation();
    if (!actual.succeeded()) {
      return new Label(0, actual.timedOut() ? "stopped" : "crashed");
    }
    return actual.stdout().equals(expected.stdout())
        ? new Label(run.seconds(), "")
        : new Label(0, "wrong");
  }
}
