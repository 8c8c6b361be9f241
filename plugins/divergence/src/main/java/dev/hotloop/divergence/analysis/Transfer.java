package dev.hotloop.divergence.analysis;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Lane;
import dev.hotloop.divergence.code.Maths;
import dev.hotloop.divergence.code.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The {@link Fact} of an instruction's result, from those of its operands. */
final class Transfer {
  /** A launch has fewer threads than this along each dimension of its grid. */
  static final long MOST_THREADS = 1L << 31;

  private final Unit unit;
  private final Threads threads;
  private final Algebra algebra;
  private final boolean affine;

  /** Without {@code affine}, a value is only uniform or not. */
  Transfer(Unit unit, Threads threads, Algebra algebra, boolean affine) {
    this.unit = unit;
    this.threads = threads;
    this.algebra = algebra;
    this.affine = affine;
  }

  static boolean isNumber(Type type) {
    return type.kind() == Type.Kind.INTEGER || type.kind() == Type.Kind.POINTER;
  }

  /** The width at which facts about a type are kept. */
  static int bits(Type type) {
    return isNumber(type) ? type.bits() : Long.SIZE;
  }

  Fact ofConstant(Value value) {
    return affine && value instanceof Value.Scalar scalar && isNumber(scalar.type())
        ? Fact.constant(scalar.bits(), scalar.type().bits())
        : Fact.UNIFORM;
  }

  /** For an instruction that reads no private memory and calls no function with a body. */
  Fact of(Instruction instruction, List<Fact> operands) {
    boolean uniform = operands.stream().allMatch(fact -> fact.uniform);
    Builtin builtin = unit.builtin(instruction).orElse(null);
    Fact fact =
        switch (instruction.op()) {
          case ATOMICRMW, CMPXCHG, OTHER -> Fact.VARYING;
          case CALL ->
              builtin == null ? Fact.VARYING : call(builtin, instruction, operands, uniform);
          default -> {
            Fact precise = affine ? numeric(instruction, operands) : Fact.VARYING;
            yield precise.varying() && uniform ? Fact.UNIFORM : precise;
          }
        };
    if (affine) {
      return fact;
    }
    return fact.uniform ? Fact.UNIFORM : Fact.VARYING;
  }

  private Fact numeric(Instruction instruction, List<Fact> operands) {
    if (instruction.op() == Op.SELECT
        && operands.getFirst().uniform
        && !operands.stream().allMatch(algebra::known)) {
      return algebra.meet(operands.get(1), operands.get(2), bits(instruction.type()));
    }
    if (!isNumber(instruction.type())
        || operands.isEmpty()
        || !instruction.operands().stream().allMatch(operand -> isNumber(operand.type()))) {
      return Fact.VARYING;
    }
    if (operands.stream().allMatch(algebra::known)) {
      Optional<Lane> lane = Arithmetic.of(instruction);
      if (lane.isPresent()) {
        return evaluate(lane.get(), instruction, operands);
      }
    }
    int bits = instruction.type().bits();
    int from = instruction.operand(0).type().bits();
    Fact a = operands.getFirst();
    Fact b = operands.getLast();
    boolean nsw = instruction.has(Instruction.Flag.NO_SIGNED_WRAP);
    boolean nuw = instruction.has(Instruction.Flag.NO_UNSIGNED_WRAP);
    boolean positive = b.isConstant() && b.offset(0) > 0;
    boolean natural =
        instruction.op() == Op.UDIV || instruction.op() == Op.UREM || a.notNegative(bits);
    return switch (instruction.op()) {
      case ADD -> algebra.add(a, b, nsw, nuw, bits);
      case SUB -> algebra.subtract(a, b, nsw, nuw, bits);
      case MUL -> algebra.multiply(a, b, nsw, nuw, bits);
      case SHL -> algebra.shiftLeft(a, b, nsw, nuw, bits);
      case LSHR, ASHR ->
          b.isConstant() && b.atMost(bits - 1L)
              ? algebra.shiftRight(a, (int) b.max, instruction.op() == Op.ASHR, bits)
              : Fact.VARYING;
      case UDIV, SDIV -> positive && natural ? algebra.divide(a, b.offset(0), bits) : Fact.VARYING;
      case UREM, SREM ->
          positive && natural && Long.bitCount(b.offset(0)) == 1
              ? algebra.bitwise(Op.AND, a, Fact.constant(b.offset(0) - 1, bits), bits)
              : Fact.VARYING;
      case AND, OR, XOR ->
          instruction.has(Instruction.Flag.DISJOINT)
              ? algebra.add(a, b, true, true, bits)
              : algebra.bitwise(instruction.op(), a, b, bits);
      case SEXT -> algebra.extend(a, true, from, bits);
      case ZEXT ->
          algebra.extend(
              a, !a.unsigned && instruction.has(Instruction.Flag.NOT_NEGATIVE), from, bits);
      case TRUNC, PTRTOINT, INTTOPTR, BITCAST ->
          bits > from ? algebra.extend(a, false, from, bits) : algebra.truncate(a, nsw, nuw, bits);
      // Another space's addresses start elsewhere.
      case ADDRSPACECAST ->
          a.varying() ? a : algebra.make(a.offsets.clone(), 0, false, false, Fact.UNBOUNDED, bits);
      // A frozen value may be one that did wrap.
      case FREEZE ->
          a.varying()
              ? a
              : algebra.make(a.offsets.clone(), a.align, false, false, Fact.UNBOUNDED, bits);
      case ICMP ->
          algebra.comparesAlike((int) instruction.number(), a, b, from)
              ? Fact.UNIFORM
              : Fact.VARYING;
      case GETELEMENTPTR -> address(instruction, operands, bits);
      default -> Fact.VARYING;
    };
  }

