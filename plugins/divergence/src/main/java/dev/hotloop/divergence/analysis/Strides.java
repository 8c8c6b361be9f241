package dev.hotloop.divergence.analysis;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much each value rises from one thread to the next along each index, where that may also be a
 * run-time amount, such as a row's length. It ignores wrap-around, so it colours values and judges
 * accesses, but never decides a verdict.
 */
final class Strides {
  /** The same for all lanes, but not a constant. */
  static final long RUN_TIME = Long.MIN_VALUE;

  record Stride(long x, long y, long z, boolean regular) {
    static final Stride ZERO = new Stride(0, 0, 0, true);
    static final Stride IRREGULAR = new Stride(0, 0, 0, false);

    Stride with(Stride other, LongBinaryOperator each) {
      return regular && other.regular
          ? new Stride(
              each.applyAsLong(x, other.x),
              each.applyAsLong(y, other.y),
              each.applyAsLong(z, other.z),
              true)
          : IRREGULAR;
    }

    Stride plus(Stride other) {
      return with(other, (a, b) -> a == RUN_TIME || b == RUN_TIME ? RUN_TIME : a + b);
    }

    Stride times(long factor) {
      return with(
          ZERO,
          (a, _) ->
              a == 0 || factor == 0
                  ? 0
                  : a == RUN_TIME || factor == RUN_TIME ? RUN_TIME : a * factor);
    }
  }

  private final Uniformity uniformity;
  private final Activation activation;
  private final @Nullable Stride[] strides;

  Strides(Uniformity uniformity, Activation activation) {
    this.uniformity = uniformity;
    this.activation = activation;
    strides = new Stride[activation.body.code().valueCount()];
    var open = new ArrayList<Instruction>();
    for (int id = 0; id < strides.length; id++) {
      strides[id] = fit(activation.fact(id));
      if (strides[id] == null && activation.body.code().isParameter(id)) {
        strides[id] = Stride.IRREGULAR;
      }
    }
    activation
        .body
        .reached()
        .filter(instruction -> strides[instruction.id()] == null)
        .forEach(open::add);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Instruction instruction : open) {
        Stride old = strides[instruction.id()];
        Stride next = old == null ? derive(instruction) : meet(old, derive(instruction));
        changed |= !next.equals(old);
        strides[instruction.id()] = next;
      }
    }
  }

  Stride of(int id) {
    return Objects.requireNonNullElse(strides[id], Stride.IRREGULAR);
  }

  Stride of(Value value, int block) {
    if (!(value instanceof Value.Local local)) {
      return Stride.ZERO;
    }
    return activation.tearing(local.id(), block) == null ? of(local.id()) : Stride.IRREGULAR;
  }

  private static Stride meet(Stride a, Stride b) {
    return a.with(b, (x, y) -> x == y ? x : RUN_TIME);
  }

  /** Null unless the fact's offsets are linear within each warp. */
  private @Nullable Stride fit(Fact fact) {
    Threads threads = uniformity.threads;
    if (fact.uniform || fact.varying()) {
      return fact.uniform ? Stride.ZERO : null;
    }
    long[] rise = new long[3];
    for (int dimension = 0; dimension < rise.length; dimension++) {
      if (!threads.known()) {
        rise[dimension] = fact.offset(dimension + 1) - fact.offset(0);
        continue;
      }
      int step = threads.step(dimension);
      int size = threads.shape().get(dimension);
      boolean seen = false;
      for (int thread = 0; step < threads.width() && thread + step < threads.count(); thread++) {
        if (thread % threads.width() + step < threads.width() && thread / step % size + 1 < size) {
          long here = fact.offset(thread + step) - fact.offset(thread);
          if (seen && here != rise[dimension]) {
            return null;
          }
          seen = true;
          rise[dimension] = here;
        }
      }
    }
    return new Stride(rise[0], rise[1], rise[2], true);
  }

  private Stride derive(Instruction instruction) {
    if (!Transfer.isNumber(instruction.type())) {
      return Stride.IRREGULAR;
    }
    List<Stride> operands =
        instruction.operands().stream().map(operand -> of(operand, instruction.block())).toList();
    return switch (instruction.op()) {
      case ADD -> operands.get(0).plus(operands.get(1));
      case OR ->
          instruction.has(Instruction.Flag.DISJOINT)
              ? operands.get(0).plus(operands.get(1))
              : Stride.IRREGULAR;
      case SUB -> operands.get(0).plus(operands.get(1).times(-1));
      case MUL ->
          operands.get(0).equals(Stride.ZERO)
              ? scale(instruction, operands, 1, 0)
              : scale(instruction, operands, 0, 1);
      case SHL -> scale(instruction, operands, 0, 1);
      // These two are how the optimiser widens the low half of a long.
      case ASHR ->
          constant(instruction.operand(1)) == Integer.SIZE
                  && (int) (operands.get(0).x() | operands.get(0).y() | operands.get(0).z()) == 0
              ? operands.get(0).with(Stride.ZERO, (a, _) -> a == RUN_TIME ? a : a >> Integer.SIZE)
              : Stride.IRREGULAR;
      case AND ->
          constant(instruction.operand(1)) == Bits.mask(Integer.SIZE)
              ? operands.get(0)
              : Stride.IRREGULAR;
      case SEXT, ZEXT, TRUNC, PTRTOINT, INTTOPTR, ADDRSPACECAST, FREEZE -> operands.getFirst();
      case SELECT ->
          operands.get(0).equals(Stride.ZERO)
              ? meet(operands.get(1), operands.get(2))
              : Stride.IRREGULAR;
      case GETELEMENTPTR ->
          IntStream.range(1, operands.size())
              .mapToObj(i -> operands.get(i).times(instruction.numbers().get(i)))
              .reduce(operands.getFirst(), Stride::plus);
      case PHI ->
          activation.choice(instruction) != null
              ? Stride.IRREGULAR
              : IntStream.range(0, operands.size())
                  .filter(i ->
                      !(instruction.operand(i) instanceof Value.Local local)
                          || strides[local.id()] != null)
                  .mapToObj(operands::get)
                  .reduce(Strides::meet)
                  .orElse(Stride.IRREGULAR);
      default -> Stride.IRREGULAR;
    };
  }

  private Stride scale(Instruction instruction, List<Stride> operands, int scaled, int by) {
    long factor = constant(instruction.operand(by));
    if (instruction.op() == Op.SHL && factor != RUN_TIME) {
      factor = 1L << factor;
    }
    return operands.get(by).equals(Stride.ZERO)
        ? operands.get(scaled).times(factor)
        : Stride.IRREGULAR;
  }

  private long constant(Value value) {
    Fact fact =
        value instanceof Value.Local local
            ? activation.fact(local.id())
            : uniformity.transfer.ofConstant(value);
    return fact.isConstant() ? fact.offset(0) : RUN_TIME;
  }
}
