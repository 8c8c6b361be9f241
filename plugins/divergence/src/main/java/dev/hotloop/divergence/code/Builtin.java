package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Value;

/**
 * What a call of a function without a body does.
 *
 * @param name tells apart those of one kind; alike for all targets and types
 * @param dimension of an index or a size, from 0; {@link #BY_OPERAND} if the call says which
 * @param unsigned whether it reads its integers so
 * @param narrow whether it works on 32 lanes, whatever the warp's width
 */
public record Builtin(Kind kind, String name, int dimension, boolean unsigned, boolean narrow) {
  public static final int BY_OPERAND = -1;

  /** NVIDIA's warp functions work on so many lanes. */
  public static final int NARROW_WIDTH = 32;

  public enum Kind {
    THREAD_INDEX,
    BLOCK_INDEX,
    BLOCK_SIZE,
    GRID_SIZE,
    GLOBAL_INDEX,
    GLOBAL_SIZE,
    GLOBAL_OFFSET,
    DIMENSIONS,
    /** The lane's number, or something that follows from it alone. */
    LANE,
    WARP_SIZE,
    WARP_INDEX,
    /** The address of what an AMD GPU knows of the launch. */
    PACKET,
    BARRIER,
    SHUFFLE,
    /** One result from the operands of all the lanes, as of a reduction too. */
    VOTE,
    /** A fence, or a barrier within the warp. */
    SYNC,
    ATOMIC,
    /** Its result follows from its operands. */
    PURE,
    /** The same, with a second result that it stores. */
    TWO_RESULTS,
    COPY,
    FILL,
    READ,
    WRITE,
    /** Makes no code. */
    HINT,
    PRINT,
    TRAP,
    UNKNOWN
  }

  static Builtin of(Kind kind, String name) {
    return new Builtin(kind, name, 0, false, false);
  }

  /** The result of one of kind {@link Kind#LANE}, given its operands if it has any. */
  public long forLane(int lane, long mask, long base) {
    int own = narrow ? lane % NARROW_WIDTH : lane;
    long below = (1L << own) - 1;
    long value =
        switch (name) {
          case "lanemask.eq" -> below + 1;
          case "lanemask.lt" -> below;
          case "lanemask.le" -> 2 * below + 1;
          case "lanemask.ge" -> ~below;
          case "lanemask.gt" -> ~(2 * below + 1);
          case "mbcnt.lo" -> base + Integer.bitCount((int) (mask & below));
          case "mbcnt.hi" -> base + Integer.bitCount((int) (mask & (below >>> Integer.SIZE)));
          default -> own;
        };
    return Integer.toUnsignedLong((int) value);
  }

  /** Which operand of one of NVIDIA's shuffles or votes names the lanes that take part. */
  public int maskOperand() {
    return name.startsWith("redux.") ? 1 : 0;
  }

  /** The dimension that a call asks about; negative unless it is a constant from 0 to 2. */
  public int dimensionIn(Instruction call) {
    if (dimension != BY_OPERAND) {
      return dimension;
    }
    return call.operand(0) instanceof Value.Scalar scalar && scalar.bits() >= 0 && scalar.bits() < 3
        ? (int) scalar.bits()
        : -1;
  }
}