  private Fact evaluate(Lane lane, Instruction instruction, List<Fact> operands) {
    long[] values =
        new long[operands.stream().mapToInt(fact -> fact.offsets.length).max().orElse(1)];
    long[] masks =
        instruction.operands().stream()
            .mapToLong(operand -> Bits.mask(bits(operand.type())))
            .toArray();
    int second = Math.min(1, operands.size() - 1);
    int third = Math.min(2, operands.size() - 1);
    Arrays.setAll(
        values,
        thread ->
            lane.apply(
                operands.getFirst().offset(thread) & masks[0],
                operands.get(second).offset(thread) & masks[second],
                operands.get(third).offset(thread) & masks[third]));
    return algebra.exactly(values, instruction.type().bits());
  }

  private Fact address(Instruction instruction, List<Fact> operands, int bits) {
    Fact sum =
        algebra.add(
            operands.getFirst(), Fact.constant(instruction.number(), bits), false, false, bits);
    for (int i = 1; i < operands.size(); i++) {
      int from = instruction.operand(i).type().bits();
      Fact index =
          from < bits
              ? algebra.extend(operands.get(i), true, from, bits)
              : algebra.truncate(operands.get(i), false, false, bits);
      Fact scaled =
          algebra.multiply(
              index, Fact.constant(instruction.numbers().get(i), bits), false, false, bits);
      sum = algebra.add(sum, scaled, false, false, bits);
    }
    return sum;
  }

