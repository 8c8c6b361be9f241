package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Dimension.Fixed;
import dev.hotloop.tiling.plan.Dimension.Scan;
import dev.hotloop.tiling.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes a plan's loops as C: those over tiles one by one, and the rest as isl generates them. */
final class LoopWriter {
  private final Polyhedra polyhedra;
  private final Plan plan;
  private final Lines lines = new Lines();
  private final AstWriter asts;
  private final StridedLoops loops;
  private final StatementWriter statements;
  private final Map<Integer, KernelLoops> kernels = new TreeMap<>();

  private LoopWriter(Polyhedra polyhedra, Plan plan, Survey survey) {
    this.polyhedra = polyhedra;
    this.plan = plan;
    Nest nest = polyhedra.nest();
    var printer = new CPrinter(nest);
    var names = new Names(nest);
    asts = new AstWriter(polyhedra, printer, names, lines, plan.threads());
    loops = new StridedLoops(asts, printer, lines);
    statements = new StatementWriter(nest, survey, names);
    for (BlockedKernel kernel : plan.kernels(nest)) {
      kernels.put(
          kernel.kernel().statement(),
          new KernelLoops(kernel, new KernelWriter(kernel, statements, names, lines), loops));
    }
  }

  static Code code(Polyhedra polyhedra, Plan plan, Survey survey) {
    Legality.require(polyhedra, plan, survey);
    var writer = new LoopWriter(polyhedra, plan, survey);
    writer.write(polyhedra.statements(), Region.of(polyhedra));
    List<String> lines = writer.lines.all();
    // A kernel that no tile can use is left out.
    String text = String.join("\n", lines);
    return new Code(
        lines,
        writer.statements.allocations().stream()
            .filter(each -> text.contains(each.name() + "["))
            .toList());
  }

  /** The statements' orders agree up to the region's depth. */
  private void write(List<Integer> group, Region region) {
    int depth = region.depth();
    if (group.stream().noneMatch(statement -> hasStrides(statement, depth))) {
      plain(group, region, depth);
    } else if (plan.order(group.getFirst()).get(depth) instanceof Scan) {
      var scans = new TreeMap<Integer, Scan>();
      group.forEach(statement -> scans.put(statement, (Scan) plan.order(statement).get(depth)));
      loops.write(region, scans, inside -> write(group, inside));
    } else {
      group.stream()
          .collect(
              Collectors.groupingBy(
                  statement -> ((Fixed) plan.order(statement).get(depth)).value(),
                  TreeMap::new,
                  Collectors.toList()))
          .values()
          .forEach(part -> sibling(part, region.only(part)));
    }
  }

  private void sibling(List<Integer> group, Region region) {
    Optional<KernelLoops> kernel =
        group.stream()
            .map(kernels::get)
            .filter(Objects::nonNull)
            .filter(each -> each.blocked().tile().size() == region.depth())
            .findFirst();
    if (kernel.isPresent()) {
      kernel.get().write(region, (some, part) -> plain(some, part, region.depth()));
    } else {
      write(group, region.deeper());
    }
  }

  private boolean hasStrides(int statement, int depth) {
    return kernels.containsKey(statement)
        || plan.order(statement).stream()
            .skip(depth)
            .anyMatch(dimension -> dimension instanceof Scan scan && scan.stride() > 1);
  }

  /** Runs statements in their orders from a depth on. */
  private void plain(List<Integer> group, Region region, int depth) {
    var callees = new TreeMap<String, AstWriter.Callee>();
    for (int index : group) {
      Nest.Statement statement = polyhedra.nest().statements().get(index);
      callees.put(
          "S" + index,
          new AstWriter.Callee(
              statement,
              statement.depth(),
              plan.order(index).stream().skip(depth).toList(),
              counters -> lines.addStatement(statements.run(statement, counters, Map.of()))));
    }
    asts.write(region.runs(), region.known(), callees);
  }
}
