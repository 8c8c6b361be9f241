package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Issues;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligns the instructions of two arms, and predicts the warp instructions that fusing saves. */
final class Planner {
  /** A select that is saved only if its operands get paired counts so much at first. */
  private static final double HOPEFUL_SELECT = 0.1;

  private static final int PASSES = 3;

  /** The costs are in warp instructions, over all the executions that the rates count. */
  record Priced(Plan plan, double before, double after) {
    double gain() {
      return before - after;
    }
  }

  private record Choice(Value left, Value right) {}

  private final Unit unit;

  private final SsaFunction code;
  private final Rules rules;
  private final Instruction branch;
  private final Rates rates;
  private final Plan shape;
  private final Set<Integer> armBlocks;

  /** The right arm's instruction for each of the left's, as of the last pass. */
  private final Map<Integer, Integer> partners = new HashMap<>();

  /**
   * How often the arms use each value that is no plain number, and how many pairs made each choice.
   */
  private final Map<Value, Integer> uses = new HashMap<>();

  private final Map<Choice, Integer> chosen = new HashMap<>();
  private boolean hopeful = true;

  /** The shape is a plan without moves. */
  Planner(Unit unit, Body body, Rules rules, Rates rates, Plan shape) {
    this.unit = unit;

    this.rules = rules;
    this.rates = rates;
    this.shape = shape;
    code = body.code();
    branch = code.terminator(shape.block());
    armBlocks = shape.armBlocks();
    armBlocks.stream()
        .flatMap(block -> work(block).stream())
        .flatMap(each -> each.operands().stream())
        .filter(operand -> !(operand instanceof Value.Scalar))
        .forEach(operand -> uses.merge(operand, 1, Integer::sum));
  }

  /** What a pair costs depends on the other pairs, so each pass starts from the last one's. */
  Priced plan() {
    var plans = new ArrayList<Priced>();
    for (int pass = 0; pass < PASSES; pass++) {
      List<List<Move>> aligned = shape.twins().stream().map(this::align).toList();
      partners.clear();
      chosen.clear();
      for (Move pair :
          aligned.stream()
              .flatMap(List::stream)
              .filter(move -> move.kind() == Move.Kind.PAIRED)
              .toList()) {
        partners.put(pair.left(), pair.right());
        choices(pair).forEach(choice -> chosen.merge(choice, 1, Integer::sum));
      }
      pairPhis(aligned);
      hopeful = false;
      var twins = new ArrayList<Plan.Twin>();
      for (Plan.Twin twin : shape.twins()) {
        twins.add(
            new Plan.Twin(
                twin.left(),
                twin.right(),
                twin.inverted(),
                Stream.concat(phiMoves(twin), aligned.get(twins.size()).stream()).toList()));
      }
      plans.add(
          price(new Plan(shape.function(), shape.block(), shape.whole(), List.copyOf(twins))));
    }
    return Collections.max(plans, Comparator.comparingDouble(Priced::gain));
  }

  private List<Instruction> work(int block) {
    List<Instruction> all = code.block(block);
    return all.subList(phis(block).size(), all.size() - 1);
  }

  private List<Instruction> phis(int block) {
    return code.block(block).stream().takeWhile(each -> each.op() == Op.PHI).toList();
  }

