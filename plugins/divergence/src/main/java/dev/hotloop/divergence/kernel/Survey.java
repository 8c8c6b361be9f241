package dev.hotloop.divergence.kernel;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.run.Profile;
import dev.hotloop.divergence.run.Simulator;
import java.util.List;
import java.util.Map;

/** The analysed kernels of one unit. */
public final class Survey {
  /**
   * How to analyse.
   *
   * @param width the lanes of a warp; 0 for the target's own
   */
  public record Settings(int width, Uniformity.Rules rules) {
    public static final Settings DEFAULT = new Settings(0, Uniformity.Rules.FULL);

    int widthFor(Unit unit) {
      return width != 0 ? width : unit.warpWidth();
    }
  }

  /** A launch that was simulated. */
  public record Run(Kernel kernel, KernelLaunch launch, Profile profile) {}

  private final Unit unit;
  private final Map<String, List<KernelLaunch>> launches;
  private final Settings settings;
  private final Spaces spaces;
  private final List<Kernel> kernels;

  /** The kernels are those whose symbols are keys of the map. */
  public Survey(Unit unit, Map<String, List<KernelLaunch>> launches, Settings settings) {
    this.unit = unit;
    this.launches = launches;
    this.settings = settings;
    spaces = new Spaces(unit);
    kernels =
        unit.kernels().stream()
            .filter(body -> launches.containsKey(body.code().symbol()))
            .map(body ->
                new Kernel(
                    unit,
                    spaces,
                    body,
                    launches.getOrDefault(body.code().symbol(), List.of()),
                    settings))
            .toList();
  }

  /** The same kernels and launches, in code that has changed. */
  public Survey of(Unit changed) {
    return new Survey(changed, launches, settings);
  }

  public Unit unit() {
    return unit;
  }

  public Spaces spaces() {
    return spaces;
  }

  public List<Kernel> kernels() {
    return kernels;
  }

  public List<Run> simulate(Simulator.Mode mode, Job job) {
    return kernels.stream()
        .flatMap(kernel ->
            kernel.launches().stream()
                .map(launch -> new Run(kernel, launch, kernel.simulate(launch, mode, job))))
        .toList();
  }
}
