package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Variable;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Predicts a plan's misses from its reuse distances, and its time from those and its arithmetic.
 */
public final class Model {
  /** The part of the smaller of computing and waiting that the larger does not hide. */
  private static final double UNHIDDEN = 0.5;

  private final Geometry geometry;
  private final Machine machine;
  private final Tolerances tolerances;
  private final Arithmetic arithmetic;
  private final long[] capacities;
  private final Map<Walk.Rows, Map<SortedMap<Variable, Long>, double[]>> directions =
      new HashMap<>();

  public Model(Geometry geometry, Machine machine, FileNests.Target target, Tolerances tolerances) {
    this.geometry = geometry;
    this.machine = machine;
    this.tolerances = tolerances;
    arithmetic = new Arithmetic(geometry, target);
    capacities =
        IntStream.range(0, machine.caches().size())
            .mapToLong(level ->
                Capacity.lines(machine.caches().get(level), tolerances.caches().get(level)))
            .toArray();
  }

  public Geometry geometry() {
    return geometry;
  }

  Arithmetic arithmetic() {
    return arithmetic;
  }

  int usableRegisters() {
    return (int) Math.ceil(tolerances.registers() * arithmetic.target().vectorRegisters());
  }

  public Prediction predict(Plan plan) {
    return predict(plan, plan.shape().steps().keySet());
  }

  Prediction predict(Plan plan, Collection<Integer> statements) {
    List<BlockedKernel> kernels = plan.kernels(geometry.nest());
    var walks = new ArrayList<Walk>();
    double cycles = 0;
    int registers = 0;
    for (int statement : statements) {
      Walk walk = walk(plan, statement);
      double each = arithmetic.cycles(walk);
      for (BlockedKernel kernel : kernels) {
        if (kernel.kernel().statement() == statement) {
          double share = arithmetic.share(kernel);
          each = share * arithmetic.cycles(kernel) + (1 - share) * each;
          registers = Math.max(registers, arithmetic.registers(kernel.kernel(), kernel.block()));
          walk = walk(kernel);
        }
      }
      walks.add(walk);
      cycles += each * geometry.runs(statement);
    }
    var misses = new double[capacities.length];
    double waiting = count(walks, 0, footprint(walks, 0), 0, capacities.length, misses);
    double computing = cycles * machine.cycleNanos();
    double nanos = Math.max(computing, waiting) + UNHIDDEN * Math.min(computing, waiting);
    return new Prediction(Arrays.stream(misses).boxed().toList(), nanos / 1e9, registers);
  }

  Walk walk(Plan plan, int statement) {
    return new Walk(geometry, statement, plan.order(statement), null, directions);
  }

  private Walk walk(BlockedKernel kernel) {
    var order = new ArrayList<>(kernel.order());
    Stream.of(kernel.kernel().across(), kernel.kernel().along())
        .filter(counter -> counter != Kernel.NONE)
        .forEach(counter -> order.add(new Dimension.Scan(kernel.row(counter), 1, 0, true)));
    return new Walk(geometry, kernel.kernel().statement(), order, kernel, directions);
  }

  Footprint footprint(List<Walk> walks, int depth) {
    return new Footprint(geometry, walks, depth, machine.caches().getFirst().lineBytes());
  }

  /** The nearest level that holds a footprint; one past the last for memory. */
  int level(Footprint footprint) {
    int level = capacities.length;
    while (level > 0
        && footprint.pressure(machine.caches().get(level - 1)) <= capacities[level - 1]) {
      level--;
    }
    return level;
  }

  /**
   * Adds the misses of the levels from {@code nearest} up to but without {@code settled}, and
   * returns their nanoseconds. A level that holds one iteration of a loop catches all the reuse
   * that the loop carries, and so misses once for each line of the whole loop.
   */
  private double count(
      List<Walk> walks, int depth, Footprint whole, int nearest, int settled, double[] misses) {
    if (walks.stream().allMatch(walk -> walk.length() <= depth)) {
      return charge(whole, nearest, settled, misses);
    }
    Collection<List<Walk>> groups =
        walks.stream()
            .collect(
                Collectors.groupingBy(
                    walk -> place(walk, depth), TreeMap::new, Collectors.toList()))
            .values();
    if (groups.size() == 1 && walks.stream().allMatch(walk -> walk.direction(depth) == null)) {
      return count(walks, depth + 1, whole, nearest, settled, misses);
    }
    Footprint distance = groups.size() == 1 ? footprint(walks, depth + 1) : whole;
    int holder = Math.clamp(level(distance), nearest, settled);
    double nanos = charge(whole, holder, settled, misses);
    if (holder > nearest) {
      for (List<Walk> group : groups) {
        nanos +=
            count(
                group,
                depth + 1,
                groups.size() == 1 ? distance : footprint(group, depth + 1),
                nearest,
                holder,
                misses);
      }
    }
    return nanos;
  }

  static int place(Walk walk, int depth) {
    return walk.dimension(depth) instanceof Dimension.Fixed fixed ? fixed.value() : 0;
  }

  private double charge(Footprint footprint, int from, int to, double[] misses) {
    double nanos = 0;
    for (int level = from; level < to; level++) {
      Machine.Cache cache = machine.caches().get(level);
      for (Footprint.Patch patch : footprint.patches()) {
        double lines = patch.entries() * patch.lines(cache.lineBytes());
        misses[level] += lines;
        nanos += lines * cache.missNanos() + patch.entries() * patch.rows() * cache.jumpNanos();
      }
    }
    return nanos;
  }
}
