package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.BlockedKernel.Part;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has isl generate a plan's loops, and writes them as C. */
final class LoopWriter {
  /** Something that isl calls. The statement is null for the witness. */
  private record Callee(
      Nest.@Nullable Statement statement, List<Dimension> order, Consumer<List<CText>> write) {}

  private static final int LESS_OR_EQUAL = 18;

  private final Polyhedra polyhedra;
  private final Nest nest;
  private final CPrinter printer;
  private final Names names;
  private final Lines lines = new Lines();
  private final Map<String, Callee> callees = new HashMap<>();
  private final Map<String, KernelWriter> kernels = new TreeMap<>();
  private boolean wantsThreads;

  LoopWriter(Polyhedra polyhedra) {
    this.polyhedra = polyhedra;
    nest = polyhedra.nest();
    printer = new CPrinter(nest);
    names = new Names(nest);
  }

  /** Visits each element that the nest surely writes, and no other: gaps may hold anything. */
  List<String> witness() {
    for (int index = 0; index < nest.arrays().size(); index++) {
      int wanted = index;
      Nest.Array array = nest.arrays().get(index);
      Ref written =
          polyhedra
              .accesses(access -> access.array() == wanted && access.writes() && access.certain())
              .to(Polyhedra.SET, "range");
      if (array.storage() != Nest.Storage.EXPANDED && !written.isEmpty()) {
        callees.put(
            "A" + index,
            new Callee(
                null,
                List.of(),
                subscripts -> {
                  String element = element(array, subscripts);
                  lines.add(
                      "{ "
                          + array.type()
                          + " hl_value = "
                          + element
                          + "; hl_hash = hl_mix(hl_hash, &hl_value, sizeof hl_value); }");
                }));
        List<String> counters = Notation.counters(array.rank(), "i");
        Ref order =
            polyhedra.map(
                Notation.tuple("A" + index, counters) + " -> " + Notation.tuple("", counters));
        write(generate(order.op("intersect_domain", written.op("coalesce")), List.of()));
      }
    }
    return lines.all();
  }

