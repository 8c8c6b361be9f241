package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.BlockedKernel.Part;
import dev.hotloop.tiling.plan.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the parts of one kernel: rows unrolled, inside a short loop over the lanes that compilers
 * turn into vectors.
 */
final class KernelWriter {
  private final BlockedKernel blocked;
  private final Nest.Statement statement;
  private final StatementWriter writer;
  private final String lane;
  private final int rows;
  private final int lanes;
  private final int steps;
  private final Map<Integer, List<String>> results = new TreeMap<>();
  private final Map<Integer, String> copies = new TreeMap<>();

  KernelWriter(BlockedKernel blocked, StatementWriter writer, Names names, String lane) {
    this.blocked = blocked;
    this.writer = writer;
    this.lane = lane;
    statement = blocked.statement();
    rows = blocked.block().rows();
    lanes = blocked.block().lanes();
    steps = blocked.tileSize(blocked.kernel().reductions().getFirst());
    for (int access : blocked.results()) {
      String name = writer.array(statement, access).name();
      results.put(
          access, IntStream.range(0, rows).mapToObj(row -> names.claim(name + "_" + row)).toList());
    }
    blocked
        .panels()
        .forEach(access ->
            copies.put(access, names.claim(writer.array(statement, access).name() + "_panel")));
    for (int access : blocked.slabs()) {
      String name = names.claim(writer.array(statement, access).name() + "_slab");
      copies.put(access, name);
      writer
          .allocations()
          .add(
              new Code.Allocation(
                  valueType(access),
                  name,
                  Integer.toString(steps * blocked.tileSize(blocked.kernel().across()))));
    }
  }

  BlockedKernel blocked() {
    return blocked;
  }

  /** The sign drops a const. */
  private String valueType(int access) {
    Nest.Array array = writer.array(statement, access);
    return array.storage() == Nest.Storage.EXPANDED
        ? array.type()
        : array.type().replaceFirst("^__typeof__\\(", "__typeof__(+");
  }

  void declarePanels(Lines lines) {
    blocked
        .panels()
        .forEach(access ->
            lines.add(
                valueType(access)
                    + " "
                    + copies.get(access)
                    + "["
                    + steps
                    + "]["
                    + lanes
                    + "] __attribute__((aligned(64)));"));
  }

  void declareResults(Lines lines) {
    results.forEach((access, names) ->
        lines.add(
            writer.array(statement, access).type()
                + " "
                + names.stream()
                    .map(name -> lanes > 1 ? name + "[" + lanes + "] = {0}" : name + " = 0")
                    .collect(Collectors.joining(", "))
                + ";"));
  }

  void write(Part part, List<CText> arguments, Lines lines) {
    boolean overLanes = lanes > 1 && part != Part.SLAB;
    if (overLanes) {
      lines.open("for (int " + lane + " = 0; " + lane + " < " + lanes + "; " + lane + "++)");
    }
    for (int row = 0; row < (part == Part.PANEL ? 1 : rows); row++) {
      List<CText> counters = counters(arguments, row, overLanes);
      Map<Integer, String> kept = kept(arguments, row);
      List<Integer> moved =
          switch (part) {
            case SLAB -> blocked.slabs();
            case PANEL -> blocked.panels();
            case LOAD, STORE -> blocked.results();
            case BODY -> List.of();
          };
      for (int access : moved) {
        String element = writer.element(statement, access, counters);
        String move =
            part == Part.STORE
                ? element + " = " + kept.get(access)
                : kept.get(access) + " = " + element;
        lines.addStatement(writer.bound(statement, counters, move + ";"));
      }
      if (part == Part.BODY) {
        lines.addStatement(writer.run(statement, counters, kept));
      }
    }
    if (overLanes) {
      lines.close();
    }
  }

  private List<CText> counters(List<CText> arguments, int row, boolean overLanes) {
    Kernel kernel = blocked.kernel();
    var counters = new ArrayList<>(arguments.subList(0, statement.depth()));
    if (kernel.across() != Kernel.NONE) {
      counters.set(kernel.across(), counters.get(kernel.across()).plus(row));
    }
    if (overLanes) {
      counters.set(kernel.along(), counters.get(kernel.along()).plus(CText.name(lane)));
    }
    return counters;
  }

  /** Where a row finds the accesses that are not read in place. */
  private Map<Integer, String> kept(List<CText> arguments, int row) {
    CText step = arguments.get(statement.depth());
    CText first = arguments.getLast();
    String inLane = lanes > 1 ? "[" + lane + "]" : "";
    var kept = new HashMap<Integer, String>();
    results.forEach((access, names) -> kept.put(access, names.get(row) + inLane));
    blocked
        .panels()
        .forEach(access ->
            kept.put(
                access,
                copies.get(access) + "[" + step.text() + "]" + (lanes > 1 ? inLane : "[0]")));
    CText inSlab = first.times(CText.number(steps)).plus(step.times(CText.number(rows))).plus(row);
    blocked
        .slabs()
        .forEach(access -> kept.put(access, copies.get(access) + "[" + inSlab.text() + "]"));
    return kept;
  }
}
