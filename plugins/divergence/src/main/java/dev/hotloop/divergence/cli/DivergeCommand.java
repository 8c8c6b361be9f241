package dev.hotloop.divergence.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.Diverger;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code hotloop diverge}. */
@CommandLine.Command(
    name = "diverge",
    footer = {"", "Examples:", "  hotloop diverge kernels.cu", "  hotloop diverge . --run --fuse"},
    description = {
      "Show which branches of GPU kernels can split a warp, and why.",
      "It reads CUDA, OpenCL C and GPU IR, and needs neither a toolkit nor a GPU."
    })
public final class DivergeCommand implements ProjectCommand {
  @CommandLine.Option(
      names = "--run",
      description = "Simulate each [[launch]], and rank the branches by the lanes that they waste.")
  boolean run;

  @CommandLine.Option(
      names = "--fuse",
      description =
          "Fuse the arms of divergent branches where that issues fewer warp instructions.")
  boolean fuse;

  @CommandLine.Option(
      names = "--gpu",
      description =
          "Also time the launches on an NVIDIA GPU, and count divergence there. With --target, on that machine's.")
  boolean gpu;

  @CommandLine.Option(
      names = "--warp",
      paramLabel = "LANES",
      description = "32 or 64 (default: the target's own).")
  @Nullable Integer warp;

  @CommandLine.Option(
      names = "--kernel",
      paramLabel = "NAME",
      description = "Look at this kernel only.")
  @Nullable String kernel;

  @CommandLine.Option(
      names = "--export",
      paramLabel = "DIR",
      description = "Write the IR and PTX there, as compiled and as fused.")
  @Nullable Path export;

  @CommandLine.Option(
      names = "--buffers",
      paramLabel = "DIR",
      description = "Write the buffers there, as the simulated launches leave them.")
  @Nullable Path buffers;

  @CommandLine.Option(names = "--all", description = "List the uniform branches too.")
  boolean all;

  @CommandLine.Option(
      names = "--basic",
      description = "Use only data, sync and temporal dependence, for comparison.")
  boolean basic;

  @CommandLine.Option(
      names = "--every-lane",
      description = "Simulate even uniform values in each lane, for comparison.")
  boolean everyLane;

  @Override
  public Report run(Workspace workspace, Job job) {
    // Only a GPU is of use on another machine, so naming one asks for that.
    Target withGpu = workspace.device().map(Device::target).orElse(gpu ? Target.LOCAL : null);
    if (warp != null && warp != 32 && warp != 64) {
      throw HotloopException.badInput("--warp is 32 or 64, not " + warp + ".", "");
    }
    var settings =
        new Survey.Settings(
            Objects.requireNonNullElse(warp, 0),
            basic ? Uniformity.Rules.BASIC : Uniformity.Rules.FULL);
    var request =
        new DivergeRequest(settings, kernel, run, fuse, withGpu, everyLane, export, buffers);
    return new DivergeReport(Diverger.study(workspace, request, job).result(), fuse, all);
  }

  @Override
  public boolean followsTarget() {
    return true;
  }
}
