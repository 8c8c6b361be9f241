package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Variable;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Asks isl for loops that keep dependent runs close. The numbers are those of isl/schedule_type.h.
 */
record Scheduler(Polyhedra polyhedra) {
  private static final int BAND = 0;
  private static final int LEAF = 6;
  private static final int SEQUENCE = 9;
  private static final int SET = 10;
  private static final Pattern ROW = Pattern.compile("S(\\d+)\\[[^]]*] -> \\[\\(([^]]*)\\)]");
  private static final Pattern TERM = Pattern.compile("([-+]?)(\\d*)(?:([ip])(\\d+))?");
  private static final Pattern STATEMENT = Pattern.compile("S(\\d+)\\[");

  enum Fusion {
    /** Statements are apart wherever their dependences allow. */
    NONE,
    /** They are together as long as no loop that could be tiled is lost. */
    DEEP,
    /** They share all the loops that they can. */
    ALL
  }

  Tree schedule(List<Integer> statements, Edges edges, Fusion fusion) {
    Isl isl = polyhedra.isl();
    isl.option("schedule_serialize_sccs", fusion == Fusion.NONE ? 1 : 0);
    isl.option("schedule_whole_component", 1);
    isl.option("schedule_maximize_band_depth", fusion == Fusion.ALL ? 0 : 1);
    isl.option("schedule_treat_coalescing", 0);
    isl.option("schedule_max_coefficient", 4);
    isl.option("schedule_max_constant_term", 16);
    // Without strides every row is a plain sum. Wider sets only forbid more.
    Ref dependences = edges.among(statements).union().op("remove_divs");
    Ref near =
        fusion == Fusion.NONE
            ? dependences
            : dependences.op("union", polyhedra.sharedReads(statements).op("remove_divs"));
    Ref schedule =
        isl.make(
                "schedule_constraints", "on_domain", polyhedra.domain(statements).op("remove_divs"))
            .op("set_validity", dependences)
            .op("set_proximity", near)
            .to("schedule", "compute_schedule");
    return SizeShifts.removed(
        tree(schedule.get("schedule_node", "get_root"), statements),
        statements,
        edges.among(statements));
  }

  private Tree tree(Ref node, List<Integer> statements) {
    return switch (node.number("get_type")) {
      case LEAF -> new Tree.Leaf();
      case BAND -> band(node, statements);
      case SEQUENCE, SET -> {
        var branches = new ArrayList<Tree.Branch>();
        for (int at = 0; at < node.number("n_children"); at++) {
          Ref filter = node.op("child", at);
          List<Integer> chosen =
              STATEMENT
                  .matcher(filter.get(Polyhedra.SET, "filter_get_filter").text())
                  .results()
                  .map(name -> Integer.valueOf(name.group(1)))
                  .distinct()
                  .sorted()
                  .toList();
          branches.add(new Tree.Branch(chosen, tree(filter, chosen)));
        }
        // isl leaves out statements that never run, but each needs a place.
        List<Integer> idle =
            statements.stream()
                .filter(
                    at -> branches.stream().noneMatch(branch -> branch.statements().contains(at)))
                .toList();
        if (!idle.isEmpty()) {
          branches.add(new Tree.Branch(idle, new Tree.Leaf()));
        }
        if (node.number("get_type") == SET) {
          branches.sort(Comparator.comparingInt(branch -> branch.statements().getFirst()));
        }
        yield new Tree.Sequence(branches);
      }
      default -> tree(node.op("child", 0), statements);
    };
  }

  private Tree band(Ref node, List<Integer> statements) {
    Ref loops = node.get("multi_union_pw_aff", "band_get_partial_schedule");
    int members = node.number("band_n_member");
    var rows = new TreeMap<Integer, List<Affine>>();
    for (int member = 0; member < members; member++) {
      var found = new HashMap<Integer, Affine>();
      ROW.matcher(loops.get("union_pw_aff", "get_union_pw_aff", member).text())
          .results()
          .forEach(row -> found.put(Integer.valueOf(row.group(1)), parse(row.group(2))));
      statements.forEach(at ->
          rows.computeIfAbsent(at, _ -> new ArrayList<>())
              .add(found.getOrDefault(at, Affine.ZERO)));
    }
    if (members > 1 && !node.is("band_get_permutable")) {
      throw new Isl.GaveUp("a band that is not permutable");
    }
    return new Tree.Band(rows, members, false, tree(node.op("child", 0), statements));
  }

  private static Affine parse(String sum) {
    Affine row = Affine.ZERO;
    for (String written : sum.replace(" ", "").split("(?=[-+])", -1)) {
      Matcher term = TERM.matcher(written);
      if (!term.matches()) {
        throw new Isl.GaveUp("a row that is not a plain sum");
      }
      long factor = Long.parseLong(term.group(1) + (term.group(2).isEmpty() ? "1" : term.group(2)));
      Affine unit =
          term.group(3) == null
              ? Affine.of(1)
              : Affine.of(new Variable(term.group(3).equals("i"), Integer.parseInt(term.group(4))));
      row = row.plus(unit.times(factor));
    }
    return row;
  }

  /**
   * Keeps the user's own loops to a depth, where they carry a dependence around several statements,
   * and schedules what is inside them anew.
   */
  Tree keeping(int depth, List<Integer> statements, Edges edges, Fusion fusion) {
    return keeping(depth, 0, statements, edges, fusion);
  }

  private Tree keeping(int kept, int depth, List<Integer> statements, Edges edges, Fusion fusion) {
    var branches = new ArrayList<Tree.Branch>();
    var free = new ArrayList<Integer>();
    for (List<Integer> group : siblings(statements, depth)) {
      Edges inner = edges.among(group);
      if (depth < kept
          && group.size() > 1
          && inner.anyCarriedBy(progress(depth))
          && inner.components(group).size() < group.size()) {
        flush(free, edges, fusion, branches);
        branches.add(
            new Tree.Branch(
                group,
                kept(
                    group,
                    depth,
                    keeping(kept, depth + 1, group, inner.within(progress(depth)), fusion))));
      } else {
        free.addAll(group);
      }
    }
    flush(free, edges, fusion, branches);
    return branches.size() == 1 ? branches.getFirst().tree() : new Tree.Sequence(branches);
  }

  private void flush(List<Integer> free, Edges edges, Fusion fusion, List<Tree.Branch> branches) {
    if (!free.isEmpty()) {
      List<Integer> statements = List.copyOf(free);
      branches.add(new Tree.Branch(statements, schedule(statements, edges, fusion)));
      free.clear();
    }
  }

  Tree asWritten(List<Integer> statements, int depth) {
    return new Tree.Sequence(
        siblings(statements, depth).stream()
            .map(group ->
                new Tree.Branch(
                    group,
                    statement(group.getFirst()).depth() == depth
                        ? new Tree.Leaf()
                        : kept(group, depth, asWritten(group, depth + 1))))
            .toList());
  }

  private Tree kept(List<Integer> group, int depth, Tree child) {
    return new Tree.Band(
        group.stream()
            .collect(Collectors.toMap(at -> at, at -> List.of(progress(depth).apply(at)))),
        1,
        true,
        child);
  }

  private IntFunction<Affine> progress(int depth) {
    return at -> statement(at).loops().get(depth).progress();
  }

  private Collection<List<Integer>> siblings(List<Integer> statements, int depth) {
    return statements.stream()
        .collect(
            Collectors.groupingBy(
                at -> statement(at).positions().get(depth), TreeMap::new, Collectors.toList()))
        .values();
  }

  private Nest.Statement statement(int index) {
    return polyhedra.nest().statements().get(index);
  }
}
