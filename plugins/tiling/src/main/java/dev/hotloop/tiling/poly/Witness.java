package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes code that hashes each element that a nest surely writes, and no other: gaps may hold
 * anything.
 */
final class Witness {
  private Witness() {}

  static List<String> of(Polyhedra polyhedra) {
    Nest nest = polyhedra.nest();
    var printer = new CPrinter(nest);
    var lines = new Lines();
    var writer = new AstWriter(polyhedra, printer, new Names(nest), lines, false);
    for (int index = 0; index < nest.arrays().size(); index++) {
      int wanted = index;
      Nest.Array array = nest.arrays().get(index);
      Ref written =
          polyhedra
              .accesses(access -> access.array() == wanted && access.writes() && access.certain())
              .to(Polyhedra.SET, "range");
      if (array.storage() != Nest.Storage.EXPANDED && !written.isEmpty()) {
        List<Dimension> order =
            IntStream.range(0, array.rank())
                .<Dimension>mapToObj(at -> new Scan(Affine.counter(at), 1, 0, false))
                .toList();
        var hash =
            new AstWriter.Callee(
                null,
                array.rank(),
                order,
                subscripts ->
                    lines.add(
                        "{ %s hl_value = %s; hl_hash = hl_mix(hl_hash, &hl_value, sizeof hl_value); }"
                            .formatted(array.type(), element(array, subscripts, printer))));
        writer.write(written.op("coalesce"), polyhedra.context(), Map.of("A" + index, hash));
      }
    }
    return lines.all();
  }

  private static String element(Nest.Array array, List<CText> subscripts, CPrinter printer) {
    if (!array.flat()) {
      return array.name()
          + subscripts.stream()
              .map(subscript -> "[" + subscript.text() + "]")
              .collect(Collectors.joining())
          + array.member();
    }
    CText index = subscripts.getFirst();
    for (int at = 1; at < subscripts.size(); at++) {
      index = index.times(printer.print(array.extents().get(at - 1))).plus(subscripts.get(at));
    }
    return array.name() + "[" + index.text() + "]" + array.member();
  }
}
