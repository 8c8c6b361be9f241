package dev.hotloop.core.code.ssa;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * An instruction with all that decides its result.
 *
 * @param id unique in its function; the parameters come first
 * @param operands a call's callee is last. A branch has its condition alone, and a switch its
 *     condition and then each case's value
 * @param blocks where a phi takes each operand from, or where a terminator leads: true before
 *     false, and the default before the cases
 * @param numbers by opcode: a comparison's predicate and an atomic's operation, as LLVM numbers
 *     them; the indexes into an aggregate; a shuffle's mask; an alloca's element size; for an
 *     address, the bytes that its fields add and then the bytes that a unit of each index adds
 * @param subject the type that an address steps over, or that an alloca makes; else its own
 * @param fastMath its fast-math flags, as bits
 */
public record Instruction(
    int id,
    int block,
    Op op,
    Type type,
    List<Value> operands,
    List<Integer> blocks,
    List<Long> numbers,
    Type subject,
    Set<Flag> flags,
    int fastMath)
    implements Serializable {
  public enum Flag {
    NO_SIGNED_WRAP,
    NO_UNSIGNED_WRAP,
    /** Of an {@code or} whose operands share no set bit. */
    DISJOINT,
    /** Of a {@code zext} whose operand is not negative. */
    NOT_NEGATIVE,
    /** Of a volatile or atomic access. */
    ORDERED
  }

  public Value operand(int index) {
    return operands.get(index);
  }

  public long number() {
    return numbers.getFirst();
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  /** Whether it is a terminator that chooses between blocks. */
  public boolean decides() {
    return op != Op.PHI && blocks.stream().anyMatch(block -> !block.equals(blocks.getFirst()));
  }

  /** A call's operands without the callee. */
  public List<Value> arguments() {
    return operands.subList(0, operands.size() - 1);
  }
}
