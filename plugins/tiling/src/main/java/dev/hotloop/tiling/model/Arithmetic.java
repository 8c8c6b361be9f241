package dev.hotloop.tiling.model;

import dev.hotloop.core.code.nest.FileNests;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Directions;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Plan;
import java.util.List;

/**
 * The cycles that one run of a statement takes once its data are near, on a core that starts two
 * vector operations, two loads and one store a cycle.
 */
record Arithmetic(Geometry geometry, FileNests.Target target) {
  private static final double LATENCY = 4;
  private static final double SCALAR_ENTRY = 8;
  private static final double VECTOR_ENTRY = 24;

  /** To load and store a vector of results, whose wait no arithmetic hides. */
  private static final double RESULT_CYCLES = 8;

  /** In loads, what it costs that an operand moves to another row, and page, with each step. */
  private static final double STRAY_LOADS = 4;

  /** Compilers unroll a vector loop this often, and run the rest of it in narrower code. */
  private static final double UNROLLED = 4;

  /** Left to themselves, compilers mostly use no wider vectors than this. */
  private static final int PREFERRED_BYTES = 32;

  /** The elements in a vector, which the code either names or leaves to the compiler. */
  int width(Nest.Statement statement, boolean named) {
    int bytes =
        statement.accesses().stream()
            .mapToInt(access -> geometry.nest().arrays().get(access.array()).bytes())
            .max()
            .orElse(8);
    int vectorBytes =
        named ? target.vectorBytes() : Math.min(PREFERRED_BYTES, target.vectorBytes());
    return Math.max(1, vectorBytes / Math.max(4, Integer.highestOneBit(bytes)));
  }

  /** A multiply and an add are mostly one operation. */
  private static double operations(Nest.Statement statement) {
    return Math.max(1, Math.ceil(statement.work().operations() * 0.5));
  }

  double cycles(Walk walk) {
    Nest.Statement statement = walk.statement();
    int inner = walk.length() - 1;
    while (inner >= 0 && walk.direction(inner) == null) {
      inner--;
    }
    double[] direction = inner < 0 ? null : walk.direction(inner);
    if (direction == null) {
      return operations(statement);
    }
    List<Nest.Access> moving =
        statement.accesses().stream()
            .filter(access ->
                access.subscripts().stream()
                    .anyMatch(subscript -> Directions.step(subscript, direction) != 0))
            .toList();
    double loads = (double) moving.stream().filter(Nest.Access::reads).count();
    double stores = (double) moving.stream().filter(Nest.Access::writes).count();
    double issue = Math.max(1, Math.max(operations(statement) / 2, loads / 2 + stores / 2));
    boolean parallel = walk.dimension(inner) instanceof Dimension.Scan scan && scan.parallel();
    double trips = walk.trips(inner);
    if (!parallel) {
      return Math.max(issue, LATENCY) + SCALAR_ENTRY / trips;
    }
    boolean overTiles = walk.dimension(inner) instanceof Dimension.Scan scan && scan.level() > 0;
    if (statement.work().calls()
        || overTiles
        || !moving.stream().allMatch(access -> Directions.isDense(access, direction))) {
      return issue + SCALAR_ENTRY / trips;
    }
    int width = width(statement, false);
    double rest = Math.min(trips, width * UNROLLED / 2);
    return issue / width + (VECTOR_ENTRY + rest * issue / 2) / trips;
  }

  private record Operands(int results, int panels, int broadcasts, int others, int gathers) {}

  private Operands operands(Kernel kernel, List<Integer> panels) {
    var counts = new int[5];
    List<Nest.Access> accesses = geometry.nest().statements().get(kernel.statement()).accesses();
    for (int at = 0; at < accesses.size(); at++) {
      Nest.Access access = accesses.get(at);
      boolean across = kernel.across() != Kernel.NONE && access.dependsOn(kernel.across());
      boolean along = kernel.along() != Kernel.NONE && access.dependsOn(kernel.along());
      if (access.writes()) {
        counts[0]++;
      } else if (across || along) {
        counts[along && !across ? 1 : along ? 3 : 2]++;
        counts[4] +=
            along
                    && !panels.contains(at)
                    && !BlockedKernel.runsAlong(geometry.nest(), access, kernel.along())
                ? 1
                : 0;
      }
    }
    return new Operands(counts[0], counts[1], counts[2], counts[3], counts[4]);
  }

