package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Has isl generate loops without tiles, and writes them as C. */
final class AstWriter {
  /** Something that isl calls. The statement is null where it is none of the user's. */
  record Callee(
      Nest.@Nullable Statement statement,
      int arguments,
      List<Dimension> order,
      Consumer<List<CText>> write) {}

  private static final int LESS_OR_EQUAL = 18;

  private final Polyhedra polyhedra;
  private final CPrinter printer;
  private final Names names;
  private final Lines lines;
  private boolean wantsThreads;

  AstWriter(Polyhedra polyhedra, CPrinter printer, Names names, Lines lines, boolean threads) {
    this.polyhedra = polyhedra;
    this.printer = printer;
    this.names = names;
    this.lines = lines;
    wantsThreads = threads;
  }

  /**
   * Writes calls in their callees' orders.
   *
   * @param calls whose tuples are named after the callees, and whose counters the orders name
   */
  void write(Ref calls, Ref known, Map<String, Callee> callees) {
    int length =
        callees.values().stream().mapToInt(callee -> callee.order().size()).max().orElseThrow();
    Ref schedule =
        polyhedra.map(
            callees.entrySet().stream()
                .map(callee ->
                    Notation.tuple(
                            callee.getKey(), Notation.counters(callee.getValue().arguments(), "i"))
                        + " -> "
                        + Notation.time(callee.getValue().order(), length))
                .collect(Collectors.joining("; ")));
    write(
        generate(schedule.op("intersect_domain", calls), known, options(callees.values(), length)),
        callees);
  }

  /**
   * One loop for each dimension keeps the code short. An innermost loop is split so that it holds
   * no test.
   */
  private static List<String> options(Collection<Callee> callees, int length) {
    var options = new LinkedHashSet<String>();
    for (Callee callee : callees) {
      List<Dimension> order = callee.order();
      int innermost =
          IntStream.range(0, order.size())
              .filter(at -> order.get(at) instanceof Scan)
              .max()
              .orElse(-1);
      var place = new ArrayList<>(Notation.counters(length, "c"));
      for (int at = 0; at < order.size(); at++) {
        switch (order.get(at)) {
          case Fixed fixed -> place.set(at, Integer.toString(fixed.value()));
          case Scan _ ->
              options.add(
                  Notation.tuple("", place)
                      + " -> "
                      + (at == innermost ? "separate" : "atomic")
                      + "["
                      + at
                      + "]");
        }
      }
    }
    return List.copyOf(options);
  }

  Ast generate(Ref schedule, Ref known, List<String> options) {
    Ref context = known.op("align_params", schedule.get("space", "get_space"));
    Ref build =
        polyhedra
            .isl()
            .make("ast_build", "from_context", context)
            .op("set_options", polyhedra.map(String.join("; ", options)));
    return Ast.of(
        build.get(
            "ast_node",
            "node_from_schedule_map",
            schedule.op("gist_params", context).op("coalesce")));
  }

  /** A test that tells, given what is known, whether a condition holds. */
  String test(Ref condition, Ref known) {
    Ref context = known.op("align_params", condition.get("space", "get_space"));
    return printer
        .print(
            polyhedra
                .isl()
                .make("ast_build", "from_context", context)
                .get(
                    "ast_expr",
                    "expr_from_set",
                    condition.op("align_params", context.get("space", "get_space"))))
        .text();
  }

  private void write(Ast node, Map<String, Callee> callees) {
    switch (node) {
      case Ast.Block block -> block.parts().forEach(part -> write(part, callees));
      case Ast.Call call ->
          Objects.requireNonNull(callees.get(call.name()))
              .write()
              .accept(call.arguments().stream().map(printer::print).toList());
      case Ast.For loop -> writeLoop(loop, callees);
      case Ast.If choice -> {
        lines.open("if (" + printer.print(choice.test()).text() + ")");
        write(choice.then(), callees);
        if (choice.otherwise() != null) {
          lines.orElse();
          write(choice.otherwise(), callees);
        }
        lines.close();
      }
    }
  }

