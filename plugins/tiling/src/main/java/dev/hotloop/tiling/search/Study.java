package dev.hotloop.tiling.search;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.tiling.model.Geometry;
import dev.hotloop.tiling.model.Model;
import dev.hotloop.tiling.model.Prediction;
import dev.hotloop.tiling.model.Sizer;
import dev.hotloop.tiling.model.Tolerances;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.poly.Analysis;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A nest at its real sizes, with its legal orders: all that predictions need. */
public record Study(
    String path,
    Geometry geometry,
    Analysis.Orders orders,
    Machine machine,
    FileNests.Target target) {
  public Nest nest() {
    return geometry.nest();
  }

  public Plan asWritten() {
    return Plan.untiled(orders.written());
  }

  public Model model(Tolerances tolerances) {
    return new Model(geometry, machine, target, tolerances);
  }

  public Prediction predict(Plan plan) {
    return model(Tolerances.usual(machine)).predict(plan);
  }

  public Plan sized(Shape shape, Tolerances tolerances) {
    return new Sizer(model(tolerances)).size(shape);
  }

  /** Each shape at the usual tolerances, the most promising first. */
  List<Plan> ranked() {
    Map<Plan, Double> seconds = new LinkedHashMap<>();
    var seen = new HashSet<String>();
    Parallel.map(orders.others(), shape -> sized(shape, Tolerances.usual(machine)))
        .forEach(plan -> seconds.put(plan, predict(plan).seconds()));
    return seconds.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .filter(this::changes)
        .filter(plan ->
            seen.add(outline(plan) + plan.blocks().stream().filter(Plan.Block::isUsed).toList()))
        .toList();
  }

  double gain(Plan plan) {
    double before = predict(asWritten()).seconds();
    return before > 0 ? before / predict(plan).seconds() : 1;
  }

  /** Whether a plan runs anything in another order than the source does. */
  boolean changes(Plan plan) {
    return plan.blocks().stream().anyMatch(Plan.Block::isUsed)
        || !outline(plan).equals(outline(asWritten()));
  }

  private static String outline(Plan plan) {
    return outline(plan, List.copyOf(plan.shape().steps().keySet()), 0);
  }

  /** The loops that move, and the statements in them. */
  private static String outline(Plan plan, List<Integer> statements, int depth) {
    List<Dimension> first = plan.order(statements.getFirst());
    if (depth == first.size()) {
      return statements.toString();
    }
    if (first.get(depth) instanceof Dimension.Scan scan) {
      List<Affine> rows =
          statements.stream()
              .map(at -> ((Dimension.Scan) plan.order(at).get(depth)).row())
              .toList();
      boolean moves = rows.stream().anyMatch(row -> !row.counters().isEmpty());
      return moves
          ? rows + "/" + scan.stride() + "(" + outline(plan, statements, depth + 1) + ")"
          : outline(plan, statements, depth + 1);
    }
    return statements.stream()
        .collect(
            Collectors.groupingBy(
                at -> ((Dimension.Fixed) plan.order(at).get(depth)).value(),
                TreeMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(group -> outline(plan, group, depth + 1))
        .collect(Collectors.joining());
  }
}
