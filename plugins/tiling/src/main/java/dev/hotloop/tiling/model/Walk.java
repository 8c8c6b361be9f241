package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Variable;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.plan.Directions;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement's way through its iterations under a plan. A depth is an index into its order. */
final class Walk {
  private final Geometry geometry;
  private final int index;
  private final List<Dimension> order;
  private final @Nullable BlockedKernel kernel;
  private final double[] @Nullable [] directions;
  private final double[] trips;
  private final double[][] spans;

  /** What {@link Directions} gave for these rows before; tile sizes do not change it. */
  record Rows(int depth, List<Affine> rows) {}

  Walk(
      Geometry geometry,
      int index,
      List<Dimension> order,
      @Nullable BlockedKernel kernel,
      Map<Rows, Map<SortedMap<Variable, Long>, double[]>> known) {
    this.geometry = geometry;
    this.index = index;
    this.order = order;
    this.kernel = kernel;
    int depth = statement().depth();
    List<Affine> rows =
        order.stream()
            .flatMap(each -> each instanceof Scan scan ? Stream.of(scan.row()) : Stream.empty())
            .distinct()
            .toList();
    Map<SortedMap<Variable, Long>, double[]> moves =
        known.computeIfAbsent(new Rows(depth, rows), _ -> Directions.of(rows, depth));
    directions = new double[order.size()][];
    trips = new double[order.size()];
    spans = new double[order.size() + 1][];
    var ranges = new IdentityHashMap<double[], Double>();
    moves.forEach(
        (terms, direction) -> ranges.put(direction, geometry.extent(index, new Affine(terms, 0))));
    spans[0] = spans(ranges);
    for (int at = 0; at < order.size(); at++) {
      trips[at] = 1;
      if (order.get(at) instanceof Scan scan && moves.containsKey(scan.row().terms())) {
        double[] direction = moves.get(scan.row().terms());
        double range = Objects.requireNonNull(ranges.get(direction));
        directions[at] = direction;
        trips[at] = Math.max(1, range / scan.stride());
        ranges.put(direction, Math.min(range, scan.stride()));
      }
      spans[at + 1] = trips[at] > 1 ? spans(ranges) : spans[at];
    }
  }

  private double[] spans(Map<double[], Double> ranges) {
    var widths = new double[statement().depth()];
    for (int counter = 0; counter < widths.length; counter++) {
      double width = 1;
      for (Map.Entry<double[], Double> range : ranges.entrySet()) {
        width += Math.abs(range.getKey()[counter]) * (range.getValue() - 1);
      }
      widths[counter] = Math.min(width, geometry.extent(index, counter));
    }
    return widths;
  }

  int index() {
    return index;
  }

  Nest.Statement statement() {
    return geometry.nest().statements().get(index);
  }

  int length() {
    return order.size();
  }

  Dimension dimension(int depth) {
    return depth < order.size() ? order.get(depth) : new Dimension.Fixed(0);
  }

  /** Null where the statement does not move with this dimension. */
  double @Nullable [] direction(int depth) {
    return depth < order.size() && trips[depth] > 1 ? directions[depth] : null;
  }

  /** How many values each counter takes while the dimensions before a depth stand. */
  double[] spans(int depth) {
    return spans[Math.min(depth, order.size())];
  }

  double trips(int depth) {
    return trips[depth];
  }

  /** How often the code at a depth is entered. */
  double entries(int depth) {
    double entries = geometry.density(index);
    for (int at = 0; at < Math.min(depth, order.size()); at++) {
      entries *= trips[at];
    }
    return entries;
  }

  /** Whether the code at a depth reads an access from its copy. */
  boolean readsCopy(int access, int depth) {
    return kernel != null
        && ((kernel.panels().contains(access) && depth > kernel.laneDepth() + 1)
            || (kernel.slabs().contains(access) && depth > kernel.laneDepth()));
  }
}
