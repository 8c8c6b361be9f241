package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Kernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the parts of one kernel: rows unrolled, inside a short loop over the lanes. It steps by whole vectors where the statement means the same on them; elsewhere the compiler may vectorise it.
 */
final class KernelWriter {
  enum Part {
    SLAB,
    PANEL,
    LOAD,
    BODY,
    STORE
  }

  private final BlockedKernel blocked;
  private final Nest.Statement statement;
  private final StatementWriter writer;
  private final Lines lines;
  private final String lane;
  private final String vector;
  private final int rows;
  private final int lanes;
  private final int width;
  private final int steps;
  private final Map<Integer, List<String>> results = new TreeMap<>();
  private final Map<Integer, String> copies = new TreeMap<>();

  KernelWriter(BlockedKernel blocked, StatementWriter writer, Names names, String lane, Lines lines) {
    this.blocked = blocked;
    this.writer = writer;
    this.lane = lane;
    this.lines = lines;
    statement = blocked.statement();
    rows = blocked.block().rows();
    lanes = blocked.block().lanes();
    width = blocked.vectorWidth();
    steps = blocked.tileSize(blocked.kernel().reductions().getFirst());
    vector = width > 1 ? names.claim("hl_vector") : "";
    for (int access : blocked.results()) {
      String name = writer.array(statement, access).name();
      results.put(access, IntStream.range(0, rows).mapToObj(row -> names.claim(name + "_" + row)).toList());
    }
    blocked.panels().forEach(access -> copies.put(access, names.claim(writer.array(statement, access).name() + "_panel")));
    for (int access : blocked.slabs()) {
      String name = names.claim(writer.array(statement, access).name() + "_slab");
      copies.put(access, name);
      writer.allocations().add(new Code.Allocation(valueType(access), name, Integer.toString(steps * blocked.tileSize(blocked.kernel().across()))));
    }
  }

  /** The sign drops a const, but would widen a narrow type. */
  private String valueType(int access) {
    Nest.Array array = writer.array(statement, access);
    return array.storage() == Nest.Storage.EXPANDED ? array.type() : array.type().replaceFirst("^__typeof__\\(", "__typeof__(+");
  }

  void declarePanels() {
    blocked.panels().forEach(access -> lines.add("%s %s[%d][%d] __attribute__((aligned(64)));".formatted(valueType(access), copies.get(access), steps, lanes)));
  }

  void declareResults() {
    results.forEach((access, names) -> {
      Nest.Array array = writer.array(statement, access);
      if (width > 1) {
        lines.add("typedef %s %s __attribute__((vector_size(%d), aligned(%d), may_alias));".formatted(array.type(), vector, width * array.bytes(), array.bytes()));
      }
      String suffix = width > 1 ? "[" + lanes / width + "] = {{0}}" : lanes > 1 ? "[" + lanes + "] = {0}" : " = 0";
      lines.add((width > 1 ? vector : array.type()) + " " + names.stream().map(name -> name + suffix).collect(Collectors.joining(", ")) + ";");
      if (width * array.bytes() == 64) {
        lines.add("HL_FULL_WIDTH(" + names.getFirst() + "[0]);");
      }
    });
  }

  /**
   * Writes a part for the block that starts at some counters.
   *
   * @param step how far the sum is into its tile
   * @param firstRow how far the block is into its tile
   */
  void write(Part part, List<CText> first, CText step, CText firstRow) {
    boolean overLanes = lanes > 1 && part != Part.SLAB;
    boolean inVectors = width > 1 && overLanes && part != Part.PANEL;
    if (inVectors) {
      lines.add("#pragma GCC unroll " + lanes / width);
    }
    if (overLanes) {
      lines.open("for (int %s = 0; %1$s < %d; %1$s%s)".formatted(lane, lanes, inVectors ? " += " + width : "++"));
    }
    for (int row = 0; row < (part == Part.PANEL ? 1 : rows); row++) {
      List<CText> counters = counters(first, row, overLanes);
      Map<Integer, String> kept = kept(row, step, firstRow);
      List<Integer> moved =
          switch (part) {
            case SLAB -> blocked.slabs();
            case PANEL -> blocked.panels();
            case LOAD, STORE -> blocked.results();
            case BODY -> List.of();
          };
      for (int access : moved) {
        String element = writer.element(statement, access, counters);
        String place = inVectors ? "*(" + vector + " *)&" + element : element;
        lines.addStatement(writer.bound(statement, counters, part == Part.STORE ? place + " = " + kept.get(access) + ";" : kept.get(access) + " = " + place + ";"));
      }
      if (part == Part.BODY) {
        lines.addStatement(writer.run(statement, counters, inVectors ? withVectors(kept, counters) : kept));
      }
    }
    if (overLanes) {
      lines.close();
    }
  }

  private List<CText> counters(List<CText> first, int row, boolean overLanes) {
    Kernel kernel = blocked.kernel();
    var counters = new ArrayList<>(first);
    if (kernel.across() != Kernel.NONE) {
      counters.set(kernel.across(), counters.get(kernel.across()).plus(row));
    }
    if (overLanes) {
      counters.set(kernel.along(), counters.get(kernel.along()).plus(CText.name(lane)));
    }
    return counters;
  }

  /** Where a row finds the accesses that are not read in place. */
  private Map<Integer, String> kept(int row, CText step, CText firstRow) {
    String inLane = lanes > 1 ? "[" + lane + "]" : "";
    var kept = new HashMap<Integer, String>();
    results.forEach((access, names) -> kept.put(access, names.get(row) + (width > 1 ? "[" + lane + " / " + width + "]" : inLane)));
    blocked.panels().forEach(access -> kept.put(access, copies.get(access) + "[" + step.text() + "]" + (lanes > 1 ? inLane : "[0]")));
    CText inSlab = firstRow.times(CText.number(steps)).plus(step.times(CText.number(rows))).plus(row);
    blocked.slabs().forEach(access -> kept.put(access, copies.get(access) + "[" + inSlab.text() + "]"));
    return kept;
  }

  /** Each operand that moves with the lanes becomes the vector that starts at it. */
  private Map<Integer, String> withVectors(Map<Integer, String> kept, List<CText> counters) {
    var all = new HashMap<>(kept);
    for (int access = 0; access < statement.accesses().size(); access++) {
      if (!results.containsKey(access) && statement.accesses().get(access).dependsOn(blocked.kernel().along())) {
        all.put(access, "(*(const " + vector + " *)&" + kept.getOrDefault(access, writer.element(statement, access, counters)) + ")");
      }
    }
    return all;
  }
}
