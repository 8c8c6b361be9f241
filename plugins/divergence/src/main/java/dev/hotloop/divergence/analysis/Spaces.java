package dev.hotloop.divergence.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which kinds of memory each pointer of a module may lead to, as bits. */
public final class Spaces {
  public static final int GLOBAL = 1;
  public static final int SHARED = 2;
  public static final int PRIVATE = 4;
  public static final int CONSTANT = 8;

  /** A kernel's argument that is passed by value: alike in all threads, until one writes to it. */
  private static final int ARGUMENT = 16;

  private final Unit unit;
  private final Map<Body, int[]> ofValues = new HashMap<>();
  private final boolean indirect;

  /** Where a pointer of unknown origin may lead: to global memory, and to whatever has escaped. */
  private int loose = GLOBAL;

  private int written;
  private boolean changed = true;

  public Spaces(Unit unit) {
    this.unit = unit;
    indirect = unit.bodies().stream().flatMap(Body::reached).anyMatch(unit::isIndirectCall);
    unit.bodies().forEach(body -> ofValues.put(body, new int[body.code().valueCount()]));
    while (changed) {
      changed = false;
      for (Body body : unit.bodies()) {
        enter(body);
        body.reached().forEach(instruction -> visit(body, instruction));
      }
    }
  }

  /** The kind of an address space of NVPTX and AMDGPU; 0 for the generic one. */
  public static int ofAddressSpace(int space) {
    return switch (space) {
      case 1 -> GLOBAL;
      case 3 -> SHARED;
      case 4, 6, 101 -> CONSTANT;
      case 5 -> PRIVATE;
      default -> 0;
    };
  }

  public int of(Body body, Value pointer) {
    return switch (pointer) {
      case Value.Local local -> requireNonNull(ofValues.get(body))[local.id()];
      case Value.Address address ->
          Math.max(GLOBAL, ofAddressSpace(unit.code().variables().get(address.variable()).space()));
      case Value.Opaque _ -> loose;
      default -> 0;
    };
  }

  /** Whether one address can hold something else for each thread. */
  boolean mayBePrivate(Body body, Value pointer) {
    return (of(body, pointer) & (PRIVATE | ((written | loose) & ARGUMENT))) != 0;
  }

  private void enter(Body body) {
    for (int id = 0; id < body.code().parameters().size(); id++) {
      SsaFunction.Parameter parameter = body.code().parameters().get(id);
      int declared = ofAddressSpace(parameter.type().element().space());
      if (parameter.byValue() != null) {
        widen(body, id, body.code().kernel() ? ARGUMENT : PRIVATE);
      } else if (parameter.type().element().kind() == Type.Kind.POINTER
          && (declared != 0 || body.code().kernel() || indirect)) {
        widen(body, id, declared != 0 ? declared : body.code().kernel() ? GLOBAL : loose);
      }
    }
  }

  private void visit(Body body, Instruction instruction) {
    int operands =
        instruction.operands().stream()
            .mapToInt(operand -> of(body, operand))
            .reduce(0, (a, b) -> a | b);
    int result = loose;
    switch (instruction.op()) {
      case ALLOCA -> result = PRIVATE;
      case GETELEMENTPTR, ADDRSPACECAST, PHI, SELECT, FREEZE -> result = operands;
      case LOAD, ICMP -> {}
      case STORE -> {
        escape(of(body, instruction.operand(0)));
        write(of(body, instruction.operand(1)));
      }
      case ATOMICRMW, CMPXCHG -> {
        escape(of(body, instruction.operands().getLast()));
        write(operands);
      }
      case CALL -> call(body, instruction, operands);
      default -> escape(operands);
    }
    Type type = instruction.type().element();
    if (type.kind() == Type.Kind.POINTER) {
      int declared = ofAddressSpace(type.space());
      widen(body, instruction.id(), declared != 0 ? declared | (result & ARGUMENT) : result);
    }
  }

  private void call(Body body, Instruction call, int operands) {
    Optional<Body> callee = unit.callee(call);
    if (callee.isPresent()) {
      List<SsaFunction.Parameter> parameters = callee.get().code().parameters();
      for (int i = 0; i < Math.min(parameters.size(), call.arguments().size()); i++) {
        // Each caller makes its own copy, even of a kernel's argument.
        widen(
            callee.get(),
            i,
            parameters.get(i).byValue() == null ? of(body, call.operand(i)) : PRIVATE);
      }
      return;
    }
    switch (unit.builtin(call).map(Builtin::kind).orElse(Builtin.Kind.UNKNOWN)) {
      case HINT, READ, PRINT -> {}
      case COPY, FILL -> write(of(body, call.operand(0)));
      case WRITE, ATOMIC, TWO_RESULTS -> write(operands);
      default -> escape(operands);
    }
  }

  private void widen(Body body, int id, int spaces) {
    int[] known = requireNonNull(ofValues.get(body));
    changed |= (spaces & ~known[id]) != 0;
    known[id] |= spaces;
  }

  private void escape(int spaces) {
    changed |= (spaces & ~loose) != 0;
    loose |= spaces;
  }

  private void write(int spaces) {
    written |= spaces;
  }
}
