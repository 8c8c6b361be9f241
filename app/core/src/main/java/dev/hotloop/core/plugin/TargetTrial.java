package dev.hotloop.core.plugin;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.text.Formats;
import java.util.Optional;

/**
 * Tries a target as a search would use it: reaches it, builds for it, and runs the program once.
 */
public final class TargetTrial {
  private TargetTrial() {}

  /**
   * Says what worked, in a sentence or two.
   *
   * @throws HotloopException at the first step that fails
   */
  public static String run(Workspace workspace, Job job) {
    Optional<Device> device = workspace.device();
    Measurer measurer = workspace.measurer();
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    String title = device.map(Device::title).orElse("this machine");
    if (device.isPresent() && device.get().target().access() == null) {
      if (!device.get().processor().isForeign()) {
        return "Built for " + title + ". Nothing can be run there.";
      }
      var _ = measurer.compare(baseline, baseline, baseline, TimingPlan.DEFAULT, job);
      return "Built for " + title + ", and ran under QEMU. Nothing can be timed there.";
    }
    job.progress("Running " + workspace.project().name() + " on " + title);
    try (Run run = measurer.run(Launch.of(baseline), job).requireCompleted()) {
      return "Ran on "
          + title
          + " in "
          + Formats.seconds(run.seconds())
          + (run.exitCode() == 0
              ? "."
              : ", and " + run.ending() + ". " + run.errorOutput().strip());
    }
  }
}
