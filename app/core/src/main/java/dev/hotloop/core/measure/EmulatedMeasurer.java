package dev.hotloop.core.measure;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.remote.Processor;
import dev.hotloop.core.toolchain.Toolchain;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Checks the output of a foreign target's programs under QEMU. An emulator's time says nothing, so
 * none is given.
 */
public final class EmulatedMeasurer implements Measurer {
  private static final double SLOWDOWN = 30;

  private final Project project;
  private final Device device;
  private final Toolchain toolchain;
  private final LocalMeasurer local;

  public EmulatedMeasurer(Project project, Device device, Toolchain toolchain) {
    this.project = project;
    this.device = device;
    this.toolchain = toolchain;
    local = new LocalMeasurer(project, toolchain);
  }

  /** Its callers want a time. */
  @Override
  public Run run(Launch launch, Job job) {
    throw device.cannotRun();
  }

  @Override
  public Optional<Difference> difference(Run expected, Run actual, Job job) {
    return local.difference(expected, actual, job);
  }

  @Override
  public Comparison compare(Build reference, Build a, Build b, TimingPlan plan, Job job) {
    Processor processor = device.processor();
    if (!processor.isForeign()) {
      throw device.cannotRun();
    }
    String name = "qemu-" + processor.architecture();
    List<String> wrapper =
        processor
            .emulator(toolchain)
            .with("-0", "./" + reference.executable().getFileName())
            .arguments();
    Function<Build, Run> emulate =
        build -> local.run(new Launch(build.executable(), wrapper, Map.of(), SLOWDOWN), job);
    job.progress("Running " + reference.variant().name() + " under " + name + " for its output");
    Instant start = Instant.now();
    try (Run expected = emulate.apply(reference).requireCompleted()) {
      job.progress(CheckedComparison.REPEATING);
      return new CheckedComparison(emulate, new OutputChecker(project), reference, expected, job)
          .untimed(a, b, new UncheckedFiles(project, start)::note)
          .noting(
              "Built for "
                  + device.title()
                  + " and run under "
                  + name
                  + ", whose times say nothing of that processor.");
    }
  }
}
