package dev.hotloop.core.code.ssa;

import java.io.Serializable;
import java.util.List;

/** What an {@link Instruction} computes with. */
public sealed interface Value extends Serializable {
  Type type();

  /** A parameter, or the result of an instruction, of the same function. */
  record Local(int id, Type type) implements Value {}

  /** An integer, zero-extended, the bits of a real, or a null pointer. */
  record Scalar(long bits, Type type) implements Value {}

  /** All bits are 0. With {@code undefined}, they may be anything. */
  record Zeros(boolean undefined, Type type) implements Value {}

  record Composite(List<Value> parts, Type type) implements Value {}

  /** So many bytes into one of the module's variables. */
  record Address(int variable, long offset, Type type) implements Value {}

  /** One of the module's functions. */
  record Callee(int function, Type type) implements Value {}

  /** Inline assembly, metadata, or a constant that has none of the other forms. */
  record Opaque(String text, Type type) implements Value {}
}
