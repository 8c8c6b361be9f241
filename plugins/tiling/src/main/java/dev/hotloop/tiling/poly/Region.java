package dev.hotloop.tiling.poly;

import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the loops written so far leave to the code inside them. The variable of the loop at depth d
 * is isl's parameter {@code o<d>}, and a multiple of that loop's stride.
 *
 * @param known what holds of the sizes and those variables, wherever the code runs
 * @param strides by depth
 */
record Region(Polyhedra polyhedra, Ref runs, Ref known, List<Integer> strides) {
  static Region of(Polyhedra polyhedra) {
    return new Region(
        polyhedra, polyhedra.domain(polyhedra.statements()), polyhedra.context(), List.of());
  }

  static String variable(int depth) {
    return "o" + depth;
  }

  int depth() {
    return strides.size();
  }

  Region with(Ref others) {
    return new Region(polyhedra, others, known, strides);
  }

  Region only(List<Integer> statements) {
    return with(
        runs.op(
            "intersect",
            polyhedra.set(
                statements.stream().map(polyhedra::run).collect(Collectors.joining("; ")))));
  }

  Region knowing(Ref fact) {
    return new Region(polyhedra, runs, known.op("intersect", fact), strides);
  }

  Region knowing(String fact) {
    return knowing(condition(fact));
  }

  boolean implies(String fact) {
    return known.is("is_subset", condition(fact));
  }

  private Ref condition(String fact) {
    return polyhedra.isl().read("set", Notation.braced(": " + fact));
  }

  /** The runs, where what is known holds. */
  Ref possible() {
    return runs.op("intersect_params", known).op("coalesce");
  }

  /** The sizes and variables at which anything runs. */
  Ref inhabited() {
    return possible().to("set", "params").op("coalesce");
  }

  /** Inside a dimension that needs no loop. */
  Region deeper() {
    return deeper(1);
  }

  /** Inside a loop, before its variable restricts the runs. */
  Region deeper(int stride) {
    return new Region(
        polyhedra, runs, known, Stream.concat(strides.stream(), Stream.of(stride)).toList());
  }
}
