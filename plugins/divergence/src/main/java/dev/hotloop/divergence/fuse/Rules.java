package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.analysis.Spaces;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which instructions may be paired, which may run in lanes that did not, and which forbid fusion.
 */
final class Rules {
  private static final Set<Op> COMMUTATIVE =
      Set.of(Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.FADD, Op.FMUL);
  private static final Set<String> COMMUTATIVE_CALLS =
      Set.of("fma", "fmuladd", "mad", "min", "max");
  private static final Set<Builtin.Kind> REGISTERS =
      Set.of(
          Builtin.Kind.THREAD_INDEX,
          Builtin.Kind.BLOCK_INDEX,
          Builtin.Kind.BLOCK_SIZE,
          Builtin.Kind.GRID_SIZE,
          Builtin.Kind.PURE);

  private final Unit unit;
  private final Spaces spaces;
  private final Body body;

  Rules(Unit unit, Spaces spaces, Body body) {
    this.unit = unit;
    this.spaces = spaces;
    this.body = body;
  }

  /** What it is, if it matters which lanes run it together, or in which order. */
  Optional<String> obstacle(Instruction instruction) {
    return Optional.ofNullable(obstacle(instruction, new HashSet<>()));
  }

  private @Nullable String obstacle(Instruction instruction, Set<Body> entered) {
    Body callee = unit.callee(instruction).orElse(null);
    if (callee != null) {
      return entered.add(callee)
          ? callee
              .reached()
              .map(each -> obstacle(each, entered))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null)
          : null;
    }
    return switch (instruction.op()) {
      case ATOMICRMW, CMPXCHG -> "an atomic operation";
      case FENCE -> "a fence";
      case OTHER -> "an unusual instruction";
      case ALLOCA -> entered.isEmpty() ? "an allocation" : null;
      case CALL ->
          switch (unit.builtin(instruction).map(Builtin::kind).orElse(Builtin.Kind.UNKNOWN)) {
            case BARRIER -> "a barrier";
            case SHUFFLE -> "a shuffle";
            case VOTE -> "a vote";
            case SYNC -> "a fence or a warp barrier";
            case ATOMIC -> "an atomic operation";
            case PRINT, TRAP -> "a printf or an assertion";
            case UNKNOWN -> "a call whose code is not known here";
            default -> null;
          };
      default -> instruction.has(Instruction.Flag.ORDERED) ? "a volatile or atomic access" : null;
    };
  }

  /** Whether it can neither fault nor change anything, whatever its operands are. */
  boolean isHarmless(Instruction instruction) {
    return switch (instruction.op()) {
      case LOAD, STORE -> false;
      case UDIV, UREM, SDIV, SREM ->
          instruction.operand(1) instanceof Value.Scalar divisor
              && Bits.signed(divisor.bits(), divisor.type().bits()) > 0;
      case CALL ->
          isIntrinsic(instruction)
              && unit.builtin(instruction)
                  .filter(builtin -> REGISTERS.contains(builtin.kind()))
                  .isPresent();
      default -> true;
    };
  }

  private boolean isIntrinsic(Instruction call) {
    return unit.code()
        .callee(call)
        .filter(callee -> callee.symbol().startsWith("llvm."))
        .isPresent();
  }

  /** Whether one instruction can do the work of both, given the operands of either. */
  boolean match(Instruction a, Instruction b, boolean crossed) {
    // The C API can set a fast-math flag, but cannot clear one.
    if (a.op() != b.op()
        || a.fastMath() != b.fastMath()
        || !a.type().equals(b.type())
        || a.operands().size() != b.operands().size()
        || (crossed && a.operands().size() < 2)) {
      return false;
    }
    for (int i = 0; i < a.operands().size(); i++) {
      Value own = a.operand(i);
      Value other = facing(b, i, crossed);
      if (!own.equals(other) && !canChoose(a, i, own, other)) {
        return false;
      }
    }
    return switch (a.op()) {
      case ICMP, FCMP -> a.number() == (crossed ? mirrored(b) : b.number());
      case CALL -> matchCalls(a, crossed);
      default ->
          a.subject().equals(b.subject())
              && a.numbers().equals(b.numbers())
              && (!crossed || COMMUTATIVE.contains(a.op()));
    };
  }

  static Value facing(Instruction right, int operand, boolean crossed) {
    return right.operand(crossed && operand < 2 ? 1 - operand : operand);
  }

  private boolean canChoose(Instruction user, int operand, Value own, Value other) {
    // A pointer that may lead to two kinds of memory makes every access through it slower.
    if (!own.type().equals(other.type())
        || !own.type().element().isScalar()
        || spaces.of(body, own) != spaces.of(body, other)) {
      return false;
    }
    return switch (user.op()) {
      // A field's number must be a constant.
      case GETELEMENTPTR -> operand == 0 || user.numbers().get(operand) != 0;
      // So must some whole numbers of an intrinsic.
      case CALL ->
          operand < user.arguments().size()
              && (!isIntrinsic(user)
                  || own instanceof Value.Local
                  || other instanceof Value.Local
                  || own.type().element().kind() != Type.Kind.INTEGER
                  || isCommutative(user));
      // Division by a constant is a multiplication, and by a variable a long routine.
      case UDIV, UREM, SDIV, SREM ->
          operand == 0 || (own instanceof Value.Local && other instanceof Value.Local);
      default -> true;
    };
  }

  private boolean matchCalls(Instruction call, boolean crossed) {
    Body callee = unit.callee(call).orElse(null);
    if (callee != null) {
      return !crossed
          && callee.code().parameters().stream().allMatch(parameter -> parameter.byValue() == null);
    }
    return unit.builtin(call)
            .filter(builtin ->
                REGISTERS.contains(builtin.kind()) || builtin.kind() == Builtin.Kind.READ)
            .isPresent()
        && (!crossed || isCommutative(call));
  }

  private boolean isCommutative(Instruction call) {
    return isIntrinsic(call)
        && unit.builtin(call)
            .filter(builtin -> COMMUTATIVE_CALLS.contains(builtin.name()))
            .isPresent();
  }

  /** The predicate that gives the same outcome with the operands exchanged. */
  private static long mirrored(Instruction comparison) {
    long predicate = comparison.number();
    if (comparison.op() == Op.FCMP) {
      return (predicate & 0b1001) | ((predicate & 0b10) << 1) | ((predicate & 0b100) >> 1);
    }
    return predicate < Arithmetic.UGT
        ? predicate
        : Arithmetic.UGT + ((predicate - Arithmetic.UGT) ^ 2);
  }
}
