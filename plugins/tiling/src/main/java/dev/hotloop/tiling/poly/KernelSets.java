package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells which runs of a kernel's statement its registers may take over. A map of depths gives the
 * loop over each counter's blocks.
 */
record KernelSets(Polyhedra polyhedra, BlockedKernel blocked) {
  /**
   * The runs of one block, in the order of the sum.
   *
   * @param usable where any of them are whole, and no other comes between two that are
   * @param whole the steps at which every row and lane runs
   */
  record Split(Ref usable, Ref before, Ref whole, Ref after) {}

  /** Where a tile has runs of no other statement, and no result is touched other than as itself. */
  Ref calm(Region tile) {
    Kernel kernel = blocked.kernel();
    List<Integer> self = List.of(kernel.statement());
    Region own = tile.only(self);
    Ref runs = own.possible();
    Ref busy =
        tile.only(kernel.group().stream().filter(other -> other != kernel.statement()).toList())
            .inhabited();
    Ref sameResult =
        related(
            counters()
                .filter(counter -> !kernel.reductions().contains(counter))
                .mapToObj(KernelSets::same));
    for (int index : blocked.results()) {
      Nest.Access result = blocked.statement().accesses().get(index);
      Ref writes = polyhedra.accesses(self, result::equals).op("intersect_domain", runs);
      Ref others =
          polyhedra.accesses(self, access -> !access.equals(result)).op("intersect_domain", runs);
      Ref clashes =
          writes
              .op("apply_range", writes.op("reverse"))
              .op("subtract", sameResult)
              .op("union", writes.op("apply_range", others.op("reverse")));
      busy = busy.op("union", clashes.to("set", "params"));
    }
    return own.inhabited().op("subtract", busy.op("coalesce"));
  }

  Split split(Ref runs, Map<Integer, Integer> depths) {
    Ref whole = whole(runs, depths);
    Ref rest = runs.op("subtract", whole).op("coalesce");
    List<Dimension> steps = blocked.kernel().reductions().stream().map(blocked::points).toList();
    Ref time = polyhedra.map(run() + " -> " + Notation.time(steps, steps.size()));
    Ref later = time.op("lex_lt_union_map", time);
    Ref after = rest.op("intersect", whole.op("apply", later)).op("coalesce");
    Ref between = whole.op("intersect", after.op("apply", later));
    Ref usable = whole.to("set", "params").op("subtract", between.to("set", "params"));
    return new Split(usable, rest.op("subtract", after).op("coalesce"), whole, after);
  }

  /** Those of a block's runs whose fellows in all its rows and lanes run too. */
  Ref whole(Ref runs, Map<Integer, Integer> depths) {
    Ref fellows =
        related(
            counters()
                .mapToObj(counter -> {
                  Integer depth = depths.get(counter);
                  return depth == null
                      ? same(counter)
                      : "0 <= "
                          + Notation.of(blocked.row(counter), "j")
                          + " - "
                          + Region.variable(depth)
                          + " < "
                          + size(counter);
                }));
    Ref missing = runs.op("apply", fellows).op("subtract", runs);
    return runs.op("subtract", missing.op("apply", fellows)).op("coalesce");
  }

  Ref firsts(Ref runs, Map<Integer, Integer> depths) {
    return runs.op(
        "intersect",
        polyhedra.set(
            run()
                + " : "
                + depths.entrySet().stream()
                    .map(entry ->
                        Notation.of(blocked.row(entry.getKey()))
                            + " = "
                            + Region.variable(entry.getValue()))
                    .collect(Collectors.joining(" and "))));
  }

  /** The runs as a copy sees them, whose element does not depend on a counter. */
  Ref without(int dropped, Ref runs) {
    return runs.op(
            "apply",
            related(
                counters()
                    .mapToObj(
                        counter -> counter == dropped ? "j" + counter + " = 0" : same(counter))))
        .op("coalesce");
  }

  /**
   * A call's arguments are the counters and the reduction's row. One that is made once has zeros
   * for the reductions.
   */
  Ref calls(String name, Ref firsts, boolean once) {
    var arguments = new ArrayList<>(Notation.counters(blocked.statement().depth(), "i"));
    List<Integer> reductions = blocked.kernel().reductions();
    arguments.add(once ? "0" : Notation.of(blocked.row(reductions.getFirst())));
    if (once) {
      reductions.forEach(counter -> arguments.set(counter, "0"));
    }
    return firsts
        .op("apply", polyhedra.map(run() + " -> " + Notation.tuple(name, arguments)))
        .op("coalesce");
  }

  private int size(int counter) {
    return counter == blocked.kernel().across() ? blocked.block().rows() : blocked.block().lanes();
  }

  private IntStream counters() {
    return IntStream.range(0, blocked.statement().depth());
  }

  private String run() {
    return polyhedra.run(blocked.kernel().statement());
  }

  private static String same(int counter) {
    return "i" + counter + " = j" + counter;
  }

  private Ref related(Stream<String> conditions) {
    return polyhedra.map(
        run()
            + " -> "
            + Notation.run(polyhedra.nest(), blocked.kernel().statement(), "j")
            + " : "
            + conditions.collect(Collectors.joining(" and ")));
  }
}
