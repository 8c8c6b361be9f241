package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.BlockedKernel.Part;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The runs of a statement that its kernel takes over: whole blocks, in tiles where nothing but its
 * own accumulation orders it. Each result is then summed in the original order, so no bit changes.
 */
final class KernelSets {
  private final Polyhedra polyhedra;
  private final BlockedKernel blocked;
  private final Kernel kernel;
  private final String run;
  private final Ref points;
  private final Ref origins;

  KernelSets(Polyhedra polyhedra, BlockedKernel blocked) {
    this.polyhedra = polyhedra;
    this.blocked = blocked;
    kernel = blocked.kernel();
    run = polyhedra.run(kernel.statement());
    points = pointsOfBlocks();
    Ref domain = polyhedra.domain(List.of(kernel.statement()));
    Ref reached = domain.op("apply", points.op("reverse"));
    Ref holed =
        reached.op(
            "intersect",
            polyhedra.set(run).op("subtract", domain).op("apply", points.op("reverse")));
    Ref blocks = timeOf(blocked.order(Part.LOAD));
    Ref tiles = timeOf(blocked.tile(kernel.statement()));
    Ref whole = reached.op("subtract", holed).op("coalesce");
    if (!whole.op("apply", blocks).op("intersect", holed.op("apply", blocks)).isEmpty()) {
      whole =
          whole.op(
              "subtract",
              holed.op("apply", blocks).op("coalesce").op("apply", blocks.op("reverse")));
    }
    origins =
        whole.op("subtract", busyTiles(tiles).op("apply", tiles.op("reverse"))).op("coalesce");
  }

  /** The runs that it takes over. */
  Ref covered() {
    return origins.op("apply", points).op("coalesce");
  }

  /**
   * From the calls of a part to their times. A call's arguments are the counters, then the offsets
   * within the tile along the reduction and across the rows.
   */
  Ref schedule(Part part, String name, int length) {
    var arguments = new ArrayList<>(Notation.counters(blocked.statement().depth(), "i"));
    List<Integer> dropped =
        switch (part) {
          case SLAB -> List.of(kernel.along());
          case PANEL -> List.of(kernel.across());
          case LOAD, STORE -> kernel.reductions();
          case BODY -> List.of();
        };
    dropped.forEach(counter -> arguments.set(counter, "0"));
    boolean copies = !blocked.panels().isEmpty() || !blocked.slabs().isEmpty();
    arguments.add(
        copies && part != Part.LOAD && part != Part.STORE
            ? offset(kernel.reductions().getFirst())
            : "0");
    arguments.add(
        !blocked.slabs().isEmpty() && (part == Part.SLAB || part == Part.BODY)
            ? offset(kernel.across())
            : "0");
    Ref calls =
        polyhedra
            .map(run + " -> " + Notation.tuple(name, arguments))
            .op("intersect_domain", origins);
    return calls
        .op("reverse")
        .op("apply_range", polyhedra.map(run + " -> " + Notation.time(blocked.order(part), length)))
        .op("coalesce");
  }

  private String offset(int counter) {
    return Notation.of(blocked.row(counter))
        + " - "
        + Notation.roundedDown(blocked.row(counter), blocked.tileSize(counter));
  }

  private Ref timeOf(List<Dimension> order) {
    return polyhedra.map(run + " -> " + Notation.time(order, order.size()));
  }

  /** From the first point of each block to all its points. */
  private Ref pointsOfBlocks() {
    var conditions = new ArrayList<String>();
    for (int counter = 0; counter < blocked.statement().depth(); counter++) {
      int size =
          counter == kernel.across()
              ? blocked.block().rows()
              : counter == kernel.along() ? blocked.block().lanes() : 1;
      conditions.add("i" + counter + " <= j" + counter + " < i" + counter + " + " + size);
      if (size > 1) {
        conditions.add(Notation.of(blocked.row(counter)) + " mod " + size + " = 0");
      }
    }
    return related(conditions);
  }

  private Ref related(List<String> conditions) {
    return polyhedra.map(
        run
            + " -> "
            + Notation.run(polyhedra.nest(), kernel.statement(), "j")
            + " : "
            + String.join(" and ", conditions));
  }

  /**
   * The tiles in which another statement of the group runs, or a result is touched other than as
   * itself.
   */
  private Ref busyTiles(Ref tiles) {
    List<Integer> self = List.of(kernel.statement());
    List<Integer> others =
        kernel.group().stream().filter(statement -> statement != kernel.statement()).toList();
    Ref busy =
        polyhedra
            .domain(others)
            .op(
                "apply",
                polyhedra.schedule(others, blocked::tile, blocked.tile(kernel.statement()).size()));
    Ref sameResult =
        related(
            IntStream.range(0, blocked.statement().depth())
                .filter(counter -> !kernel.reductions().contains(counter))
                .mapToObj(counter -> "i" + counter + " = j" + counter)
                .toList());
    Ref sameTile = tiles.op("apply_range", tiles.op("reverse"));
    for (int index : blocked.results()) {
      Nest.Access result = blocked.statement().accesses().get(index);
      Ref own = polyhedra.accesses(self, result::equals);
      Ref clashes =
          own.op("apply_range", own.op("reverse"))
              .op("subtract", sameResult)
              .op(
                  "union",
                  own.op(
                      "apply_range",
                      polyhedra.accesses(self, access -> !access.equals(result)).op("reverse")));
      busy =
          busy.op(
              "union",
              clashes.op("intersect", sameTile).to(Polyhedra.SET, "domain").op("apply", tiles));
    }
    return busy.op("coalesce");
  }
}
