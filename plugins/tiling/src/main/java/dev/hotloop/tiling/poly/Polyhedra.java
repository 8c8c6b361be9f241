package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A nest's iterations and accesses as isl's sets and maps.
 *
 * @param context what the guard ensures of the sizes
 */
record Polyhedra(Isl isl, Nest nest, Ref context) {
  static final String SET = "union_set";
  static final String MAP = "union_map";

  static Polyhedra of(Isl isl, Nest nest, Survey survey) {
    return new Polyhedra(isl, nest, isl.read("set", survey.context()));
  }

  Ref set(String body) {
    return isl.read(SET, Notation.braced(body));
  }

  Ref map(String body) {
    return isl.read(MAP, Notation.braced(body));
  }

  List<Integer> statements() {
    return IntStream.range(0, nest.statements().size()).boxed().toList();
  }

  String run(int statement) {
    return Notation.run(nest, statement, "i");
  }

  Ref domain(Collection<Integer> statements) {
    return set(statements.stream()
            .map(at -> run(at) + " : " + Notation.of(nest.statements().get(at).domain()))
            .collect(Collectors.joining("; ")))
        .op("intersect_params", context);
  }

  /** From the runs of all statements to the elements that the chosen accesses touch. */
  Ref accesses(Predicate<Nest.Access> chosen) {
    return accesses(statements(), chosen);
  }

  Ref accesses(Collection<Integer> statements, Predicate<Nest.Access> chosen) {
    var parts = new ArrayList<String>();
    for (int statement : statements) {
      for (Nest.Access access : nest.statements().get(statement).accesses()) {
        if (chosen.test(access)) {
          String element =
              Notation.tuple(
                  "A" + access.array(), access.subscripts().stream().map(Notation::of).toList());
          parts.add(run(statement) + " -> " + element + " : " + Notation.of(access.when()));
        }
      }
    }
    return map(String.join("; ", parts)).op("intersect_domain", domain(statements));
  }

  /** From runs to their times. */
  private Ref writtenOrder() {
    int length = 2 * nest.statements().stream().mapToInt(Nest.Statement::depth).max().orElse(0) + 1;
    return map(
        statements().stream()
            .map(at ->
                run(at) + " -> " + Notation.time(writtenOrder(nest.statements().get(at)), length))
            .collect(Collectors.joining("; ")));
  }

  private static List<Dimension> writtenOrder(Nest.Statement statement) {
    var order =
        new ArrayList<Dimension>(List.of(new Dimension.Fixed(statement.positions().getFirst())));
    for (Nest.Loop loop : statement.loops()) {
      order.add(new Dimension.Scan(loop.progress(), 1, 0, false));
      order.add(new Dimension.Fixed(statement.positions().get(loop.depth() + 1)));
    }
    return order;
  }

  /** The pairs of runs whose order must stay. Those that follow from others are left out. */
  Ref dependences() {
    Ref order = writtenOrder();
    Ref kills = accesses(Nest.Access::overwrites);
    Ref writes = accesses(Nest.Access::writes);
    Ref reads = accesses(Nest.Access::reads);
    return flow(reads, kills, writes, order)
        .op("union", flow(writes, kills, writes.op("union", reads), order))
        .op("coalesce");
  }

  private Ref flow(Ref sinks, Ref kills, Ref sources, Ref order) {
    return isl.make("union_access_info", "from_sink", sinks)
        .op("set_must_source", kills)
        .op("set_may_source", sources)
        .op("set_schedule_map", order)
        .to("union_flow", "compute_flow")
        .get(MAP, "get_may_dependence");
  }

  /**
   * The pairs of runs of two statements that read one element of a matrix, the earlier statement
   * first.
   */
  Ref sharedReads(List<Integer> statements) {
    Predicate<Nest.Access> ofMatrix =
        access -> access.subscripts().size() > 1 && !nest.writes(access.array());
    Ref pairs = map("");
    for (int at = 1; at < statements.size(); at++) {
      pairs =
          pairs.op(
              "union",
              accesses(statements.subList(0, at), ofMatrix)
                  .op(
                      "apply_range",
                      accesses(List.of(statements.get(at)), ofMatrix).op("reverse")));
    }
    return pairs;
  }
}