  private int vectors(BlockedKernel kernel) {
    return Math.ceilDiv(
        kernel.block().lanes(), width(kernel.statement(), kernel.vectorWidth() > 1));
  }

  /** Results, operands that are kept across rows, and temporaries. */
  int registers(Kernel kernel, Plan.Block block) {
    Operands operands = operands(kernel, List.of());
    int vectors = Math.ceilDiv(block.lanes(), block.width());
    return operands.results() * block.rows() * vectors
        + (block.rows() > 1 ? operands.panels() * vectors : 1)
        + Math.max(1, operands.broadcasts())
        + Math.min(3, (int) operations(geometry.nest().statements().get(kernel.statement())) - 1);
  }

  double cycles(BlockedKernel blocked) {
    Kernel kernel = blocked.kernel();
    Operands operands = operands(kernel, blocked.panels());
    int rows = blocked.block().rows();
    int lanes = blocked.block().lanes();
    int vectors = vectors(blocked);
    double operations =
        operations(blocked.statement())
            * rows
            * (blocked.statement().work().calls() ? lanes : vectors);
    double loads =
        operands.panels() * vectors
            + operands.broadcasts() * rows
            + operands.others() * rows * vectors
            + 3.0 * operands.gathers() * lanes
            + strays(blocked, vectors);
    // Loads and the loop's own work take a little even where they could run alongside.
    double step = Math.max(LATENCY, Math.max(operations, loads) / 2) + 0.1 * loads + 0.25;
    double steps =
        kernel.reductions().stream()
            .mapToDouble(counter -> range(blocked, counter))
            .reduce(1, (left, right) -> left * right);
    double cycles =
        (step + (RESULT_CYCLES * operands.results() * rows * vectors + VECTOR_ENTRY) / steps)
            / (rows * lanes);
    for (int panel : blocked.panels()) {
      boolean inOrder =
          BlockedKernel.runsAlong(
              geometry.nest(), blocked.statement().accesses().get(panel), kernel.along());
      cycles += (inOrder ? 2.0 * vectors / lanes : 1.5) / range(blocked, kernel.across());
    }
    return blocked.slabs().isEmpty()
        ? cycles
        : cycles + blocked.slabs().size() / range(blocked, kernel.along());
  }

  /**
   * What operands cost that the sum walks down the columns of, and that are not copied. Their
   * vectors straddle lines, too.
   */
  private double strays(BlockedKernel blocked, int vectors) {
    Kernel kernel = blocked.kernel();
    int reduction = kernel.reductions().getLast();
    double loads = 0;
    for (int at = 0; at < blocked.statement().accesses().size(); at++) {
      Nest.Access access = blocked.statement().accesses().get(at);
      if (access.dependsOn(reduction)
          && !BlockedKernel.runsAlong(geometry.nest(), access, reduction)
          && !blocked.panels().contains(at)
          && !blocked.slabs().contains(at)) {
        loads +=
            STRAY_LOADS
                + (kernel.along() != Kernel.NONE && access.dependsOn(kernel.along()) ? vectors : 0);
      }
    }
    return loads;
  }

  private double range(BlockedKernel blocked, int counter) {
    double extent = geometry.extent(blocked.kernel().statement(), counter);
    int size = blocked.tileSize(counter);
    return size == Plan.WHOLE ? extent : extent / Math.ceil(extent / size);
  }

  /**
   * The part of the statement's runs that fall into whole blocks of tiles that can use the kernel.
   */
  double share(BlockedKernel blocked) {
    Kernel kernel = blocked.kernel();
    double share =
        whole(kernel, kernel.across(), blocked.block().rows())
            * whole(kernel, kernel.along(), blocked.block().lanes());
    for (int counter : kernel.ragged()) {
      share *= 1 - range(blocked, counter) / geometry.extent(kernel.statement(), counter);
    }
    return share;
  }

  private double whole(Kernel kernel, int counter, int size) {
    if (counter == Kernel.NONE) {
      return 1;
    }
    double extent = geometry.extent(kernel.statement(), counter);
    boolean box = geometry.density(kernel.statement()) > 0.99;
    return Math.max(0, 1 - (box ? extent % size : size - 1) / extent);
  }
}