  private List<Move> align(Plan.Twin twin) {
    List<Instruction> left = work(twin.left());
    List<Instruction> right = work(twin.right());
    Rates.Weights weights = rates.of(branch, twin);
    var scores =
        new Alignment.Scores() {
          @Override
          public double paired(int i, int j) {
            Instruction a = left.get(i);
            Instruction b = right.get(j);
            return a.op() != b.op()
                ? Alignment.NEVER
                : weights.left() * issues(a)
                    + weights.right() * issues(b)
                    - Math.min(pairCost(a, b, false, weights), pairCost(a, b, true, weights));
          }

          @Override
          public double loose(int i, int j) {
            Instruction alone = i == Move.NONE ? right.get(j) : left.get(i);
            return rules.isHarmless(alone)
                ? issues(alone)
                    * ((i == Move.NONE ? weights.right() : weights.left()) - weights.fused())
                : Alignment.NEVER;
          }

          @Override
          public double guard() {
            return -weights.fused();
          }
        };
    return Alignment.of(left.size(), right.size(), scores).moves().stream()
        .map(move -> {
          if (move.kind() != Move.Kind.PAIRED) {
            return new Move(
                move.kind(),
                move.left() == Move.NONE ? Move.NONE : left.get(move.left()).id(),
                move.right() == Move.NONE ? Move.NONE : right.get(move.right()).id(),
                false);
          }
          Instruction a = left.get(move.left());
          Instruction b = right.get(move.right());
          return new Move(
              move.kind(),
              a.id(),
              b.id(),
              pairCost(a, b, true, weights) < pairCost(a, b, false, weights));
        })
        .toList();
  }

  private double pairCost(Instruction a, Instruction b, boolean crossed, Rates.Weights weights) {
    if (!rules.match(a, b, crossed)) {
      return Double.POSITIVE_INFINITY;
    }
    double cost = weights.fused() * issues(a, b);
    for (Choice choice : choices(a, b, crossed)) {
      cost +=
          selectCost(choice, weights)
              * (hopeful && mayBePaired(choice) ? HOPEFUL_SELECT : 1.0 / sharers(choice));
    }
    return cost;
  }

  /** One select serves all the pairs that make the same choice. */
  private int sharers(Choice choice) {
    return Math.max(
        1,
        hopeful
            ? Math.min(uses.getOrDefault(choice.left(), 0), uses.getOrDefault(choice.right(), 0))
            : chosen.getOrDefault(choice, 0));
  }

  private static List<Choice> choices(Instruction a, Instruction b, boolean crossed) {
    return IntStream.range(0, a.operands().size())
        .mapToObj(i -> new Choice(a.operand(i), Rules.facing(b, i, crossed)))
        .toList();
  }

  private Optional<Instruction> inArm(Value value) {
    return code.maker(value).filter(maker -> armBlocks.contains(maker.block()));
  }

  private boolean mayBePaired(Choice choice) {
    Instruction a = inArm(choice.left()).orElse(null);
    Instruction b = inArm(choice.right()).orElse(null);
    return a != null
        && b != null
        && a.op() == b.op()
        && (a.op() == Op.PHI || rules.match(a, b, false) || rules.match(a, b, true));
  }

  private double selectCost(Choice choice, Rates.Weights weights) {
    if (choice.left().equals(choice.right())
        || (choice.left() instanceof Value.Local a
            && choice.right() instanceof Value.Local b
            && Objects.equals(partners.get(a.id()), b.id()))) {
      return 0;
    }
    // The optimiser takes a choice between values from outside out of the arm's loops.
    boolean outside = inArm(choice.left()).isEmpty() && inArm(choice.right()).isEmpty();
    return Math.max(1, choice.left().type().count())
        * (outside ? Math.min(weights.fused(), rates.executions(branch.block())) : weights.fused());
  }

  private int issues(Instruction instruction) {
    return Issues.of(unit, instruction)
        + unit.callee(instruction)
            .map(callee -> callee.reached().mapToInt(each -> Issues.of(unit, each)).sum())
            .orElse(0);
  }

  /** Two constant indexes that differ become one that is not constant. */
  private int issues(Instruction a, Instruction b) {
    return a.op() != Op.GETELEMENTPTR
        ? Math.max(issues(a), issues(b))
        : (int)
            choices(a, b, false).stream()
                .skip(1)
                .filter(index ->
                    index.left() instanceof Value.Local || !index.left().equals(index.right()))
                .count();
  }

