package dev.hotloop.core.code.ir;

/** What a {@link Node} is. Intrinsics count as instructions, and close relatives share a name. */
public enum Opcode {
  ARGUMENT,
  /** An integer, a null pointer, or the first lane of a vector of integers. */
  INTEGER,
  OTHER_CONSTANT,
  VARIABLE,
  FUNCTION,

  RETURN,
  /** Its targets are one block, or the blocks for true and false. */
  BRANCH,
  /** Its first target is the default, and each other one belongs to the operand of its index. */
  SWITCH,
  INDIRECT_BRANCH,
  /** Also an invoke, of which only the normal way on is kept. The callee is the last operand. */
  CALL,
  PHI,
  SELECT,

  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  SHL,
  LSHR,
  ASHR,
  AND,
  OR,
  XOR,
  SMIN,
  SMAX,
  UMIN,
  UMAX,
  USUB_SAT,
  ABS,
  LEADING_ZEROS,
  TRAILING_ZEROS,
  /** Rotations, population counts, byte swaps and saturating sums. */
  BIT_TRICK,
  COMPARE,
  ZERO_EXTEND,
  /** Keeps the signed value as far as it fits: sext, trunc, freeze and the pointer casts. */
  RESIZE,
  BITCAST,

  FLOAT_ADD,
  FLOAT_MUL,
  FLOAT_MUL_ADD,
  FLOAT_DIV,
  FLOAT_ROOT,
  /** Sign changes, rounding, minimum and maximum. */
  FLOAT_SIMPLE,
  FLOAT_COMPARE,
  CONVERT,

  ALLOCA,
  ADDRESS,
  LOAD,
  STORE,
  MASKED_LOAD,
  MASKED_STORE,
  GATHER,
  SCATTER,
  COPY_MEMORY,
  SET_MEMORY,

  EXTRACT_LANE,
  INSERT_LANE,
  SHUFFLE,
  REDUCE,
  /** The result of arithmetic that checks for overflow is its field 0, and the flag its field 1. */
  EXTRACT_FIELD,

  /** A hint, which makes no code. */
  NOTHING,
  OTHER
}
