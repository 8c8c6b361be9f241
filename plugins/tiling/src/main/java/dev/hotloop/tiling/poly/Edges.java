package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** The dependences that the loops chosen so far leave to those inside them. */
record Edges(Polyhedra polyhedra, List<Edge> all) {
  record Edge(int from, int to, Ref pairs) {}

  private static final int IN = 2;
  private static final int OUT = 3;

  static Edges of(Polyhedra polyhedra, Ref dependences) {
    return new Edges(
        polyhedra,
        dependences.get("map_list", "get_map_list").items().stream()
            .filter(map -> !map.isEmpty())
            .map(map ->
                new Edge(
                    statement(map, IN),
                    statement(map, OUT),
                    polyhedra.isl().make(Polyhedra.MAP, "from_map", map)))
            .sorted(Comparator.comparingInt(Edge::from).thenComparingInt(Edge::to))
            .toList());
  }

  private static int statement(Ref map, int side) {
    return Integer.parseInt(map.name("get_tuple_name", side).substring(1));
  }

  Ref union() {
    return all.stream()
        .map(Edge::pairs)
        .reduce(polyhedra.map(""), (left, right) -> left.op("union", right));
  }

  Edges among(Collection<Integer> statements) {
    return new Edges(
        polyhedra,
        all.stream()
            .filter(edge -> statements.contains(edge.from()) && statements.contains(edge.to()))
            .toList());
  }

  /** Those within one iteration of a loop, which has a row for each statement. */
  Edges within(IntFunction<Affine> loop) {
    return new Edges(
        polyhedra,
        all.stream()
            .map(edge ->
                new Edge(edge.from(), edge.to(), edge.pairs().op("intersect", level(edge, loop))))
            .filter(edge -> !edge.pairs().isEmpty())
            .toList());
  }

  boolean anyCarriedBy(IntFunction<Affine> loop) {
    return all.stream().anyMatch(edge -> !edge.pairs().is("is_subset", level(edge, loop)));
  }

  private Ref level(Edge edge, IntFunction<Affine> loop) {
    Nest nest = polyhedra.nest();
    return polyhedra.map(
        Notation.run(nest, edge.from(), "i")
            + " -> "
            + Notation.run(nest, edge.to(), "j")
            + " : "
            + Notation.of(loop.apply(edge.from()), "i")
            + " = "
            + Notation.of(loop.apply(edge.to()), "j"));
  }

  /** The groups that depend on each other in a circle, in a legal order close to the text's. */
  List<List<Integer>> components(List<Integer> statements) {
    int count = polyhedra.nest().statements().size();
    var reaches = new boolean[count][count];
    all.forEach(edge -> reaches[edge.from()][edge.to()] = true);
    for (int via : statements) {
      reaches[via][via] = true;
      for (int from : statements) {
        for (int to : statements) {
          reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
      }
    }
    var left = new ArrayList<>(statements);
    var components = new ArrayList<List<Integer>>();
    while (!left.isEmpty()) {
      int next =
          left.stream()
              .filter(to -> left.stream().allMatch(from -> !reaches[from][to] || reaches[to][from]))
              .findFirst()
              .orElseThrow();
      List<Integer> component =
          left.stream().filter(other -> reaches[next][other] && reaches[other][next]).toList();
      components.add(component);
      left.removeAll(component);
    }
    return components;
  }
}
