package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A nest at concrete sizes: how far each loop runs, and how its arrays lie in memory. */
public final class Geometry {
  /** Loops are sampled at this many points in all, at most. */
  private static final double SAMPLES = 3000;

  private final Nest nest;
  private final List<Long> sizes;
  private final double[][] extents;
  private final double[] runs;
  private final double[][] strides;

  public Geometry(Nest nest, List<Long> sizes) {
    this.nest = nest;
    this.sizes = sizes;
    int count = nest.statements().size();
    extents = new double[count][];
    runs = new double[count];
    for (int at = 0; at < count; at++) {
      List<Nest.Loop> loops = nest.statements().get(at).loops();
      extents[at] = new double[loops.size()];
      Arrays.fill(extents[at], 1);
      runs[at] = count(loops, 0, new double[loops.size()], extents[at]);
    }
    strides =
        IntStream.range(0, nest.arrays().size()).mapToObj(this::layOut).toArray(double[][]::new);
  }

  public Nest nest() {
    return nest;
  }

  public List<Long> sizes() {
    return sizes;
  }

  /** How often a statement runs, whatever the conditions around it. */
  public double runs(int statement) {
    return runs[statement];
  }

  /** The most values that a counter takes in one run of its loop. */
  public double extent(int statement, int counter) {
    return extents[statement][counter];
  }

  /** The part of its loops' box that a statement fills, as a half for a triangle. */
  double density(int statement) {
    return runs[statement]
        / Arrays.stream(extents[statement]).reduce(1, (left, right) -> left * right);
  }

  /** The bytes between neighbours in each dimension. */
  double[] strides(int array) {
    return strides[array];
  }

  /** The most values that a member of a band takes, skewing aside. */
  public double extent(Shape shape, int band, int member) {
    double most = 1;
    for (Map.Entry<Integer, List<Shape.Step>> entry : shape.steps().entrySet()) {
      for (Shape.Step step : entry.getValue()) {
        if (step instanceof Shape.Tiles tiles && tiles.band() == band) {
          most = Math.max(most, extent(entry.getKey(), tiles.rows().get(member)));
        }
      }
    }
    return most;
  }

  double extent(int statement, Affine row) {
    List<Integer> counters = row.counters();
    return counters.isEmpty()
        ? 1
        : extents[statement][counters.getLast()]
            * (double) Math.abs(row.factor(counters.getLast()));
  }

  private double count(List<Nest.Loop> loops, int depth, double[] counters, double[] widest) {
    if (depth == loops.size()) {
      return 1;
    }
    Nest.Loop loop = loops.get(depth);
    int sign = Long.signum(loop.step());
    counters[depth] = 0;
    double first =
        loop.starts().stream()
            .mapToDouble(start -> sign * value(start, counters))
            .max()
            .orElseThrow();
    double last =
        loop.limits().stream()
            .mapToDouble(limit -> value(limit, counters) / Math.abs(limit.factor(depth)))
            .min()
            .orElseThrow();
    double width = Math.floor(last - first) + 1;
    if (width <= 0) {
      return 0;
    }
    widest[depth] = Math.max(widest[depth], width);
    int samples =
        (int) Math.min(width, Math.max(2, Math.min(64, Math.pow(SAMPLES, 1.0 / loops.size()))));
    double sum = 0;
    for (int sample = 0; sample < samples; sample++) {
      counters[depth] = sign * (first + (sample + 0.5) * width / samples - 0.5);
      sum += count(loops, depth + 1, counters, widest);
    }
    return sum / samples * Math.ceil(width / Math.abs(loop.step()));
  }

  private double value(Affine affine, double[] counters) {
    return affine.evaluate(
        variable -> variable.counts() ? counters[variable.index()] : sizes.get(variable.index()));
  }

  private double[] layOut(int index) {
    Nest.Array array = nest.arrays().get(index);
    var bytes = new double[array.rank()];
    double stride = Math.max(1, array.bytes());
    for (int at = array.rank() - 1; at >= 0; at--) {
      bytes[at] = stride;
      if (at > 0) {
        stride *=
            Math.max(
                1,
                array.storage() == Nest.Storage.EXPANDED
                    ? reach(index, at)
                    : value(array.extents().get(at - 1), new double[0]));
      }
    }
    return bytes;
  }

  private double reach(int array, int dimension) {
    return IntStream.range(0, runs.length)
        .boxed()
        .flatMap(at ->
            nest.statements().get(at).accesses().stream()
                .filter(access -> access.array() == array)
                .map(access -> extent(at, access.subscripts().get(dimension))))
        .reduce(1.0, Math::max);
  }
}
