package dev.hotloop.divergence.kernel;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.analysis.Threads;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.run.Grid;
import dev.hotloop.divergence.run.Profile;
import dev.hotloop.divergence.run.Simulator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One kernel with its launches, and its facts for each shape of block that it runs with. */
public final class Kernel {
  private final Unit unit;
  private final Body body;
  private final List<KernelLaunch> launches;
  private final Uniformity anyBlock;
  private final Map<Threads, Uniformity> shaped = new LinkedHashMap<>();

  Kernel(
      Unit unit, Spaces spaces, Body body, List<KernelLaunch> launches, Survey.Settings settings) {
    this.unit = unit;
    this.body = body;
    this.launches = launches;
    int width = settings.widthFor(unit);
    anyBlock = new Uniformity(unit, spaces, body, Threads.anyBlock(width), settings.rules());
    Stream<Threads> shapes = launches.stream().map(launch -> Grid.of(launch, width).threads());
    List<Integer> required = body.code().requiredBlock();
    if (launches.isEmpty() && !required.isEmpty()) {
      double count = required.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
      shapes =
          count >= 1 && count <= Threads.MOST
              ? Stream.of(Threads.of(width, required))
              : Stream.empty();
    }
    shapes
        .distinct()
        .forEach(shape ->
            shaped.put(
                shape,
                settings.rules() == Uniformity.Rules.BASIC
                    ? anyBlock
                    : new Uniformity(unit, spaces, body, shape, settings.rules())));
  }

  public Unit unit() {
    return unit;
  }

  public Body body() {
    return body;
  }

  public String name() {
    return body.name();
  }

  public List<KernelLaunch> launches() {
    return launches;
  }

  public int width() {
    return anyBlock.threads().width();
  }

  /** What holds whatever the shape of a block is. */
  public Uniformity anyBlock() {
    return anyBlock;
  }

  /** The facts on which its verdicts rest: a branch is uniform if it is so in all of them. */
  public List<Uniformity> facts() {
    return shaped.isEmpty() ? List.of(anyBlock) : shaped.values().stream().distinct().toList();
  }

  /** As in "256" or "16×16"; none if the verdicts hold for any. */
  public List<String> assumedBlocks() {
    return facts().stream()
        .map(Uniformity::threads)
        .filter(Threads::known)
        .map(Threads::label)
        .toList();
  }

  /** The kernel, then the functions that it may call. */
  public List<Body> bodies() {
    return anyBlock.bodies();
  }

  public boolean diverges(Body function, Instruction branch) {
    return facts().stream().anyMatch(facts -> facts.diverges(function, branch));
  }

  public Profile simulate(KernelLaunch launch, Simulator.Mode mode, Job job) {
    return Simulator.run(
        unit, requireNonNull(shaped.get(Grid.of(launch, width()).threads())), launch, mode, job);
  }
}
