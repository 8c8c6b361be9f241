package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the blocks that only one way out of a branch leads to, and matches those of both ways. */
final class Arms {
  private static final int MOST_BLOCKS = 64;
  private static final int MOST_TRIES = 2000;

  private final Body body;
  private final SsaFunction code;
  private final Instruction branch;
  private int tries;

  Arms(Body body, Instruction branch) {
    this.body = body;
    this.branch = branch;
    code = body.code();
  }

  /** Whether each way starts with a block of its own, as in an if with an else. */
  boolean exist() {
    Schedule.Cycle loop = body.schedule().cycle(branch.block());
    // What follows a loop is no arm of its test.
    return branch.op() == Op.BR
        && branch.decides()
        && (loop == null
            || branch.blocks().stream()
                .allMatch(head -> loop.holds(body.schedule().position(head))))
        && branch.blocks().stream().noneMatch(this::isEmptyArm)
        && branch.blocks().stream()
            .allMatch(head ->
                isBelow(head, branch.block())
                    && head != branch.block()
                    && body.schedule().predecessors(head).stream()
                        .allMatch(from -> from == branch.block() || isBelow(from, head)));
  }

  private boolean isEmptyArm(int head) {
    return code.block(head).size() == 1
        && code.successors(head).size() < 2
        && code.successors(head).stream().noneMatch(next -> isBelow(next, head));
  }

  private boolean isBelow(int block, int dominator) {
    int above = block;
    while (body.schedule().position(above) > body.schedule().position(dominator)) {
      above = body.schedule().immediateDominator(above);
    }
    return above == dominator;
  }

  /** The first blocks alone; empty if one is the head of a loop. */
  Optional<List<Plan.Twin>> heads() {
    boolean plain =
        branch.blocks().stream()
            .allMatch(head ->
                body.schedule().predecessors(head).size() == 1
                    && code.block(head).getFirst().op() != Op.PHI);
    return plain
        ? Optional.of(List.of(new Plan.Twin(head(0), head(1), false, List.of())))
        : Optional.empty();
  }

  /** All the blocks, each after its dominators; empty if the arms differ in shape. */
  Optional<List<Plan.Twin>> whole() {
    return match(List.of(new Plan.Twin(head(0), head(1), false, List.of())), 0)
        .map(twins ->
            twins.stream()
                .sorted(Comparator.comparingInt(twin -> body.schedule().position(twin.left())))
                .toList());
  }

  private int head(int arm) {
    return branch.blocks().get(arm);
  }

  /** Matches the ways out of one twin after another, and turns one's branch round if it must. */
  private Optional<List<Plan.Twin>> match(List<Plan.Twin> twins, int next) {
    if (next == twins.size()) {
      return Optional.of(twins);
    }
    Plan.Twin twin = twins.get(next);
    Instruction left = code.terminator(twin.left());
    Instruction right = code.terminator(twin.right());
    if (++tries > MOST_TRIES
        || twins.size() > MOST_BLOCKS
        || !isPlain(left)
        || !isPlain(right)
        || left.blocks().size() != right.blocks().size()) {
      return Optional.empty();
    }
    for (boolean inverted : left.decides() ? List.of(false, true) : List.of(false)) {
      var grown = new ArrayList<>(twins);
      grown.set(next, new Plan.Twin(twin.left(), twin.right(), inverted, List.of()));
      List<Integer> rights = inverted ? right.blocks().reversed() : right.blocks();
      boolean fits = true;
      for (int way = 0; fits && way < rights.size(); way++) {
        fits = follow(left.blocks().get(way), rights.get(way), grown);
      }
      Optional<List<Plan.Twin>> all = fits ? match(grown, next + 1) : Optional.empty();
      if (all.isPresent()) {
        return all;
      }
    }
    return Optional.empty();
  }

  private static boolean isPlain(Instruction terminator) {
    return terminator.op() == Op.BR && (terminator.decides() || terminator.blocks().size() == 1);
  }

  private boolean follow(int left, int right, List<Plan.Twin> twins) {
    if (left == right || !isBelow(left, head(0)) || !isBelow(right, head(1))) {
      return left == right;
    }
    for (Plan.Twin known : twins) {
      if (known.left() == left || known.right() == right) {
        return known.left() == left && known.right() == right;
      }
    }
    twins.add(new Plan.Twin(left, right, false, List.of()));
    return true;
  }
}
