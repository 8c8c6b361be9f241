package dev.hotloop.divergence.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The facts of one function as one place calls it. They start optimistic and only get weaker. */
final class Activation {
  private static final int DEEPEST_CONDITION = 4;

  final Body body;
  private final Uniformity owner;
  private final SsaFunction code;
  private final Schedule schedule;
  private final @Nullable Fact[] facts;
  private final @Nullable Cause[] causes;
  private final Guard[] guards;
  private final BitSet stale = new BitSet();
  private final BitSet divergent = new BitSet();

  /** By block: why lanes arrive by different edges. */
  private final Map<Integer, Cause> joined = new HashMap<>();

  /** By a cycle's head: why lanes go round by different edges. */
  private final Map<Integer, Cause> rejoined = new HashMap<>();

  private final Map<Schedule.Cycle, Cause> torn = new HashMap<>();
  private final Set<Schedule.Cycle> tangled = new HashSet<>();
  private final Set<Cause.Ref> callers = new LinkedHashSet<>();
  private @Nullable Cause returnsApart;
  private @Nullable Fact result;
  private @Nullable Cause resultCause;

  Activation(Uniformity owner, Body body) {
    this.owner = owner;
    this.body = body;
    code = body.code();
    schedule = body.schedule();
    facts = new Fact[code.valueCount()];
    causes = new Cause[code.valueCount()];
    guards = new Guard[code.blockCount()];
    Arrays.fill(guards, Guard.NONE);
    body.reached().forEach(instruction -> stale.set(instruction.id()));
  }

  /** What is never computed counts as uniform. */
  Fact fact(int id) {
    return Objects.requireNonNullElse(facts[id], Fact.UNIFORM);
  }

  @Nullable Cause cause(int id) {
    return causes[id];
  }

  Guard guard(int block) {
    return guards[block];
  }

  boolean diverges(Instruction branch) {
    return divergent.get(branch.id());
  }

  /** Whether lanes that have left a cycle keep a value while others compute it again. */
  boolean outlivesIteration(int id) {
    return body.users(id).stream().anyMatch(user -> tearing(id, user.block()) != null);
  }

  void pass(int parameter, Fact fact, Cause cause) {
    Fact old = facts[parameter];
    set(
        parameter,
        old == null
            ? fact
            : owner.algebra.widen(
                old, fact, Transfer.bits(code.parameters().get(parameter).type())),
        cause);
  }

  /** Makes one pass if anything has changed, and says whether it did. */
  boolean sweep() {
    if (stale.isEmpty()) {
      return false;
    }
    for (int block : schedule.order()) {
      if (owner.threads.known() && block != 0) {
        guards[block] = guardOf(block);
      }
      for (Instruction instruction : code.block(block)) {
        // A branch also depends on its block's guard.
        if (stale.get(instruction.id()) || instruction.decides()) {
          stale.clear(instruction.id());
          visit(instruction);
        }
      }
    }
    return true;
  }

  private void visit(Instruction instruction) {
    if (instruction.op() == Op.PHI) {
      merge(instruction);
      return;
    }
    var operands = new ArrayList<Fact>();
    for (Value operand : instruction.operands()) {
      Fact fact = read(operand, instruction.block());
      if (fact == null) {
        return;
      }
      operands.add(fact);
    }
    if (instruction.decides()) {
      branch(instruction, operands);
    } else if (instruction.op() == Op.RET) {
      leave(instruction, operands);
    } else if (owner.unit.callee(instruction).isPresent()) {
      call(instruction, operands);
    } else if (owner.readsPrivateMemory(body, instruction)) {
      set(instruction.id(), Fact.VARYING, new Cause(Cause.Kind.PRIVATE_MEMORY, null));
    } else {
      if (owner.unit.isIndirectCall(instruction)) {
        owner.callUnknown();
      }
      if (instruction.type().kind() != Type.Kind.VOID) {
        Fact fact = owner.transfer.of(instruction, operands);
        set(
            instruction.id(),
            fact,
            owner.isSource(instruction)
                ? new Cause(Cause.Kind.SOURCE, null)
                : blame(instruction, operands));
      }
    }
  }

  /** A value as a block sees it; null while nothing is known of it yet. */
  @Nullable Fact read(Value value, int block) {
    if (!(value instanceof Value.Local local)) {
      return owner.transfer.ofConstant(value);
    }
    Fact fact = facts[local.id()];
    // An exact value is the same in every iteration.
    boolean left = fact != null && fact.align != Fact.EXACT && tearing(local.id(), block) != null;
    return left ? Fact.VARYING : fact;
  }

  /** Why lanes bring a value to a block from different iterations; null if they do not. */
  @Nullable Cause tearing(int id, int block) {
    if (torn.isEmpty() || code.isParameter(id)) {
      return null;
    }
    var cycle = schedule.cycle(code.instruction(id).block());
    for (; cycle != null && !cycle.holds(schedule.position(block)); cycle = cycle.parent()) {
      if (torn.containsKey(cycle)) {
        return torn.get(cycle);
      }
    }
    return null;
  }

