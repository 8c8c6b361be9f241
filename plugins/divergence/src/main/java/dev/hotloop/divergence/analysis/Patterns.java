package dev.hotloop.divergence.analysis;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Traffic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** What follows from a kernel's facts for the spread of its values and the cost of its accesses. */
public final class Patterns {
  /**
   * A load or a store of global or shared memory.
   *
   * @param ratio the transactions that it makes over those that it needs; NaN if that depends on
   *     the data
   * @param stride the bytes between neighbouring threads; null unless that is a constant
   */
  public record Access(
      Instruction instruction, boolean shared, long bytes, double ratio, @Nullable Long stride) {}

  private final Uniformity uniformity;
  private final Map<Activation, Strides> strides = new HashMap<>();
  private final Traffic traffic = new Traffic();

  public Patterns(Uniformity uniformity) {
    this.uniformity = uniformity;
  }

  private Strides strides(Activation activation) {
    return strides.computeIfAbsent(activation, _ -> new Strides(uniformity, activation));
  }

  public Spread spread(Body body, int id) {
    if (uniformity.isUniform(body, id)) {
      return Spread.UNIFORM;
    }
    return uniformity.activations(body).stream().allMatch(each -> strides(each).of(id).regular())
        ? Spread.AFFINE
        : Spread.DIVERGENT;
  }

  /** Each once for every way in which the function is called. */
  public List<Access> accesses(Body body) {
    return uniformity.activations(body).stream()
        .flatMap(activation ->
            body.reached()
                .filter(each -> each.op() == Op.LOAD || each.op() == Op.STORE)
                .flatMap(each -> access(activation, each).stream()))
        .toList();
  }

  private Optional<Access> access(Activation activation, Instruction instruction) {
    Value pointer = instruction.operands().getLast();
    int space = uniformity.spaces.of(activation.body, pointer);
    if (space != Spaces.GLOBAL && space != Spaces.SHARED) {
      return Optional.empty();
    }
    boolean shared = space == Spaces.SHARED;
    long bytes =
        (instruction.op() == Op.LOAD ? instruction.type() : instruction.operand(0).type()).bytes();
    Threads threads = uniformity.threads;
    Guard guard = activation.guard(instruction.block());
    Fact fact =
        Objects.requireNonNullElse(activation.read(pointer, instruction.block()), Fact.UNIFORM);
    Strides.Stride stride = strides(activation).of(pointer, instruction.block());
    boolean constant = stride.regular() && stride.x() != Strides.RUN_TIME;
    double ratio = Double.NaN;
    if (fact.uniform || guard.oneLane(threads)) {
      ratio = 1;
    } else if (uniformity.algebra.tabled(fact)) {
      ratio = ratio(threads.count(), guard, fact::offset, shared, bytes);
    } else if (constant || (stride.regular() && !shared)) {
      int row =
          threads.known() ? Math.min(threads.width(), threads.shape().getFirst()) : threads.width();
      long step = constant ? stride.x() : Math.max(bytes, Traffic.SECTOR_BYTES);
      ratio = ratio(row, Guard.NONE, thread -> thread * step, shared, bytes);
    }
    return Optional.of(new Access(instruction, shared, bytes, ratio, constant ? stride.x() : null));
  }

  private double ratio(
      int count, Guard guard, IntToLongFunction offset, boolean shared, long bytes) {
    int width = uniformity.threads.width();
    long[] addresses = new long[width];
    double made = 0;
    double needed = 0;
    for (int first = 0; first < count; first += width) {
      long mask = 0;
      long least = Long.MAX_VALUE;
      for (int lane = 0; lane < width && first + lane < count; lane++) {
        addresses[lane] = offset.applyAsLong(first + lane);
        if (guard.admits(first + lane)) {
          mask |= 1L << lane;
          least = Math.min(least, addresses[lane]);
        }
      }
      // Where the warp's lowest address lies is unknown, so the best is assumed.
      for (int lane = 0; lane < width; lane++) {
        addresses[lane] -= least;
      }
      traffic.count(shared, addresses, mask, bytes);
      made += traffic.made();
      needed += traffic.needed();
    }
    return needed == 0 ? 1 : made / needed;
  }
}
