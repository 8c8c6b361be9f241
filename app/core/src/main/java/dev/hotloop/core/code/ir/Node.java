package dev.hotloop.core.code.ir;

/**
 * An instruction, argument or constant of a {@link FunctionGraph}, linked to its operands. Only its
 * decoder changes it.
 */
public final class Node {
  public static final int NO_BLOCK = -1;

  public enum Kind {
    INTEGER,
    POINTER,
    FLOAT,
    OTHER
  }

  /** For a vector, the kind and bits are those of a lane. */
  public record Type(Kind kind, int bits, int lanes) {}

  private static final Node[] NO_OPERANDS = {};
  private static final int[] NO_TARGETS = {};
  private static final long[] NO_SCALES = {};

  private final int id;
  private final int block;
  private final Type type;
  Opcode opcode = Opcode.OTHER_CONSTANT;
  Node[] operands = NO_OPERANDS;
  int[] targets = NO_TARGETS;

  /** Also the first lanes of a constant vector, or of a shuffle's mask. */
  long[] scales = NO_SCALES;

  long number;

  Node(int id, int block, Type type) {
    this.id = id;
    this.block = block;
    this.type = type;
  }

  /** Its index in {@link FunctionGraph#nodes}. */
  public int id() {
    return id;
  }

  public int block() {
    return block;
  }

  public Type type() {
    return type;
  }

  public Opcode opcode() {
    return opcode;
  }

  public int operandCount() {
    return operands.length;
  }

  public Node operand(int index) {
    return operands[index];
  }

  public int targetCount() {
    return targets.length;
  }

  /** A terminator's successor, or the block from which a phi takes the operand of this index. */
  public int target(int index) {
    return targets[index];
  }

  /** The bytes that a unit of this operand adds to an address. */
  public long scale(int operand) {
    return scales[operand];
  }

  /**
   * An integer's value, an argument's position, a variable's or function's index in the module, a
   * comparison's predicate as LLVM numbers it, a field's index, the bytes of an alloca's element,
   * or the offset of the struct fields in an address.
   */
  public long number() {
    return number;
  }
}
