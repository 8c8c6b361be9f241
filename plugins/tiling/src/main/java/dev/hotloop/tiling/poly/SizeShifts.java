package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * isl may fuse loops only in name, by starting one a whole size after the other. This parts them
 * again.
 */
final class SizeShifts {
  private SizeShifts() {}

  static Tree removed(Tree tree, List<Integer> statements, Edges edges) {
    return switch (tree) {
      case Tree.Leaf leaf -> leaf;
      case Tree.Sequence sequence ->
          new Tree.Sequence(
              sequence.branches().stream()
                  .map(branch ->
                      branch(
                          branch.tree(),
                          branch.statements().stream().filter(statements::contains).toList(),
                          edges))
                  .filter(branch -> !branch.statements().isEmpty())
                  .toList());
      case Tree.Band band -> band(band, statements, edges);
    };
  }

  private static Tree.Branch branch(Tree tree, List<Integer> statements, Edges edges) {
    return new Tree.Branch(
        statements,
        statements.isEmpty() ? tree : removed(tree, statements, edges.among(statements)));
  }

  private static Tree band(Tree.Band written, List<Integer> statements, Edges edges) {
    Tree.Band band = levelled(written, statements);
    Edges inner = edges;
    for (int at = 0; at < band.members(); at++) {
      int member = at;
      boolean shifted =
          statements.stream()
              .map(statement -> band.row(statement, member))
              .anyMatch(row -> !row.counters().isEmpty() && !sizes(row).equals(Affine.ZERO));
      List<List<Integer>> groups = shifted ? inner.components(statements) : List.of();
      if (groups.size() > 1) {
        Edges left = inner;
        Tree rest = slice(band, member, band.members(), band.child());
        var apart =
            new Tree.Sequence(groups.stream().map(group -> branch(rest, group, left)).toList());
        return member == 0 ? apart : slice(band, 0, member, apart);
      }
      inner = inner.within(statement -> band.row(statement, member));
    }
    return slice(band, 0, band.members(), removed(band.child(), statements, inner));
  }

  /** Takes from each loop a shift that its statements may all drop together. */
  private static Tree.Band levelled(Tree.Band band, List<Integer> statements) {
    List<Affine> shifts =
        IntStream.range(0, band.members())
            .mapToObj(member ->
                statements.stream()
                    .map(statement -> band.row(statement, member))
                    .filter(row -> !row.counters().isEmpty())
                    .findFirst()
                    .map(SizeShifts::sizes)
                    .orElse(Affine.ZERO))
            .toList();
    return new Tree.Band(
        statements.stream()
            .collect(
                Collectors.toMap(
                    statement -> statement,
                    statement ->
                        IntStream.range(0, band.members())
                            .mapToObj(
                                member -> band.row(statement, member).minus(shifts.get(member)))
                            .toList())),
        band.members(),
        band.kept(),
        band.child());
  }

  private static Affine sizes(Affine row) {
    var terms = new TreeMap<>(row.terms());
    terms.keySet().removeIf(variable -> variable.counts());
    return new Affine(terms, 0);
  }

  private static Tree.Band slice(Tree.Band band, int from, int to, Tree child) {
    return new Tree.Band(
        band.rows().entrySet().stream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, entry -> List.copyOf(entry.getValue().subList(from, to)))),
        to - from,
        band.kept(),
        child);
  }
}
