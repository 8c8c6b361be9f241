package dev.hotloop.divergence.study;

import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.fuse.Decision;
import dev.hotloop.divergence.fuse.Fuser;
import dev.hotloop.divergence.gpu.GpuRun;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.run.Profile;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One unit, with all that was done to it.
 *
 * @param runs empty if nothing was simulated
 * @param fusion null unless branches were to be fused
 * @param onGpu for each of the runs; empty without a GPU
 */
record Examined(
    Survey survey, List<Survey.Run> runs, Fuser.@Nullable Outcome fusion, List<GpuRun> onGpu) {
  Unit unit() {
    return survey.unit();
  }

  /** The positions of a kernel's launches among the runs. */
  List<Integer> launchesOf(Kernel kernel) {
    return IntStream.range(0, runs.size())
        .filter(i -> runs.get(i).kernel().equals(kernel))
        .boxed()
        .toList();
  }

  List<Profile> profilesOf(Kernel kernel) {
    return launchesOf(kernel).stream().map(i -> runs.get(i).profile()).toList();
  }

  /** The original where nothing was fused. */
  Unit fused() {
    return fusion == null ? unit() : fusion.fused().survey().unit();
  }

  boolean isFused(Kernel kernel) {
    return fusion != null
        && fusion.decisions().stream()
            .anyMatch(each ->
                each.status() == Decision.Status.FUSED
                    && each.site().kernels().contains(kernel.name()));
  }
}