  private Cause blame(Instruction user, List<Fact> operands) {
    int worst = -1;
    for (int i = operands.size() - 1; i >= 0; i--) {
      if (!operands.get(i).uniform
          && (worst < 0 || operands.get(i).varying() || !operands.get(worst).varying())) {
        worst = i;
      }
    }
    return worst < 0
        ? new Cause(Cause.Kind.SOURCE, null)
        : blame(user.operand(worst), user.block(), Cause.Kind.DATA);
  }

  private Cause blame(Value operand, int block, Cause.Kind kind) {
    if (!(operand instanceof Value.Local local)) {
      return new Cause(Cause.Kind.SOURCE, null);
    }
    Cause temporal = fact(local.id()).uniform ? tearing(local.id(), block) : null;
    return temporal != null ? temporal : new Cause(kind, new Cause.Ref(this, local.id()));
  }

  /** The first cause stays, and so every chain of causes leads to earlier ones and ends. */
  private void set(int id, Fact fact, Cause cause) {
    Fact old = facts[id];
    if (!fact.uniform && causes[id] == null) {
      causes[id] = cause;
    }
    if (old == null || !old.sameAs(fact)) {
      facts[id] = fact;
      body.users(id).forEach(this::revisit);
    }
  }

  private void revisit(Instruction instruction) {
    if (schedule.position(instruction.block()) != Schedule.UNREACHED) {
      stale.set(instruction.id());
    }
  }

  /** Why lanes reach a phi together with different operands; null if they do not. */
  @Nullable Cause choice(Instruction phi) {
    int block = phi.block();
    for (boolean backwards : List.of(false, true)) {
      Cause cause = (backwards ? rejoined : joined).get(block);
      if (cause != null
          && IntStream.range(0, phi.operands().size())
                  .filter(i ->
                      !backwards
                          || schedule.position(phi.blocks().get(i)) >= schedule.position(block))
                  .mapToObj(phi::operand)
                  .distinct()
                  .count()
              > 1) {
        return cause;
      }
    }
    return null;
  }

  private void merge(Instruction phi) {
    Cause cause = choice(phi);
    if (cause != null) {
      set(phi.id(), Fact.VARYING, cause);
      return;
    }
    int bits = Transfer.bits(phi.type());
    Fact merged = null;
    cause = new Cause(Cause.Kind.SOURCE, null);
    for (int i = 0; i < phi.operands().size(); i++) {
      Fact fact =
          schedule.position(phi.blocks().get(i)) == Schedule.UNREACHED
              ? null
              : read(phi.operand(i), phi.block());
      if (fact != null) {
        cause =
            !fact.uniform && (merged == null || merged.uniform)
                ? blame(phi.operand(i), phi.block(), Cause.Kind.DATA)
                : cause;
        merged = merged == null ? fact : owner.algebra.meet(merged, fact, bits);
      }
    }
    Fact old = facts[phi.id()];
    if (merged != null) {
      set(phi.id(), old == null ? merged : owner.algebra.widen(old, merged, bits), cause);
    }
  }

  private void branch(Instruction branch, List<Fact> operands) {
    Fact condition = operands.isEmpty() ? Fact.VARYING : operands.getFirst();
    Guard guard = guards[branch.block()];
    if (diverges(branch)
        || condition.uniform
        || guard.oneLane(owner.threads)
        || (owner.algebra.known(condition) && guard.agrees(owner.threads, condition::offset))) {
      return;
    }
    divergent.set(branch.id());
    causes[branch.id()] = blame(branch, operands);
    var self = new Cause.Ref(this, branch.id());
    Joins.Effect effect = owner.joins(body).ofBranchIn(branch.block());
    effect.blocks().forEach(block -> join(joined, block, new Cause(Cause.Kind.SYNC, self)));
    effect.heads().forEach(block -> join(rejoined, block, new Cause(Cause.Kind.SYNC, self)));
    effect.torn().forEach(cycle -> tear(cycle, new Cause(Cause.Kind.TEMPORAL, self)));
    effect.tangled().stream()
        .filter(tangled::add)
        .forEach(cycle -> tangle(cycle, new Cause(Cause.Kind.IRREDUCIBLE, self)));
    if (effect.returns() && returnsApart == null) {
      returnsApart = new Cause(Cause.Kind.SYNC, self);
      body.reached().filter(each -> each.op() == Op.RET).forEach(this::revisit);
    }
  }

  private void join(Map<Integer, Cause> reasons, int block, Cause cause) {
    if (reasons.putIfAbsent(block, cause) == null) {
      code.block(block).stream().takeWhile(each -> each.op() == Op.PHI).forEach(this::revisit);
    }
  }

  private List<Integer> blocksOf(Schedule.Cycle cycle) {
    return schedule.order().subList(cycle.first(), cycle.last() + 1);
  }