  private String element(Nest.Array array, List<CText> subscripts) {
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

  Code code(Plan plan, Survey survey) {
    List<Integer> all = polyhedra.statements();
    List<BlockedKernel> blocked = plan.kernels(nest);
    int length =
        Stream.concat(
                all.stream().map(plan::order),
                blocked.stream().map(kernel -> kernel.order(Part.BODY)))
            .mapToInt(List::size)
            .max()
            .orElseThrow();
    Ref plain = polyhedra.schedule(all, plan::order, length);
    requireLegal(plain, survey);

    var writer = new StatementWriter(nest, survey, names);
    for (int index : all) {
      Nest.Statement statement = nest.statements().get(index);
      callees.put(
          "S" + index,
          new Callee(
              statement,
              plan.order(index),
              counters -> lines.addStatement(writer.run(statement, counters, Map.of()))));
    }
    Ref schedule = plain.op("intersect_domain", polyhedra.domain(all));
    String lane = blocked.isEmpty() ? "" : names.claim("lane");
    for (BlockedKernel kernel : blocked) {
      var sets = new KernelSets(polyhedra, kernel);
      var parts = new KernelWriter(kernel, writer, names, lane);
      kernels.put(Part.BODY.name() + kernel.kernel().statement(), parts);
      schedule = schedule.op("subtract_domain", sets.covered());
      for (Part part : Part.values()) {
        if ((part != Part.SLAB || !kernel.slabs().isEmpty())
            && (part != Part.PANEL || !kernel.panels().isEmpty())) {
          String name = part.name() + kernel.kernel().statement();
          callees.put(
              name,
              new Callee(
                  kernel.statement(),
                  kernel.order(part),
                  arguments -> parts.write(part, arguments, lines)));
          schedule = schedule.op("union", sets.schedule(part, name, length));
        }
      }
    }
    wantsThreads = plan.threads();
    Ast loops = generate(schedule.op("coalesce"), options(plan, length));
    declare(loops, -1);
    write(loops);
    // isl drops a kernel that no tile can use.
    String text = String.join("\n", lines.all());
    return new Code(
        lines.all(),
        writer.allocations().stream().filter(each -> text.contains(each.name() + "[")).toList());
  }

  /** Whatever made the order, it is used only if every dependence runs forwards in it. */
  private void requireLegal(Ref schedule, Survey survey) {
    Ref dependences = polyhedra.isl().read(Polyhedra.MAP, survey.dependences());
    Ref times = dependences.op("apply_domain", schedule).op("apply_range", schedule);
    for (Ref pairs : times.get("map_list", "get_map_list").items()) {
      Ref notAfter =
          polyhedra.isl().make("map", "lex_ge", pairs.get("space", "get_space").op("range"));
      if (!pairs.op("intersect", notAfter).isEmpty()) {
        throw new Isl.GaveUp("the order breaks a dependence");
      }
    }
  }

  /**
   * One loop for each dimension of tiles keeps the code short. An innermost loop is split so that
   * it holds no test.
   */
  private List<String> options(Plan plan, int length) {
    var options = new LinkedHashSet<String>();
    for (int statement : polyhedra.statements()) {
      List<Dimension> order = plan.order(statement);
      int innermost =
          IntStream.range(0, order.size())
              .filter(at -> order.get(at) instanceof Dimension.Scan)
              .max()
              .orElse(-1);
      var place = new ArrayList<>(Notation.counters(length, "c"));
      for (int at = 0; at < order.size(); at++) {
        switch (order.get(at)) {
          case Dimension.Fixed fixed -> place.set(at, Integer.toString(fixed.value()));
          case Dimension.Scan _ ->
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

  private Ast generate(Ref schedule, List<String> options) {
    Ref context = polyhedra.context().op("align_params", schedule.get("space", "get_space"));
    Ref build =
        polyhedra
            .isl()
            .make("ast_build", "from_context", context)
            .op("set_options", polyhedra.map(String.join("; ", options)));
    return Ast.of(build.get("ast_node", "node_from_schedule_map", schedule));
  }

  private void write(Ast node) {
    switch (node) {
      case Ast.Block block -> block.parts().forEach(this::write);
      case Ast.Call call ->
          callee(call.name())
              .write()
              .accept(call.arguments().stream().map(printer::print).toList());
      case Ast.For loop -> loop(loop);
      case Ast.If choice -> {
        lines.open("if (" + printer.print(choice.test()).text() + ")");
        write(choice.then());
        if (choice.otherwise() != null) {
          lines.orElse();
          write(choice.otherwise());
        }
        lines.close();
      }
    }
  }

  private void loop(Ast.For loop) {
    List<Callee> inside = loop.body().calls(-1).distinct().map(this::callee).toList();
    String name = names.free(nameFor(loop.depth(), inside), printer.loops().values());
    String start = printer.print(loop.start()).text();
    printer.loops().put("c" + loop.depth(), name);
    String test = printer.print(loop.test()).text();
    boolean parallel =
        inside.stream()
            .allMatch(
                callee -> scan(callee, loop.depth()).filter(Dimension.Scan::parallel).isPresent());
    boolean threaded =
        wantsThreads
            && parallel
            && inside.stream()
                .allMatch(callee -> scan(callee, loop.depth()).orElseThrow().level() > 0);
    if (threaded) {
      lines.add("#pragma omp parallel for schedule(dynamic)");
    } else if (parallel
        && loop.body().isStraight()
        && inside.stream().allMatch(callee -> needsPromise(callee, loop.depth()))) {
      lines.add("HL_INDEPENDENT");
    }
    List<Ref> sides = CPrinter.operands(loop.test());
    if (!threaded && test.matches(".*(HL_|\\?).*") && test.startsWith(name + " <")) {
      // GCC ignores a pragma on a loop whose test has branches.
      boolean inclusive = loop.test().number("get_op_type") == LESS_OR_EQUAL;
      String bound = names.free(name + (inclusive ? "_last" : "_end"), printer.loops().values());
      start += ", " + bound + " = " + printer.print(sides.getLast()).text();
      test = name + (inclusive ? " <= " : " < ") + bound;
    }
    lines.open(
        "for (long "
            + name
            + " = "
            + start
            + "; "
            + test
            + "; "
            + name
            + (loop.step() == 1 ? "++" : " += " + loop.step())
            + ")");
    wantsThreads &= !threaded;
    declare(loop.body(), loop.depth());
    write(loop.body());
    wantsThreads |= threaded;
    lines.close();
    printer.loops().remove("c" + loop.depth());
  }

  /**
   * A kernel's variables belong to the innermost loop around all their uses, so each thread has its
   * own.
   */
  private void declare(Ast body, int depth) {
    kernels.forEach((name, kernel) -> {
      int panelDepth = kernel.blocked().laneDepth();
      if (depth <= panelDepth && body.calls(panelDepth).anyMatch(name::equals)) {
        kernel.declarePanels(lines);
      }
      if (depth <= panelDepth + 2 && body.calls(panelDepth + 2).anyMatch(name::equals)) {
        kernel.declareResults(lines);
      }
    });
  }

  /**
   * Whether a compiler would check for overlap before it vectorises the statement, and surely can
   * vectorise it: clang warns where it is asked to and cannot.
   */
  private boolean needsPromise(Callee callee, int depth) {
    Nest.Statement statement = callee.statement();
    List<Integer> counters = scan(callee, depth).orElseThrow().row().counters();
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

  private static Optional<Dimension.Scan> scan(Callee callee, int depth) {
    return depth < callee.order().size() && callee.order().get(depth) instanceof Dimension.Scan scan
        ? Optional.of(scan)
        : Optional.empty();
  }

  /** After the counter that it moves in the deepest statement: i for points, ii for tiles. */
  private static String nameFor(int depth, List<Callee> inside) {
    String name = "hl_at";
    int deepest = -1;
    for (Callee callee : inside) {
      Nest.Statement statement = callee.statement();
      Optional<Dimension.Scan> scan =
          scan(callee, depth).filter(each -> !each.row().counters().isEmpty());
      if (statement != null && scan.isPresent() && statement.depth() > deepest) {
        deepest = statement.depth();
        String counter = statement.loops().get(scan.get().row().counters().getLast()).name();
        int level = scan.get().stride() == 1 ? 0 : scan.get().level();
        name =
            counter.length() == 1
                ? counter.repeat(level + 1)
                : counter + List.of("", "_tile", "_outer").get(level);
      }
    }
    return name;
  }

  private Callee callee(String name) {
    return Objects.requireNonNull(callees.get(name));
  }
}