  /** Two phis are paired if something would otherwise have to choose between them. */
  private void pairPhis(List<List<Move>> aligned) {
    var open = new ArrayDeque<Choice>();
    for (int i = 0; i < aligned.size(); i++) {
      aligned.get(i).stream()
          .filter(move -> move.kind() == Move.Kind.PAIRED)
          .forEach(move -> open.addAll(choices(move)));
      open.addAll(exitChoices(shape.twins().get(i)));
    }
    while (!open.isEmpty()) {
      Choice choice = open.pop();
      Instruction a = inArm(choice.left()).orElse(null);
      Instruction b = inArm(choice.right()).orElse(null);
      if (a != null
          && b != null
          && a.op() == Op.PHI
          && b.op() == Op.PHI
          && a.type().equals(b.type())
          && shape.twins().stream()
              .anyMatch(twin -> twin.left() == a.block() && twin.right() == b.block())
          && !partners.containsKey(a.id())
          && !partners.containsValue(b.id())) {
        partners.put(a.id(), b.id());
        shape
            .twins()
            .forEach(from -> arriving(a, from.left(), b, from.right()).ifPresent(open::add));
      }
    }
  }

  private List<Choice> choices(Move pair) {
    return choices(code.instruction(pair.left()), code.instruction(pair.right()), pair.crossed());
  }

  private static Optional<Choice> arriving(
      Instruction a, int fromLeft, Instruction b, int fromRight) {
    int left = a.blocks().indexOf(fromLeft);
    int right = b.blocks().indexOf(fromRight);
    return left < 0 || right < 0
        ? Optional.empty()
        : Optional.of(new Choice(a.operand(left), b.operand(right)));
  }

  /** The conditions of a twin's branches, and what it hands to phis after the arms. */
  private List<Choice> exitChoices(Plan.Twin twin) {
    if (!shape.whole()) {
      return List.of();
    }
    var choices =
        new ArrayList<>(
            choices(code.terminator(twin.left()), code.terminator(twin.right()), false));
    for (int next : code.successors(twin.left())) {
      phis(next)
          .forEach(phi -> arriving(phi, twin.left(), phi, twin.right()).ifPresent(choices::add));
    }
    return choices;
  }

  private Stream<Move> phiMoves(Plan.Twin twin) {
    return Stream.concat(
        phis(twin.left()).stream()
            .map(phi ->
                new Move(
                    partners.containsKey(phi.id()) ? Move.Kind.PAIRED : Move.Kind.LOOSE,
                    phi.id(),
                    partners.getOrDefault(phi.id(), Move.NONE),
                    false)),
        phis(twin.right()).stream()
            .filter(phi -> !partners.containsValue(phi.id()))
            .map(phi -> new Move(Move.Kind.LOOSE, Move.NONE, phi.id(), false)));
  }

  private Priced price(Plan plan) {
    double before = rates.executions(branch.block());
    double after = plan.whole() ? 0 : before;
    var selects = new HashMap<Choice, Double>();
    for (Plan.Twin twin : plan.twins()) {
      Rates.Weights weights = rates.of(branch, twin);
      Consumer<Choice> choose = choice -> selects.putIfAbsent(choice, selectCost(choice, weights));
      boolean inGuard = false;
      for (Move move : twin.moves()) {
        Instruction one = code.instruction(move.only());
        double own = (move.left() == Move.NONE ? weights.right() : weights.left()) * issues(one);
        before += own;
        if (move.kind() == Move.Kind.PAIRED) {
          Instruction other = code.instruction(move.right());
          before += weights.right() * issues(other);
          after += weights.fused() * issues(one, other);
          if (one.op() == Op.PHI) {
            arriving(one, branch.block(), other, branch.block()).ifPresent(choose);
            plan.twins()
                .forEach(from -> arriving(one, from.left(), other, from.right()).ifPresent(choose));
          } else {
            choices(move).forEach(choose);
          }
        } else {
          after +=
              move.kind() == Move.Kind.LOOSE
                  ? weights.fused() * issues(one)
                  : own + (inGuard ? 0 : weights.fused());
        }
        inGuard = move.kind() == Move.Kind.GUARDED;
      }
      if (plan.whole() && code.terminator(twin.left()).decides()) {
        before += weights.left() + weights.right();
        after += weights.fused();
      }
      exitChoices(twin).forEach(choose);
    }
    return new Priced(
        plan, before, after + selects.values().stream().mapToDouble(cost -> cost).sum());
  }
}