  private void writeLoop(Ast.For loop, Map<String, Callee> callees) {
    List<Use> uses =
        loop.body()
            .calls()
            .distinct()
            .map(name -> Objects.requireNonNull(callees.get(name)))
            .map(callee ->
                new Use(
                    callee.statement(),
                    loop.depth() < callee.order().size()
                            && callee.order().get(loop.depth()) instanceof Scan scan
                        ? scan
                        : new Scan(Affine.ZERO, 1, 0, false)))
            .toList();
    loop(
        new Head("c" + loop.depth(), printer.print(loop.start()), loop.test(), loop.step()),
        uses,
        loop.body().isStraight(),
        () -> write(loop.body(), callees));
  }

  /** What a loop means to one of the things that it runs. */
  record Use(Nest.@Nullable Statement statement, Scan scan) {}

  /**
   * The head of a loop.
   *
   * @param variable isl's name for it
   * @param last the last value, or the first that is not taken
   */
  record Head(String variable, CText first, Ref last, boolean inclusive, long step) {
    Head(String variable, CText first, Ref test, long step) {
      this(
          variable,
          first,
          CPrinter.operands(test).getLast(),
          test.number("get_op_type") == LESS_OR_EQUAL,
          step);
    }
  }

  void loop(Head head, List<Use> uses, boolean innermost, Runnable body) {
    String name = names.free(nameFor(uses), printer.loops().values());
    boolean parallel = uses.stream().allMatch(use -> use.scan().parallel());
    boolean threaded =
        wantsThreads && parallel && uses.stream().allMatch(use -> use.scan().level() > 0);
    if (threaded) {
      lines.add("#pragma omp parallel for schedule(dynamic)");
    } else if (parallel && innermost && uses.stream().allMatch(this::needsPromise)) {
      lines.add("HL_INDEPENDENT");
    }
    String start = head.first().text();
    String last = printer.print(head.last()).within(CText.SUM);
    if (!threaded && innermost && last.matches(".*(HL_|\\?).*")) {
      // GCC ignores a pragma on a loop whose test has branches.
      String bound =
          names.free(name + (head.inclusive() ? "_last" : "_end"), printer.loops().values());
      start += ", " + bound + " = " + last;
      last = bound;
    }
    lines.open(
        "for (long %s = %s; %1$s %s %s; %1$s%s)"
            .formatted(
                name,
                start,
                head.inclusive() ? "<=" : "<",
                last,
                head.step() == 1 ? "++" : " += " + head.step()));
    printer.loops().put(head.variable(), name);
    wantsThreads &= !threaded;
    body.run();
    wantsThreads |= threaded;
    printer.loops().remove(head.variable());
    lines.close();
  }

  /**
   * Whether a compiler would check for overlap before it vectorises the statement, and surely can
   * vectorise it: clang warns where it is asked to and cannot.
   */
  private boolean needsPromise(Use use) {
    Nest nest = polyhedra.nest();
    Nest.Statement statement = use.statement();
    List<Integer> counters = use.scan().row().counters();
    return statement != null
        && !counters.isEmpty()
        && !statement.work().calls()
        && !statement.work().branches()
        && nest.arrays().stream()
            .anyMatch(array -> array.rank() > 0 && array.storage() != Nest.Storage.OBJECT)
        && statement.accesses().stream()
            .allMatch(access ->
                nest.arrays().get(access.array()).bytes() <= Long.BYTES
                    && (access.dependsOn(counters.getLast())
                        ? BlockedKernel.runsAlong(nest, access, counters.getLast())
                        : !access.writes()));
  }

  /** After the counter that it moves in the deepest statement: i for points, ii for tiles. */
  private static String nameFor(List<Use> uses) {
    String name = "hl_at";
    int deepest = -1;
    for (Use use : uses) {
      Nest.Statement statement = use.statement();
      List<Integer> counters = use.scan().row().counters();
      if (statement != null && !counters.isEmpty() && statement.depth() > deepest) {
        deepest = statement.depth();
        String counter = statement.loops().get(counters.getLast()).name();
        int level = use.scan().stride() == 1 ? 0 : use.scan().level();
        name =
            counter.length() == 1
                ? counter.repeat(level + 1)
                : counter + List.of("", "_tile", "_outer").get(level);
      }
    }
    return name;
  }
}
