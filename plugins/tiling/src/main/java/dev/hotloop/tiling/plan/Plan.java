package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.hipparchus.util.ArithmeticUtils;

/**
 * A shape with all its sizes.
 *
 * @param tilings one for each band
 * @param blocks one for each kernel
 * @param threads whether OpenMP shares out a parallel loop over tiles
 */
public record Plan(Shape shape, List<Tiling> tilings, List<Block> blocks, boolean threads)
    implements Serializable {
  /** The size of a loop that is not tiled. */
  public static final int WHOLE = 0;

  /** A size for each member of a band, at two levels. */
  public record Tiling(List<Integer> outer, List<Integer> inner) implements Serializable {
    public static Tiling of(List<Integer> inner) {
      return new Tiling(Collections.nCopies(inner.size(), WHOLE), inner);
    }
  }

  /**
   * A kernel's registers.
   *
   * @param width the lanes in one vector
   * @param copies whether operands that lie in order are copied too
   */
  public record Block(int rows, int lanes, int width, boolean copies) implements Serializable {
    public static final Block UNUSED = new Block(1, 1, 1, false);

    public Block widened(int vectors) {
      return new Block(rows, Math.max(width, lanes + vectors * width), width, copies);
    }

    public Block switched() {
      return new Block(rows, lanes, width, !copies);
    }

    public boolean isUsed() {
      return rows * lanes > 1;
    }
  }

  public static Plan untiled(Shape shape) {
    return new Plan(
        shape,
        shape.bands().stream()
            .map(band -> Tiling.of(Collections.nCopies(band.members().size(), WHOLE)))
            .toList(),
        Collections.nCopies(shape.kernels().size(), Block.UNUSED),
        false);
  }

  public Plan withTiling(int band, Tiling tiling) {
    return new Plan(shape, replaced(tilings, band, tiling), blocks, threads).aligned();
  }

  /** Sets the inner size of one member. */
  public Plan withSize(int band, int member, int size) {
    Tiling tiling = tilings.get(band);
    return withTiling(band, new Tiling(tiling.outer(), replaced(tiling.inner(), member, size)));
  }

  public Plan withOuterSize(int band, int member, int size) {
    Tiling tiling = tilings.get(band);
    return withTiling(band, new Tiling(replaced(tiling.outer(), member, size), tiling.inner()));
  }

  public Plan withBlock(int kernel, Block block) {
    return new Plan(shape, tilings, replaced(blocks, kernel, block), threads).aligned();
  }

  public Plan withThreads() {
    return new Plan(shape, tilings, blocks, true);
  }

  /** No block straddles two tiles, and no tile two outer ones. */
  private Plan aligned() {
    var aligned = new ArrayList<Tiling>();
    for (int band = 0; band < tilings.size(); band++) {
      var inner = new ArrayList<Integer>();
      var outer = new ArrayList<Integer>();
      for (int member = 0; member < tilings.get(band).inner().size(); member++) {
        int size = nearestMultiple(tilings.get(band).inner().get(member), grain(band, member));
        int around =
            size == WHOLE ? WHOLE : nearestMultiple(tilings.get(band).outer().get(member), size);
        inner.add(size);
        outer.add(around == size ? WHOLE : around);
      }
      aligned.add(new Tiling(List.copyOf(outer), List.copyOf(inner)));
    }
    return new Plan(shape, List.copyOf(aligned), blocks, threads);
  }

  private int grain(int band, int member) {
    int grain = 1;
    for (int index = 0; index < blocks.size(); index++) {
      Kernel kernel = shape.kernels().get(index);
      if (kernel.band() == band && kernel.members().getOrDefault(kernel.across(), -1) == member) {
        grain = ArithmeticUtils.lcm(grain, blocks.get(index).rows());
      }
      if (kernel.band() == band && kernel.members().getOrDefault(kernel.along(), -1) == member) {
        grain = ArithmeticUtils.lcm(grain, blocks.get(index).lanes());
      }
    }
    return grain;
  }

  private static int nearestMultiple(int size, int grain) {
    return size == WHOLE ? WHOLE : Math.max(1, (size + grain / 2) / grain) * grain;
  }

  private static <T> List<T> replaced(List<T> list, int index, T value) {
    var copy = new ArrayList<>(list);
    copy.set(index, value);
    return List.copyOf(copy);
  }

  /** When a statement runs, outside any kernel. */
  public List<Dimension> order(int statement) {
    return dimensions(steps(statement));
  }

  List<Shape.Step> steps(int statement) {
    return Objects.requireNonNull(shape.steps().get(statement));
  }

  List<Dimension> dimensions(List<Shape.Step> steps) {
    var order = new ArrayList<Dimension>();
    for (Shape.Step step : steps) {
      switch (step) {
        case Shape.Position position -> order.add(new Fixed(position.value()));
        case Shape.Loop loop -> order.add(new Scan(loop.row(), 1, 0, loop.parallel()));
        case Shape.Tiles tiles -> {
          addTiles(tiles, tilings.get(tiles.band()).outer(), 2, order);
          addTiles(tiles, tilings.get(tiles.band()).inner(), 1, order);
        }
      }
    }
    return order;
  }

  private void addTiles(Shape.Tiles tiles, List<Integer> sizes, int level, List<Dimension> order) {
    for (int member = 0; member < sizes.size(); member++) {
      if (sizes.get(member) != WHOLE) {
        boolean parallel = shape.bands().get(tiles.band()).members().get(member).parallel();
        order.add(new Scan(tiles.rows().get(member), sizes.get(member), level, parallel));
      }
    }
  }

  /** The kernels that it uses. */
  public List<BlockedKernel> kernels(Nest nest) {
    return IntStream.range(0, blocks.size())
        .filter(index -> blocks.get(index).isUsed())
        .mapToObj(index -> BlockedKernel.of(nest, this, index))
        .toList();
  }

  public boolean hasParallelTiles() {
    return shape.steps().keySet().stream()
        .flatMap(statement -> order(statement).stream())
        .anyMatch(
            dimension -> dimension instanceof Scan scan && scan.level() > 0 && scan.parallel());
  }
}
