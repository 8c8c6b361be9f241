package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is worked out once about a loop, so that each visit can count and sample it quickly. */
final class LoopPlan {
  /**
   * A comparison that ends the loop.
   *
   * @param last whether the body comes before it, so that the last iteration counts
   */
  record Test(Node compare, boolean exitsWhen, int from, int to, boolean last) {
    /** A loop of two iterations ends on a phi of true and false, which is compared with false. */
    boolean isFlag() {
      return compare.opcode() == Opcode.PHI;
    }

    int predicate() {
      return isFlag() ? Conditions.UNEQUAL : (int) compare.number();
    }

    Value staying() {
      return exitsWhen ? Value.FALSE : Value.TRUE;
    }
  }

  private static final int MOST_TESTS = 64;

  final Nest loop;
  final Inductions inductions;

  /** Phis that steer loops and can be computed only one iteration after another, as by halving. */
  final List<Node> stepped = new ArrayList<>();

  /** The tests that can be computed from the linear and stepped phis. */
  final List<Test> tests = new ArrayList<>();

  /** Computes the tests, and the next values of those phis. */
  final List<Node> control;

  /** Computes those values that later code uses and that follow from the same phis. */
  final List<Node> results;

  /** All values that later code uses. */
  final Set<Node> usedLater;

  /** Whether iterations differ in the work that they do, as in a triangle or a tile loop. */
  final boolean uneven;

  /** Known after the first visit. */
  @Nullable LoopCosts costs;

  LoopPlan(
      Routine routine, Nest loop, Inductions inductions, List<Test> exits, Set<Node> usedLater) {
    this.loop = loop;
    this.inductions = inductions;
    this.usedLater = usedLater;
    var phis = new HashSet<>(inductions.linear);
    findStepped(routine.roles, exits, phis);
    var slice = new LinkedHashSet<Node>();
    for (Test test : exits) {
      if (!inductions.isInvariant(test.compare) && inductions.slice(test.compare, phis, slice)) {
        tests.add(test);
      }
    }
    for (List<Node> group : List.of(inductions.linear, stepped)) {
      group.forEach(phi -> inductions.slice(inductions.next(phi), phis, slice));
    }
    control = List.copyOf(slice);
    var after = new LinkedHashSet<Node>();
    usedLater.forEach(node -> inductions.slice(node, phis, after));
    results = List.copyOf(after);
    uneven = steersWork(routine, phis);
  }

  private void findStepped(Roles roles, List<Test> exits, Set<Node> phis) {
    var tested = new HashSet<Node>();
    exits.forEach(test -> reach(test.compare, tested));
    for (List<Node> group : List.of(inductions.irregular, inductions.drifting)) {
      group.stream().filter(phi -> tested.contains(phi) || roles.has(phi)).forEach(stepped::add);
    }
    phis.addAll(stepped);
    while (stepped.removeIf(
        phi ->
            !inductions.slice(inductions.next(phi), phis, new HashSet<>()) && phis.remove(phi))) {
      // Those that depend on a removed one go in the next round.
    }
  }

  private boolean steersWork(Routine routine, Set<Node> phis) {
    var reached = new HashSet<Node>();
    tests.forEach(test -> reached.add(test.compare));
    for (int block = loop.blocks.nextSetBit(0);
        block >= 0;
        block = loop.blocks.nextSetBit(block + 1)) {
      for (Node node : routine.structure.block(block)) {
        switch (node.opcode()) {
          case BRANCH, SWITCH -> reachOperands(node, reached);
          case COPY_MEMORY, SET_MEMORY -> reach(node.operand(2), reached);
          case CALL -> {
            if (routine.callsOwnCode(node)) {
              reachOperands(node, reached);
            }
          }
          default -> {}
        }
      }
    }
    return phis.stream().anyMatch(reached::contains);
  }

  private void reach(Node node, Set<Node> reached) {
    if (loop.contains(node)
        && reached.add(node)
        && (Arithmetic.computes(node)
            || (node.opcode() == Opcode.PHI && node.block() != loop.entry))) {
      reachOperands(node, reached);
    }
  }

  private void reachOperands(Node node, Set<Node> reached) {
    for (int i = 0; i < node.operandCount(); i++) {
      reach(node.operand(i), reached);
    }
  }

  /** The comparisons of which each alone ends the loop. */
  static List<Test> exitsOf(Structure structure, Nest loop) {
    var tests = new ArrayList<Test>();
    int before = 0;
    for (int block : loop.members) {
      Nest owner = structure.childAround(block, loop);
      before += owner == loop ? structure.block(block).size() : owner.size;
      Node branch = structure.block(block).getLast();
      if (owner == loop && branch.opcode() == Opcode.BRANCH && branch.targetCount() == 2) {
        boolean exitsWhen = !loop.blocks.get(branch.target(0));
        int to = branch.target(exitsWhen ? 0 : 1);
        if (!loop.blocks.get(to)) {
          split(
              new Test(
                  branch.operand(0),
                  exitsWhen,
                  block,
                  to,
                  block != loop.entry || 2 * before > loop.size),
              tests);
        }
      }
    }
    return tests;
  }

  private static void split(Test test, List<Test> into) {
    Node node = test.compare;
    int other = -1;
    if (node.opcode() == Opcode.COMPARE || node.opcode() == Opcode.PHI) {
      into.add(test);
    } else if (node.opcode() == (test.exitsWhen ? Opcode.OR : Opcode.AND)) {
      other = 1;
    } else if (node.opcode() == Opcode.SELECT) {
      Node fixed = node.operand(test.exitsWhen ? 1 : 2);
      boolean logic = fixed.opcode() == Opcode.INTEGER && (fixed.number() != 0) == test.exitsWhen;
      other = !logic ? -1 : test.exitsWhen ? 2 : 1;
    }
    if (other > 0 && into.size() < MOST_TESTS) {
      for (Node part : List.of(node.operand(0), node.operand(other))) {
        split(new Test(part, test.exitsWhen, test.from, test.to, test.last), into);
      }
    }
  }
}
