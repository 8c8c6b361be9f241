package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.List;

/**
 * Whatever made a plan, it is used only if every dependence runs forwards in it, whatever the sizes
 * of its tiles.
 */
final class Legality {
  private Legality() {}

  static void require(Polyhedra polyhedra, Plan plan, Survey survey) {
    Edges edges = Edges.of(polyhedra, polyhedra.isl().read(Polyhedra.MAP, survey.dependences()));
    for (Edges.Edge edge : edges.all()) {
      if (!keeps(polyhedra, edge, plan.order(edge.from()), plan.order(edge.to()))) {
        throw new Isl.GaveUp("the order breaks a dependence");
      }
    }
  }

  /** No loop may take a pair backwards. A loop over tiles may leave any pair to those inside it. */
  private static boolean keeps(
      Polyhedra polyhedra, Edges.Edge edge, List<Dimension> first, List<Dimension> second) {
    String pair =
        polyhedra.run(edge.from())
            + " -> "
            + Notation.run(polyhedra.nest(), edge.to(), "j")
            + " : ";
    Ref open = edge.pairs();
    for (int at = 0; at < Math.min(first.size(), second.size()) && !open.isEmpty(); at++) {
      String from = Notation.of(value(first.get(at)), "i");
      String to = Notation.of(value(second.get(at)), "j");
      if (!open.op("intersect", polyhedra.map(pair + from + " > " + to)).isEmpty()) {
        return false;
      }
      if (!(first.get(at) instanceof Scan scan && scan.stride() > 1)) {
        open = open.op("intersect", polyhedra.map(pair + from + " = " + to));
      }
    }
    return open.isEmpty();
  }

  private static Affine value(Dimension dimension) {
    return switch (dimension) {
      case Fixed fixed -> Affine.of(fixed.value());
      case Scan scan -> scan.row();
    };
  }
}
