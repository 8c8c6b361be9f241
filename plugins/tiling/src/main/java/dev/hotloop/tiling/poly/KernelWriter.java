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
 * Writes the parts of one kernel: on whole vectors where the statement means the same on them, and
 * else as unrolled rows inside a short loop over the lanes, which the compiler may vectorise.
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
  private final String row;
  private final String vector;
  private final int rows;
  private final int lanes;
  private final int width;
  private final int steps;
  private final Map<Integer, List<String>> results = new TreeMap<>();
  private final Map<Integer, String> copies = new TreeMap<>();

  KernelWriter(BlockedKernel blocked, StatementWriter writer, Names names, Lines lines) {
    this.blocked = blocked;
    this.writer = writer;
    lane = names.shared("lane");
    row = names.shared("row");
    this.lines = lines;
    statement = blocked.statement();
    rows = blocked.block().rows();
    lanes = blocked.block().lanes();
    width = blocked.vectorWidth();
    steps = blocked.tileSize(blocked.kernel().reductions().getFirst());
    vector = names.claim("hl_vector");
    for (int access : blocked.results()) {
      String name = writer.array(statement, access).name();
      results.put(
          access,
          width > 1
              ? List.of(names.claim(name + "_block"))
              : IntStream.range(0, rows)
                  .mapToObj(index -> names.claim(name + "_" + index))
                  .toList());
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

  /** The sign drops a const, but would widen a narrow type. */
  private String valueType(int access) {
    Nest.Array array = writer.array(statement, access);
    return array.storage() == Nest.Storage.EXPANDED
        ? array.type()
        : array.type().replaceFirst("^__typeof__\\(", "__typeof__(+");
  }

  void declarePanels() {
    blocked
        .panels()
        .forEach(access ->
            lines.add(
                "%s %s[%d][%d] __attribute__((aligned(64)));"
                    .formatted(valueType(access), copies.get(access), steps, lanes)));
  }

  void declareResults() {
    results.forEach((access, names) -> {
      Nest.Array array = writer.array(statement, access);
      if (width == 1) {
        String suffix = lanes > 1 ? "[" + lanes + "] = {0}" : " = 0";
        lines.add(
            array.type()
                + " "
                + names.stream().map(name -> name + suffix).collect(Collectors.joining(", "))
                + ";");
        return;
      }
      lines.add(
          "typedef %s %s __attribute__((vector_size(%d), aligned(%d), may_alias));"
              .formatted(array.type(), vector, width * array.bytes(), array.bytes()));
      lines.add(
          "%s %s[%d][%d] = {{{0}}};".formatted(vector, names.getFirst(), rows, lanes / width));
      if (width * array.bytes() == 64) {
        lines.add("HL_FULL_WIDTH(" + names.getFirst() + "[0][0]);");
      }
    });
  }

  /** Where a block starts, and how far its sum and its rows are into their tiles. */
  record Place(List<CText> first, CText step, CText firstRow) {}

  void write(Part part, Place place) {
    if (part == Part.PANEL) {
      overLanes(1, () -> row(part, place, 0));
    } else if (width > 1) {
      // Rows outside, so that only one row's operands are in registers at a time.
      counted(
          row,
          rows,
          1,
          true,
          () -> {
            if (part == Part.SLAB) {
              row(part, place, 0);
            } else {
              overLanes(width, () -> row(part, place, 0));
            }
          });
    } else if (part == Part.SLAB) {
      IntStream.range(0, rows).forEach(index -> row(part, place, index));
    } else {
      overLanes(1, () -> IntStream.range(0, rows).forEach(index -> row(part, place, index)));
    }
  }

  private void overLanes(int stride, Runnable body) {
    if (lanes > 1) {
      counted(lane, lanes, stride, stride > 1, body);
    } else {
      body.run();
    }
  }

  private void counted(String name, int end, int stride, boolean unrolled, Runnable body) {
    if (unrolled && end > stride) {
      lines.add("#pragma GCC unroll " + end / stride);
    }
    lines.open(
        "for (int %s = 0; %1$s < %d; %1$s%s)"
            .formatted(name, end, stride > 1 ? " += " + stride : "++"));
    body.run();
    lines.close();
  }

  /** The row with an index, or on vectors the one that their loop is at. */
  private void row(Part part, Place place, int index) {
    CText offset = width > 1 && part != Part.PANEL ? CText.name(row) : CText.number(index);
    boolean inVectors = width > 1 && part != Part.SLAB && part != Part.PANEL;
    List<CText> counters = counters(place.first(), offset, lanes > 1 && part != Part.SLAB);
    Map<Integer, String> kept = kept(place, index, offset);
    List<Integer> moved =
        switch (part) {
          case SLAB -> blocked.slabs();
          case PANEL -> blocked.panels();
          case LOAD, STORE -> blocked.results();
          case BODY -> List.of();
        };
    for (int access : moved) {
      String element =
          (inVectors ? "*(" + vector + " *)&" : "") + writer.element(statement, access, counters);
      lines.addStatement(
          writer.bound(
              statement,
              counters,
              part == Part.STORE
                  ? element + " = " + kept.get(access) + ";"
                  : kept.get(access) + " = " + element + ";"));
    }
    if (part == Part.BODY) {
      lines.addStatement(
          writer.run(statement, counters, inVectors ? withVectors(kept, counters) : kept));
      blocked.results().stream()
          .filter(this::staysScalar)
          .forEach(access -> lines.add("HL_SCALAR(" + kept.get(access) + ");"));
    }
  }

  /** Compilers would pack such rows into a vector, and then gather its operands. */
  private boolean staysScalar(int result) {
    Nest.Array array = writer.array(statement, result);
    return lanes == 1
        && array.content() == Nest.Content.FLOATING
        && (array.bytes() == Float.BYTES || array.bytes() == Double.BYTES);
  }

  private List<CText> counters(List<CText> first, CText offset, boolean overLanes) {
    Kernel kernel = blocked.kernel();
    var counters = new ArrayList<>(first);
    if (kernel.across() != Kernel.NONE) {
      counters.set(kernel.across(), counters.get(kernel.across()).plus(offset));
    }
    if (overLanes) {
      counters.set(kernel.along(), counters.get(kernel.along()).plus(CText.name(lane)));
    }
    return counters;
  }

  /** Where a row finds the accesses that are not read in place. */
  private Map<Integer, String> kept(Place place, int index, CText offset) {
    String inLane = lanes > 1 ? "[" + lane + "]" : "";
    var kept = new HashMap<Integer, String>();
    results.forEach((access, names) ->
        kept.put(
            access,
            names.get(index) + (width > 1 ? "[%s][%s / %d]".formatted(row, lane, width) : inLane)));
    blocked
        .panels()
        .forEach(access ->
            kept.put(
                access,
                copies.get(access)
                    + "["
                    + place.step().text()
                    + "]"
                    + (lanes > 1 ? inLane : "[0]")));
    CText inSlab =
        place
            .firstRow()
            .times(CText.number(steps))
            .plus(place.step().times(CText.number(rows)))
            .plus(offset);
    blocked
        .slabs()
        .forEach(access -> kept.put(access, copies.get(access) + "[" + inSlab.text() + "]"));
    return kept;
  }

  /** Each operand that moves with the lanes becomes the vector that starts at it. */
  private Map<Integer, String> withVectors(Map<Integer, String> kept, List<CText> counters) {
    var all = new HashMap<>(kept);
    for (int access = 0; access < statement.accesses().size(); access++) {
      if (!results.containsKey(access)
          && statement.accesses().get(access).dependsOn(blocked.kernel().along())) {
        all.put(
            access,
            "(*(const "
                + vector
                + " *)&"
                + kept.getOrDefault(access, writer.element(statement, access, counters))
                + ")");
      }
    }
    return all;
  }
}
