package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Template;
import dev.hotloop.tiling.plan.BlockedKernel;
import dev.hotloop.tiling.plan.Kernel;
import dev.hotloop.tiling.plan.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sees whether a statement accumulates in a way that suits a block of registers. */
final class KernelFinder {
  private KernelFinder() {}

  /**
   * Looks at one statement of a group.
   *
   * @param steps the statement's, up to and with its tiles
   */
  static Optional<Kernel> find(Nest nest, int index, List<Shape.Step> steps, List<Integer> group) {
    Nest.Statement statement = nest.statements().get(index);
    Shape.Tiles tiles = (Shape.Tiles) steps.getLast();
    List<Affine> outer =
        steps.stream()
            .flatMap(
                step -> step instanceof Shape.Loop loop ? Stream.of(loop.row()) : Stream.empty())
            .toList();
    List<Integer> fixed = outer.stream().flatMap(row -> row.counters().stream()).toList();
    var members = new TreeMap<Integer, Integer>();
    for (int member = 0; member < tiles.rows().size(); member++) {
      for (int counter : tiles.rows().get(member).counters()) {
        if (members.put(counter, member) != null
            || Math.abs(tiles.rows().get(member).factor(counter)) != 1) {
          return Optional.empty();
        }
      }
    }
    List<Nest.Access> results = statement.accesses().stream().filter(Nest.Access::writes).toList();
    List<Integer> free =
        IntStream.range(0, statement.depth())
            .filter(counter -> !fixed.contains(counter))
            .boxed()
            .toList();
    List<Integer> reductions =
        free.stream()
            .filter(counter -> results.stream().noneMatch(result -> result.dependsOn(counter)))
            .toList();
    List<Integer> spread =
        free.stream()
            .filter(counter -> results.stream().allMatch(result -> result.dependsOn(counter)))
            .toList();
    boolean suits =
        Stream.concat(outer.stream(), tiles.rows().stream())
                .allMatch(row -> row.counters().size() < 2)
            && !results.isEmpty()
            && results.stream()
                .allMatch(result -> result.reads() && result.certain() && result.replaceable())
            && !reductions.isEmpty()
            && reductions.size() + spread.size() == free.size();
    List<Integer> blockable =
        spread.reversed().stream()
            .filter(counter -> Math.abs(statement.loops().get(counter).step()) == 1)
            .filter(counter ->
                !members.containsKey(counter)
                    || tiles
                            .rows()
                            .get(Objects.requireNonNull(members.get(counter)))
                            .factor(counter)
                        == 1)
            .toList();
    if (!suits || blockable.isEmpty()) {
      return Optional.empty();
    }

    int along = Kernel.NONE;
    int across = blockable.getFirst();
    long best = -1;
    for (int lanes : blockable) {
      for (int rows :
          Stream.concat(
                  blockable.stream().filter(counter -> counter != lanes), Stream.of(Kernel.NONE))
              .toList()) {
        long shared =
            rows == Kernel.NONE
                ? 0
                : 1
                    + statement.accesses().stream()
                        .filter(access -> access.dependsOn(lanes) && !access.dependsOn(rows))
                        .count();
        if (shared > best && vectorises(nest, statement, lanes, rows, reductions)) {
          along = lanes;
          across = rows;
          best = shared;
        }
      }
    }
    var around = new ArrayList<>(spread);
    around.removeAll(List.of(along, across));
    return Optional.of(
        new Kernel(
            index,
            tiles.band(),
            steps.size(),
            group,
            across,
            along,
            reductions,
            List.copyOf(around),
            members,
            ragged(statement, group.size() > 1 ? reductions : List.of()),
            along != Kernel.NONE && results.size() == 1 && suitsVectors(statement, along)));
  }

  private static boolean suitsVectors(Nest.Statement statement, int lanes) {
    return statement.work().lanewise().contains(lanes)
        && statement.hidden().isEmpty()
        && statement.text().pieces().stream().noneMatch(Template.Counter.class::isInstance)
        && statement.accesses().stream()
            .allMatch(access -> access.replaceable() || !access.dependsOn(lanes));
  }

  /** Every operand lies along the lanes, stands still, or can be copied so that it does. */
  private static boolean vectorises(
      Nest nest, Nest.Statement statement, int lanes, int rows, List<Integer> reductions) {
    return statement.accesses().stream()
        .filter(access -> access.dependsOn(lanes) && !BlockedKernel.runsAlong(nest, access, lanes))
        .allMatch(access ->
            rows != Kernel.NONE
                && !access.dependsOn(rows)
                && reductions.size() == 1
                && BlockedKernel.isCopyable(access));
  }

  /** With the counters that tell a result from what the statement reads elsewhere in its array. */
  private static List<Integer> ragged(Nest.Statement statement, List<Integer> shared) {
    var counters = new TreeSet<>(shared);
    for (Nest.Access result : statement.accesses()) {
      for (Nest.Access other : statement.accesses()) {
        if (result.writes() && other.array() == result.array()) {
          IntStream.range(0, result.subscripts().size())
              .forEach(at ->
                  counters.addAll(
                      result.subscripts().get(at).minus(other.subscripts().get(at)).counters()));
        }
      }
    }
    return List.copyOf(counters);
  }
}
