package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A schedule as isl's scheduler gives it. */
sealed interface Tree {
  /**
   * Loops that may run in any order.
   *
   * @param rows by statement, one for each loop
   * @param kept whether it is one of the user's own loops, which stays as it is
   */
  record Band(Map<Integer, List<Affine>> rows, int members, boolean kept, Tree child)
      implements Tree {
    Affine row(int statement, int member) {
      return Objects.requireNonNull(rows.get(statement)).get(member);
    }
  }

  record Sequence(List<Branch> branches) implements Tree {}

  record Branch(List<Integer> statements, Tree tree) {}

  record Leaf() implements Tree {}

  /** The most loops in one band that may be tiled. */
  default int widest() {
    return switch (this) {
      case Band band -> Math.max(band.kept() ? 0 : band.members(), band.child().widest());
      case Sequence sequence ->
          sequence.branches().stream().mapToInt(branch -> branch.tree().widest()).max().orElse(0);
      case Leaf _ -> 0;
    };
  }
}
