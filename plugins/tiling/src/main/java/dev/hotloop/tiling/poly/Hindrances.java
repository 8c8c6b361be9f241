package dev.hotloop.tiling.poly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Obstacle;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names the dependence that most restricts a nest's order. */
final class Hindrances {
  private Hindrances() {}

  /** The fewer subscripts the data have, the more runs they tie together. */
  static @Nullable Obstacle first(Polyhedra polyhedra, Edges edges) {
    Nest nest = polyhedra.nest();
    List<Integer> arrays =
        IntStream.range(0, nest.arrays().size())
            .boxed()
            .filter(nest::writes)
            .sorted(Comparator.comparingInt(array -> nest.arrays().get(array).rank()))
            .toList();
    for (int array : arrays) {
      for (Edges.Edge edge :
          edges.all().stream()
              .sorted(Comparator.comparing(each -> each.from() == each.to()))
              .toList()) {
        Isl.Ref writes =
            polyhedra.accesses(
                List.of(edge.from()), access -> access.array() == array && access.writes());
        Isl.Ref uses = polyhedra.accesses(List.of(edge.to()), access -> access.array() == array);
        if (!writes.op("apply_range", uses.op("reverse")).op("intersect", edge.pairs()).isEmpty()) {
          return describe(nest, nest.arrays().get(array), edge);
        }
      }
    }
    return null;
  }

  private static Obstacle describe(Nest nest, Nest.Array array, Edges.Edge edge) {
    String user =
        edge.from() == edge.to()
            ? "a later iteration"
            : "line " + nest.statements().get(edge.to()).line();
    return new Obstacle(
        nest.statements().get(edge.from()).line(),
        "It writes `"
            + new String(array.name().getBytes(ISO_8859_1), UTF_8)
            + "`, which "
            + user
            + " depends on, so their order must stay.",
        array.rank() == 0
            ? "If the order does not matter to you, keep a partial result for each row in an array."
            : "If it may use the old values, write the new ones to a second array.");
  }
}
