package dev.hotloop.divergence.gpu;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.BatchRace;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.Target;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.kernel.Kernel;
import dev.hotloop.divergence.run.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times a unit's launches on an NVIDIA GPU, and counts what their branches do there. */
public final class Gpu {
  private static final int ORIGINAL = 0;
  private static final int COUNTING = 1;
  private static final int FUSED = 2;
  private static final int RUNS_ALONE = 11;

  private final KernelCompiler compiler;
  private final Target machine;
  private final Unit unit;
  private final Job job;
  private final List<Path> versions = new ArrayList<>();

  public Gpu(KernelCompiler compiler, Target machine, Unit unit, @Nullable Unit fused, Job job) {
    this.compiler = compiler;
    this.machine = machine;
    this.unit = unit;
    this.job = job;
    versions.add(Ptx.of(compiler, unit, unit.irFile(), job));
    versions.add(Ptx.of(compiler, unit, Counters.addTo(compiler, unit, job), job));
    if (fused != null) {
      versions.add(Ptx.of(compiler, fused, fused.irFile(), job));
    }
  }

  /** The fused version is run only where it differs from the original in this kernel. */
  public GpuRun run(Kernel kernel, KernelLaunch launch, boolean fused) {
    job.progress("Running " + kernel.name() + " on the GPU");
    try (var driver = new Driver(compiler, machine, kernel, launch, versions, job)) {
      return run(driver, fused);
    }
  }

  private GpuRun run(Driver driver, boolean fused) {
    Map<Counters.Branch, GpuRun.Count> counts =
        Counters.read(unit, driver.variable(COUNTING, Counters.SYMBOL));
    List<Layout.Content> expected = driver.result(ORIGINAL);
    boolean repeatable = Layout.firstDifference(expected, driver.result(ORIGINAL)).isEmpty();
    String changed =
        fused && repeatable
            ? Layout.firstDifference(expected, driver.result(FUSED)).orElse("")
            : "";
    if (!fused || !changed.isEmpty()) {
      double median =
          driver.time(Collections.nCopies(RUNS_ALONE, ORIGINAL)).stream()
              .sorted()
              .toList()
              .get(RUNS_ALONE / 2);
      return new GpuRun(driver.device(), median, null, changed, repeatable, counts);
    }
    BatchRace.Result race =
        BatchRace.of(order ->
            driver.time(
                order.stream().map(side -> side == Comparison.Side.A ? ORIGINAL : FUSED).toList()));
    return new GpuRun(driver.device(), race.secondsA(), race, "", repeatable, counts);
  }
}