  private Fact call(Builtin builtin, Instruction call, List<Fact> all, boolean uniform) {
    List<Fact> operands = all.subList(0, all.size() - 1);
    boolean wholeWarp = !builtin.narrow() || threads.width() == Builtin.NARROW_WIDTH;
    int bits = bits(call.type());
    boolean alike =
        switch (builtin.kind()) {
          case THREAD_INDEX, GLOBAL_INDEX, LANE, ATOMIC, PRINT, UNKNOWN -> false;
          case DIMENSIONS, WARP_SIZE, PACKET, BARRIER -> true;
          case WARP_INDEX -> wholeWarp;
          // Each lane's result covers the lanes that its own mask names.
          case VOTE ->
              wholeWarp
                  && (!builtin.narrow()
                      || operands.isEmpty()
                      || operands.get(builtin.maskOperand()).uniform);
          case SHUFFLE -> wholeWarp && broadcasts(builtin, call, operands);
          default -> uniform;
        };
    Fact precise =
        switch (builtin.kind()) {
          case THREAD_INDEX, BLOCK_INDEX, BLOCK_SIZE, GRID_SIZE, GLOBAL_INDEX, GLOBAL_SIZE -> {
            int dimension = builtin.dimensionIn(call);
            yield dimension < 0 ? Fact.VARYING : index(builtin.kind(), dimension, bits);
          }
          case LANE ->
              threads.known() && operands.stream().allMatch(algebra::known)
                  ? algebra.exactly(threads.table(thread -> lane(builtin, thread, operands)), bits)
                  : Fact.VARYING;
          case WARP_SIZE ->
              Fact.constant(builtin.narrow() ? Builtin.NARROW_WIDTH : threads.width(), bits);
          case PURE ->
              affine && isNumber(call.type()) ? pure(builtin, call, operands) : Fact.VARYING;
          default -> Fact.VARYING;
        };
    return precise.varying() && alike ? Fact.UNIFORM : precise;
  }

  private long lane(Builtin builtin, int thread, List<Fact> operands) {
    return operands.isEmpty()
        ? builtin.forLane(thread % threads.width(), 0, 0)
        : builtin.forLane(
            thread % threads.width(),
            operands.get(0).offset(thread),
            operands.get(1).offset(thread));
  }

  /** Whether all lanes read the same lane. */
  private static boolean broadcasts(Builtin shuffle, Instruction call, List<Fact> operands) {
    return switch (shuffle.name()) {
      case "readfirstlane" -> true;
      case "readlane" -> operands.get(1).uniform;
      case "ds.bpermute" -> operands.getFirst().uniform;
      case "shfl.sync.idx" ->
          operands.get(2).uniform
              && call.operand(3) instanceof Value.Scalar clamp
              && clamp.bits() == Builtin.NARROW_WIDTH - 1;
      default -> false;
    };
  }

  private Fact index(Builtin.Kind kind, int dimension, int bits) {
    long size = threads.known() ? threads.shape().get(dimension) : 1;
    return switch (kind) {
      case THREAD_INDEX ->
          algebra.make(
              threads.table(thread -> threads.index(thread, dimension)),
              Fact.EXACT,
              true,
              true,
              Threads.MOST - 1,
              bits);
      case BLOCK_SIZE ->
          threads.known() ? Fact.constant(size, bits) : Fact.uniform(0, Threads.MOST);
      case BLOCK_INDEX -> Fact.uniform(0, (MOST_THREADS - 1) / size - 1);
      case GRID_SIZE -> Fact.uniform(0, (MOST_THREADS - 1) / size);
      default -> {
        boolean global = kind == Builtin.Kind.GLOBAL_INDEX;
        Fact blocks =
            index(global ? Builtin.Kind.BLOCK_INDEX : Builtin.Kind.GRID_SIZE, dimension, bits);
        Fact start =
            algebra.multiply(
                blocks, index(Builtin.Kind.BLOCK_SIZE, dimension, bits), false, false, bits);
        yield global
            ? algebra.add(
                start, index(Builtin.Kind.THREAD_INDEX, dimension, bits), false, false, bits)
            : start;
      }
    };
  }

  private Fact pure(Builtin builtin, Instruction call, List<Fact> operands) {
    if (operands.isEmpty()
        || !call.arguments().stream().allMatch(argument -> isNumber(argument.type()))) {
      return Fact.VARYING;
    }
    if (operands.stream().allMatch(algebra::known)) {
      return Maths.of(builtin, call)
          .map(lane -> evaluate(lane, call, operands))
          .orElse(Fact.VARYING);
    }
    int bits = call.type().bits();
    Fact a = operands.getFirst();
    Fact b = operands.getLast();
    return switch (builtin.name()) {
      case "min", "max" ->
          algebra.comparesAlike(builtin.unsigned() ? Arithmetic.ULT : Arithmetic.SLT, a, b, bits)
              ? algebra.meet(a, b, bits)
              : Fact.VARYING;
      case "expect" -> a;
      default -> Fact.VARYING;
    };
  }
}
