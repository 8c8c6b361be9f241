package dev.hotloop.core.code.ssa;

import dev.hotloop.core.code.flow.FlowGraph;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A function that a module defines or declares.
 *
 * @param kernel whether it is an entry point on a GPU
 * @param requiredBlock the only shape of thread block that it accepts; empty if it names none
 * @param instructions in order, so that each block's are together and end in its terminator
 * @param starts the index of each block's first instruction
 */
public record SsaFunction(
    String symbol,
    boolean kernel,
    List<Integer> requiredBlock,
    Effects effects,
    List<Parameter> parameters,
    List<Instruction> instructions,
    List<Integer> starts)
    implements FlowGraph, Serializable {
  /** What its attributes let it do to memory. */
  public enum Effects {
    NONE,
    READS,
    ANY
  }

  /**
   * A parameter, whose id is its position.
   *
   * @param byValue for a pointer to the callee's own copy of an argument, that argument's type
   */
  public record Parameter(String name, Type type, @Nullable Type byValue) implements Serializable {}

  public boolean hasBody() {
    return !starts.isEmpty();
  }

  /** One more than the highest id. */
  public int valueCount() {
    return parameters.size() + instructions.size();
  }

  public boolean isParameter(int id) {
    return id < parameters.size();
  }

  public Instruction instruction(int id) {
    return instructions.get(id - parameters.size());
  }

  /** The instruction that makes a value, if one does. */
  public Optional<Instruction> maker(Value value) {
    return value instanceof Value.Local local && !isParameter(local.id())
        ? Optional.of(instruction(local.id()))
        : Optional.empty();
  }

  public List<Instruction> block(int block) {
    return instructions.subList(starts.get(block), end(block));
  }

  public Instruction terminator(int block) {
    return instructions.get(end(block) - 1);
  }

  private int end(int block) {
    return block + 1 < starts.size() ? starts.get(block + 1) : instructions.size();
  }

  @Override
  public int blockCount() {
    return starts.size();
  }

  @Override
  public List<Integer> successors(int block) {
    List<Integer> targets = terminator(block).blocks();
    return targets.size() < 2 ? targets : List.copyOf(new LinkedHashSet<>(targets));
  }
}
