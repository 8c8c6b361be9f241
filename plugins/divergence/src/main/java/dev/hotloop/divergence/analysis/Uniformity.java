package dev.hotloop.divergence.analysis;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which values of a kernel, and of the functions that it calls, are the same in all the lanes that
 * compute them together, and so which branches cannot split a warp.
 */
public final class Uniformity {
  /** Beyond so many, the places that call a function share its facts. */
  private static final int MOST_CONTEXTS = 8;

  public enum Rules {
    /** Data, sync and temporal dependence alone, as published in 2011. */
    BASIC,
    FULL
  }

  private record Site(Body caller, int call) {}

  final Unit unit;
  final Threads threads;
  final Algebra algebra;
  final Transfer transfer;
  final Spaces spaces;
  private final List<Activation> all = new ArrayList<>();
  private final Map<Body, List<Activation>> byBody = new LinkedHashMap<>();
  private final Map<Site, Activation> bySite = new HashMap<>();
  private final Map<Body, Joins> joins = new HashMap<>();
  private boolean callsUnknown;

  public Uniformity(Unit unit, Spaces spaces, Body kernel, Threads threads, Rules rules) {
    this.unit = unit;
    this.spaces = spaces;
    this.threads = threads;
    algebra = new Algebra(threads);
    transfer = new Transfer(unit, threads, algebra, rules == Rules.FULL);
    start(kernel, Fact.UNIFORM);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int i = 0; i < all.size(); i++) {
        changed |= all.get(i).sweep();
      }
    }
  }

  private void start(Body body, Fact arguments) {
    Activation activation = add(body);
    for (int i = 0; i < body.code().parameters().size(); i++) {
      activation.pass(i, arguments, new Cause(Cause.Kind.UNKNOWN_CALLER, null));
    }
  }

  private Activation add(Body body) {
    var activation = new Activation(this, body);
    all.add(activation);
    byBody.computeIfAbsent(body, _ -> new ArrayList<>()).add(activation);
    return activation;
  }

  Activation activation(Body caller, Instruction call) {
    return bySite.computeIfAbsent(
        new Site(caller, call.id()),
        _ -> {
          Body callee = unit.callee(call).orElseThrow();
          return activations(callee).size() < MOST_CONTEXTS
              ? add(callee)
              : activations(callee).getLast();
        });
  }

  /** A call through a pointer may reach any function, with any arguments. */
  void callUnknown() {
    if (!callsUnknown) {
      callsUnknown = true;
      unit.bodies().stream()
          .filter(body -> !body.code().kernel())
          .forEach(body -> start(body, Fact.VARYING));
    }
  }

  Joins joins(Body body) {
    return joins.computeIfAbsent(body, Joins::new);
  }

  boolean readsPrivateMemory(Body body, Instruction instruction) {
    return (instruction.op() == Op.LOAD || unit.is(instruction, Builtin.Kind.READ))
        && instruction.operands().stream().anyMatch(operand -> spaces.mayBePrivate(body, operand));
  }

  /** Whether its result differs between lanes whatever its operands are. */
  boolean isSource(Instruction instruction) {
    return switch (instruction.op()) {
      case ATOMICRMW, CMPXCHG, OTHER -> true;
      case CALL ->
          switch (unit.builtin(instruction).map(Builtin::kind).orElse(Builtin.Kind.UNKNOWN)) {
            case ATOMIC, LANE, THREAD_INDEX, GLOBAL_INDEX, UNKNOWN -> true;
            default -> false;
          };
      default -> false;
    };
  }

  List<Activation> activations(Body body) {
    return byBody.getOrDefault(body, List.of());
  }

  public Threads threads() {
    return threads;
  }

  /** The kernel, then the functions that it may call. */
  public List<Body> bodies() {
    return List.copyOf(byBody.keySet());
  }

  /** Whether the kernel uses the result of an atomic that other blocks may take part in. */
  public boolean readsGlobalAtomics() {
    return bodies().stream()
        .anyMatch(body ->
            body.reached()
                .filter(each ->
                    each.op() == Op.ATOMICRMW
                        || each.op() == Op.CMPXCHG
                        || unit.is(each, Builtin.Kind.ATOMIC))
                .anyMatch(atomic ->
                    !body.users(atomic.id()).isEmpty()
                        && (spaces.of(body, atomic.operand(0)) & Spaces.GLOBAL) != 0));
  }

  public boolean diverges(Body body, Instruction branch) {
    return activations(body).stream().anyMatch(activation -> activation.diverges(branch));
  }

  /** Whether the lanes that make a call together may call different functions. */
  public boolean callsApart(Body body, Instruction call) {
    return activations(body).stream()
        .anyMatch(activation -> {
          Fact pointer = activation.read(call.operands().getLast(), call.block());
          return pointer != null
              && !pointer.uniform
              && !activation.guard(call.block()).oneLane(threads);
        });
  }

  public boolean isUniform(Body body, int id) {
    return activations(body).stream().allMatch(activation -> activation.fact(id).uniform);
  }

  /** Whether one register can hold the value for a whole warp. */
  public boolean needsOneRegister(Body body, int id) {
    return isUniform(body, id)
        && activations(body).stream().noneMatch(activation -> activation.outlivesIteration(id));
  }
}
