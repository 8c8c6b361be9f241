package dev.hotloop.tiling.poly;

import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Writes one tile of a kernel. Registers take over the whole blocks of tiles in which nothing but
 * its own accumulation orders the statement. Each result is then summed in the original order, so
 * no bit changes.
 */
record KernelLoops(BlockedKernel blocked, KernelWriter parts, StridedLoops loops) {
  /** Writes plain loops for some statements' runs. */
  interface Plain {
    void write(List<Integer> statements, Region region);
  }

  void write(Region tile, Plain plain) {
    Kernel kernel = blocked.kernel();
    var sets = new KernelSets(tile.polyhedra(), blocked);
    choose(
        tile,
        sets.calm(tile),
        calm -> around(0, calm.only(List.of(kernel.statement())), sets, plain),
        () -> plain.write(kernel.group(), tile));
  }

  private void around(int index, Region region, KernelSets sets, Plain plain) {
    Kernel kernel = blocked.kernel();
    if (index < kernel.around().size()) {
      scan(
          region,
          blocked.points(kernel.around().get(index)),
          inside -> around(index + 1, inside, sets, plain));
      return;
    }
    if (!blocked.slabs().isEmpty()) {
      scan(
          region.with(sets.without(kernel.along(), region.possible())),
          blocked.points(kernel.reductions().getFirst()),
          step ->
              scan(
                  step,
                  blocked.rows(),
                  rows -> copy(rows, sets, kernel.across(), KernelWriter.Part.SLAB)));
    }
    scan(
        region,
        blocked.lanes(),
        lanes -> {
          if (!blocked.panels().isEmpty()) {
            parts.declarePanels();
            copy(
                lanes.with(sets.without(kernel.across(), lanes.possible())),
                sets,
                kernel.along(),
                KernelWriter.Part.PANEL);
          }
          scan(lanes, blocked.rows(), block -> block(block, sets, plain));
        });
  }

  /** The region's innermost loop is over blocks of the counter. */
  private void copy(Region region, KernelSets sets, int counter, KernelWriter.Part part) {
    Map<Integer, Integer> depths = Map.of(counter, region.depth() - 1);
    Ref firsts = sets.firsts(sets.whole(region.possible(), depths), depths);
    call(region, sets, firsts, List.of(part));
  }

  private void block(Region block, KernelSets sets, Plain plain) {
    Kernel kernel = blocked.kernel();
    List<Integer> self = List.of(kernel.statement());
    var depths = new TreeMap<Integer, Integer>();
    depths.put(kernel.along(), block.depth() - 2);
    depths.put(kernel.across(), block.depth() - 1);
    depths.remove(Kernel.NONE);
    KernelSets.Split split = sets.split(block.possible(), depths);
    choose(
        block,
        split.usable(),
        usable -> {
          plain.write(self, usable.with(split.before()));
          parts.declareResults();
          call(
              usable,
              sets,
              sets.firsts(split.whole(), depths),
              List.of(KernelWriter.Part.LOAD, KernelWriter.Part.BODY, KernelWriter.Part.STORE));
          plain.write(self, usable.with(split.after()));
        },
        () -> plain.write(self, block));
  }

  /** Runs parts in turn for the first points of blocks. */
  private void call(Region region, KernelSets sets, Ref firsts, List<KernelWriter.Part> called) {
    var callees = new TreeMap<String, AstWriter.Callee>();
    Ref calls = region.polyhedra().set("");
    for (KernelWriter.Part part : called) {
      boolean once = part == KernelWriter.Part.LOAD || part == KernelWriter.Part.STORE;
      var order = new ArrayList<Dimension>(List.of(new Fixed(callees.size())));
      if (!once) {
        blocked.kernel().reductions().forEach(counter -> order.add(blocked.points(counter)));
      }
      calls = calls.op("union", sets.calls(part.name(), firsts, once));
      callees.put(
          part.name(),
          new AstWriter.Callee(
              blocked.statement(),
              blocked.statement().depth() + 1,
              order,
              arguments -> write(part, arguments, region)));
    }
    loops.writer().write(calls, region.known(), callees);
  }

  /** The last argument is the reduction's row. */
  private void write(KernelWriter.Part part, List<CText> arguments, Region region) {
    Kernel kernel = blocked.kernel();
    boolean copies = !blocked.panels().isEmpty() || !blocked.slabs().isEmpty();
    CText step =
        copies
            ? arguments.getLast().minus(variable(blocked.tileDepth(kernel.reductions().getFirst())))
            : CText.number(0);
    CText firstRow =
        blocked.slabs().isEmpty() || part == KernelWriter.Part.PANEL
            ? CText.number(0)
            : variable(region.depth() - 1).minus(variable(blocked.tileDepth(kernel.across())));
    parts.write(
        part, new KernelWriter.Place(arguments.subList(0, arguments.size() - 1), step, firstRow));
  }

  private CText variable(int depth) {
    return CText.name(Objects.requireNonNull(loops.printer().loops().get(Region.variable(depth))));
  }

  private void scan(Region region, Dimension dimension, Consumer<Region> body) {
    if (dimension instanceof Scan scan) {
      loops.write(region, Map.of(blocked.kernel().statement(), scan), body);
    } else {
      body.accept(region.deeper());
    }
  }

  /** Where nothing runs, either branch will do. */
  private void choose(Region region, Ref condition, Consumer<Region> then, Runnable otherwise) {
    Ref inhabited = region.inhabited();
    if (condition.op("intersect", inhabited).isEmpty()) {
      otherwise.run();
      return;
    }
    boolean always = inhabited.is("is_subset", condition);
    Ref test = condition.op("coalesce").op("gist", region.known()).op("coalesce");
    if (always && region.known().is("is_subset", test)) {
      then.accept(region);
      return;
    }
    loops.lines().open("if (" + loops.writer().test(test, region.known()) + ")");
    then.accept(region.knowing(test));
    if (!always) {
      loops.lines().orElse();
      otherwise.run();
    }
    loops.lines().close();
  }
}
