package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A kernel within a plan. In each tile it copies the slabs, and then for each run of lanes copies
 * the panels; for each block of rows there, it loads the results, accumulates and stores them.
 *
 * @param panels the accesses that are copied for one run of lanes, into the nearest cache
 * @param slabs those that are copied for the whole tile, block by block
 */
public record BlockedKernel(
    Plan plan,
    Kernel kernel,
    Plan.Block block,
    Nest nest,
    List<Integer> panels,
    List<Integer> slabs) {
  /** Panels lie on the stack. */
  private static final int MOST_PANEL_BYTES = 64 << 10;

  static BlockedKernel of(Nest nest, Plan plan, int index) {
    Kernel kernel = plan.shape().kernels().get(index);
    Nest.Statement statement = nest.statements().get(kernel.statement());
    Plan.Block block = plan.blocks().get(index);
    var plain = new BlockedKernel(plan, kernel, block, nest, List.of(), List.of());
    int reduction = kernel.reductions().getFirst();
    if (kernel.reductions().size() > 1
        || plain.tileSize(reduction) == Plan.WHOLE
        || kernel.across() == Kernel.NONE
        || kernel.along() == Kernel.NONE) {
      return plain;
    }
    var panels = new ArrayList<Integer>();
    var slabs = new ArrayList<Integer>();
    long panelBytes = 0;
    for (int at = 0; at < statement.accesses().size(); at++) {
      Nest.Access access = statement.accesses().get(at);
      if (!isCopyable(access)
          || !access.dependsOn(reduction)
          || access.dependsOn(kernel.across()) == access.dependsOn(kernel.along())) {
        continue;
      }
      if (access.dependsOn(kernel.along())) {
        if (block.copies() || !runsAlong(nest, access, kernel.along())) {
          panels.add(at);
          panelBytes +=
              (long) plain.tileSize(reduction)
                  * block.lanes()
                  * Math.max(4, nest.arrays().get(access.array()).bytes());
        }
      } else if (block.copies()
          && !plan.threads()
          && !runsAlong(nest, access, reduction)
          && plain.tileSize(kernel.across()) != Plan.WHOLE) {
        slabs.add(at);
      }
    }
    return new BlockedKernel(
        plan, kernel, block, nest, panelBytes > MOST_PANEL_BYTES ? List.of() : panels, slabs);
  }

  public Nest.Statement statement() {
    return nest.statements().get(kernel.statement());
  }

  public static boolean isCopyable(Nest.Access access) {
    return !access.writes() && access.certain() && access.replaceable();
  }

  /** Whether each step of a counter moves the access to the next element. */
  public static boolean runsAlong(Nest nest, Nest.Access access, int counter) {
    List<Affine> subscripts = access.subscripts();
    return !subscripts.isEmpty()
        && nest.arrays().get(access.array()).member().isEmpty()
        && Math.abs(subscripts.getLast().factor(counter)) == 1
        && subscripts.stream().filter(subscript -> subscript.factor(counter) != 0).count() == 1;
  }

  public int tileSize(int counter) {
    Integer member = kernel.members().get(counter);
    return member == null ? Plan.WHOLE : plan.tilings().get(kernel.band()).inner().get(member);
  }

  /** What the counter's tiles and blocks are aligned by. */
  public Affine row(int counter) {
    Integer member = kernel.members().get(counter);
    Shape.Tiles tiles = (Shape.Tiles) plan.steps(kernel.statement()).get(kernel.at() - 1);
    return member == null ? Affine.counter(counter) : tiles.rows().get(member);
  }

  /** The dimensions that tell one tile from another. */
  public List<Dimension> tile() {
    return plan.dimensions(plan.steps(kernel.statement()).subList(0, kernel.at()));
  }

  /** The depth of the loop over a counter's inner tiles, which it must have. */
  public int tileDepth(int counter) {
    List<Integer> sizes = plan.tilings().get(kernel.band()).inner();
    return tile().size()
        - (int)
            sizes.stream()
                .skip(Objects.requireNonNull(kernel.members().get(counter)))
                .filter(size -> size != Plan.WHOLE)
                .count();
  }

  /** When the statement runs for a whole block. */
  public List<Dimension> order() {
    var order = new ArrayList<>(tile());
    order.add(
        new Fixed(((Shape.Position) plan.steps(kernel.statement()).get(kernel.at())).value()));
    kernel.around().forEach(counter -> order.add(points(counter)));
    order.add(lanes());
    order.add(rows());
    kernel.reductions().forEach(counter -> order.add(points(counter)));
    return order;
  }

  /** The depth of the loop over runs of lanes. That over blocks of rows is next. */
  public int laneDepth() {
    return tile().size() + 1 + kernel.around().size();
  }

  public Dimension lanes() {
    return blocks(kernel.along(), block.lanes());
  }

  public Dimension rows() {
    return blocks(kernel.across(), block.rows());
  }

  /** The elements in each vector that its code names; 1 where it names none. */
  public int vectorWidth() {
    boolean ascending =
        kernel.vectors()
            && IntStream.range(0, statement().accesses().size())
                .allMatch(at -> panels.contains(at) || ascends(statement().accesses().get(at)));
    return ascending && block.lanes() % block.width() == 0 ? block.width() : 1;
  }

  private boolean ascends(Nest.Access access) {
    return !access.dependsOn(kernel.along())
        || (runsAlong(nest, access, kernel.along())
            && access.subscripts().getLast().factor(kernel.along()) == 1);
  }

  public Dimension points(int counter) {
    return new Scan(statement().loops().get(counter).progress(), 1, 0, false);
  }

  private Dimension blocks(int counter, int size) {
    return counter == Kernel.NONE ? new Fixed(0) : new Scan(row(counter), size, 0, false);
  }

  public List<Integer> results() {
    return IntStream.range(0, statement().accesses().size())
        .filter(at -> statement().accesses().get(at).writes())
        .boxed()
        .toList();
  }
}