  private void tear(Schedule.Cycle cycle, Cause cause) {
    if (torn.putIfAbsent(cycle, cause) == null) {
      blocksOf(cycle).stream()
          .flatMap(block -> code.block(block).stream())
          .flatMap(instruction -> body.users(instruction.id()).stream())
          .filter(user -> !cycle.holds(schedule.position(user.block())))
          .forEach(this::revisit);
    }
  }

  /** Where split lanes meet in a cycle with several entries is up to the compiler: anywhere. */
  private void tangle(Schedule.Cycle cycle, Cause cause) {
    for (int block : blocksOf(cycle)) {
      join(joined, block, cause);
      code.successors(block).forEach(next -> join(joined, next, cause));
      tear(requireNonNull(schedule.cycle(block)), cause);
    }
  }

  private void leave(Instruction exit, List<Fact> operands) {
    if (operands.isEmpty()) {
      return;
    }
    Fact fact = returnsApart == null ? operands.getFirst() : Fact.VARYING;
    Fact merged =
        result == null
            ? fact
            : owner.algebra.widen(result, fact, Transfer.bits(exit.operand(0).type()));
    if (!merged.uniform && resultCause == null) {
      causes[exit.id()] = returnsApart == null ? blame(exit, operands) : returnsApart;
      resultCause = new Cause(Cause.Kind.RESULT, new Cause.Ref(this, exit.id()));
    }
    if (result == null || !result.sameAs(merged)) {
      result = merged;
      callers.forEach(call -> call.activation().stale.set(call.id()));
    }
  }

  private void call(Instruction call, List<Fact> operands) {
    Activation callee = owner.activation(body, call);
    callee.callers.add(new Cause.Ref(this, call.id()));
    List<SsaFunction.Parameter> parameters = callee.code.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      boolean passed =
          i < call.arguments().size() && call.operand(i).type().equals(parameters.get(i).type());
      if (parameters.get(i).byValue() != null || !passed) {
        callee.pass(
            i, passed ? Fact.UNIFORM : Fact.VARYING, new Cause(Cause.Kind.UNKNOWN_CALLER, null));
      } else {
        callee.pass(i, operands.get(i), blame(call.operand(i), call.block(), Cause.Kind.ARGUMENT));
      }
    }
    if (callee.result != null) {
      set(
          call.id(),
          callee.result,
          Objects.requireNonNullElse(callee.resultCause, new Cause(Cause.Kind.SOURCE, null)));
    }
  }

  private Guard guardOf(int block) {
    int above = schedule.immediateDominator(block);
    Guard guard = guards[above];
    Instruction branch = code.terminator(above);
    if (branch.op() == Op.BR && branch.decides() && enteredOnlyFrom(block, above)) {
      guard =
          given(
              guard,
              branch.operand(0),
              branch.blocks().getFirst() == block,
              above,
              DEEPEST_CONDITION);
    }
    return guard.at(schedule.position(block));
  }

  /** Edges that go round the block's own cycle let no new lane in. */
  private boolean enteredOnlyFrom(int block, int from) {
    Schedule.Cycle cycle = schedule.cycle(block);
    boolean regular = cycle == null || cycle.outermostIrreducible() == null;
    return schedule.predecessors(block).stream()
        .allMatch(other ->
            other == from || (regular && schedule.position(other) >= schedule.position(block)));
  }

  /** The guard of the lanes in which a condition, tested in a block, comes out so. */
  private Guard given(Guard guard, Value condition, boolean outcome, int block, int depth) {
    Fact fact = read(condition, block);
    if (fact != null && owner.algebra.known(fact)) {
      var admitted = new BitSet();
      IntStream.range(0, owner.threads.count())
          .filter(thread -> (fact.offset(thread) != 0) == outcome)
          .forEach(admitted::set);
      return guard.only(admitted);
    }
    Instruction test = code.maker(condition).orElse(null);
    if (test == null || depth == 0) {
      return guard;
    }
    // A select with a constant arm is the "and" or the "or" that stops early.
    boolean both =
        test.op() == (outcome ? Op.AND : Op.OR)
            || (test.op() == Op.SELECT
                && test.operand(outcome ? 2 : 1) instanceof Value.Scalar other
                && (other.bits() != 0) != outcome);
    if (both) {
      Value second = test.operand(test.op() == Op.SELECT && !outcome ? 2 : 1);
      return given(
          given(guard, test.operand(0), outcome, block, depth - 1),
          second,
          outcome,
          block,
          depth - 1);
    }
    Schedule.Cycle cycle = schedule.cycle(block);
    if (test.op() == Op.ICMP
        && test.number() == (outcome ? Arithmetic.EQ : Arithmetic.NE)
        && !guard.single()
        && (cycle == null || cycle.outermostIrreducible() == null)) {
      Fact a = read(test.operand(0), block);
      Fact b = read(test.operand(1), block);
      if (a != null
          && b != null
          && owner.algebra.equalInOneLane(a, b, Transfer.bits(test.operand(0).type()))) {
        return new Guard(guard.threads(), true, cycle);
      }
    }
    return guard;
  }
}
