package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Directions;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns a schedule into a shape: which bands have tiles, and what order the loops take inside a
 * tile.
 */
final class ShapeBuilder {
  /** What an innermost loop loses, in loads, by a stride, a dependence or by not moving at all. */
  private static final double STRIDED = 3;

  private static final double CARRIED = 4;
  private static final double IDLE = 100;

  private final Nest nest;
  private final boolean joined;
  private final SortedMap<Integer, List<Shape.Step>> steps = new TreeMap<>();
  private final List<Shape.Band> bands = new ArrayList<>();
  private final List<Kernel> kernels = new ArrayList<>();

  private ShapeBuilder(Nest nest, boolean joined) {
    this.nest = nest;
    this.joined = joined;
  }

  /**
   * Builds the shape of some statements.
   *
   * @param joined whether statements share their loops inside a tile, too
   */
  static Shape build(
      String name, Tree tree, List<Integer> statements, Edges edges, boolean joined) {
    var builder = new ShapeBuilder(edges.polyhedra().nest(), joined);
    statements.forEach(statement -> builder.steps.put(statement, new ArrayList<>()));
    builder.descend(tree, statements, edges.among(statements), false);
    return new Shape(name, builder.steps, List.copyOf(builder.bands), List.copyOf(builder.kernels));
  }

  private void descend(Tree tree, List<Integer> statements, Edges edges, boolean inTile) {
    switch (tree) {
      case Tree.Leaf _ -> {
        List<Integer> ordered =
            edges.components(statements).stream().flatMap(List::stream).toList();
        IntStream.range(0, ordered.size()).forEach(at -> place(List.of(ordered.get(at)), at));
      }
      case Tree.Sequence sequence -> {
        int position = 0;
        for (Tree.Branch branch : sequence.branches()) {
          List<Integer> group = branch.statements().stream().filter(statements::contains).toList();
          if (!group.isEmpty()) {
            place(group, position++);
            descend(branch.tree(), group, edges.among(group), inTile);
          }
        }
      }
      case Tree.Band band -> {
        List<Integer> members = IntStream.range(0, band.members()).boxed().toList();
        boolean tiled =
            !inTile
                && !band.kept()
                && (band.members() > 1 || (statements.size() > 1 && band.child().widest() < 2));
        if (tiled) {
          openTiles(band, statements, edges);
        }
        inside(band, members, statements, edges, inTile || tiled, tiled);
      }
    }
  }

  private void openTiles(Tree.Band band, List<Integer> statements, Edges edges) {
    int deepest = deepest(statements).getFirst();
    var members = new ArrayList<Shape.Member>();
    for (int member = 0; member < band.members(); member++) {
      List<Integer> counters = band.row(deepest, member).counters();
      String name =
          counters.isEmpty()
              ? "c" + member
              : nest.statements().get(deepest).loops().get(counters.getLast()).name();
      members.add(new Shape.Member(name, !edges.anyCarriedBy(loop(band, member))));
    }
    statements.forEach(at ->
        stepsOf(at)
            .add(
                new Shape.Tiles(
                    bands.size(), List.copyOf(Objects.requireNonNull(band.rows().get(at))))));
    bands.add(new Shape.Band(List.copyOf(statements), List.copyOf(members)));
  }

  /**
   * Parts the statements as soon as their dependences allow, so that each gets its own best loop
   * innermost.
   */
  private void inside(
      Tree.Band band,
      List<Integer> members,
      List<Integer> statements,
      Edges edges,
      boolean inTile,
      boolean first) {
    List<List<Integer>> groups =
        joined || !inTile ? List.of(statements) : edges.components(statements);
    for (int position = 0; position < groups.size(); position++) {
      List<Integer> group = groups.get(position);
      Edges inner = edges.among(group);
      if (first && !joined) {
        Optional<Kernel> kernel =
            deepest(group).stream()
                .flatMap(at -> KernelFinder.find(nest, at, stepsOf(at), group).stream())
                .findFirst();
        kernel.ifPresent(kernels::add);
      }
      place(group, position);
      if (members.isEmpty()) {
        descend(band.child(), group, inner, inTile);
        continue;
      }
      int outermost = outermost(band, members, group, inner);
      boolean parallel = !inner.anyCarriedBy(loop(band, outermost));
      group.forEach(at -> stepsOf(at).add(new Shape.Loop(band.row(at, outermost), parallel)));
      List<Integer> rest = members.stream().filter(member -> member != outermost).toList();
      inside(
          band, rest, group, parallel ? inner : inner.within(loop(band, outermost)), inTile, false);
    }
  }

  private int outermost(Tree.Band band, List<Integer> members, List<Integer> group, Edges edges) {
    if (members.size() == 1) {
      return members.getFirst();
    }
    Map<Integer, Double> costs =
        members.stream()
            .collect(
                Collectors.toMap(
                    member -> member,
                    member -> costInnermost(band, member, members, group, edges)));
    int innermost =
        members.reversed().stream()
            .min(Comparator.comparingDouble(member -> Objects.requireNonNull(costs.get(member))))
            .orElseThrow();
    return members.stream().filter(member -> member != innermost).findFirst().orElseThrow();
  }

  private double costInnermost(
      Tree.Band band, int member, List<Integer> members, List<Integer> group, Edges edges) {
    List<Integer> others = members.stream().filter(other -> other != member).toList();
    Edges left = edges.among(deepest(group));
    for (int other : others) {
      left = left.within(loop(band, other));
    }
    double cost = left.anyCarriedBy(loop(band, member)) ? CARRIED * deepest(group).size() : 0;
    for (int at : deepest(group)) {
      Nest.Statement statement = nest.statements().get(at);
      var rows = new ArrayList<Affine>();
      stepsOf(at)
          .forEach(step -> {
            if (step instanceof Shape.Loop outer) {
              rows.add(outer.row());
            }
          });
      others.forEach(other -> rows.add(band.row(at, other)));
      boolean repeats =
          rows.stream().anyMatch(row -> row.terms().equals(band.row(at, member).terms()));
      rows.add(band.row(at, member));
      double[] direction =
          repeats ? null : Directions.of(rows, statement.depth()).get(rows.getLast().terms());
      cost +=
          direction == null
              ? IDLE
              : STRIDED
                  * (double)
                      statement.accesses().stream()
                          .filter(access -> !Directions.isDense(access, direction))
                          .count();
    }
    return cost;
  }

  private List<Integer> deepest(List<Integer> statements) {
    int depth =
        statements.stream().mapToInt(at -> nest.statements().get(at).depth()).max().orElseThrow();
    return statements.stream().filter(at -> nest.statements().get(at).depth() == depth).toList();
  }

  private static IntFunction<Affine> loop(Tree.Band band, int member) {
    return statement -> band.row(statement, member);
  }

  private void place(List<Integer> statements, int position) {
    statements.forEach(at -> stepsOf(at).add(new Shape.Position(position)));
  }

  private List<Shape.Step> stepsOf(int statement) {
    return Objects.requireNonNull(steps.get(statement));
  }
}
