package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Gives the values of one function their slots, one scalar at a time. */
final class Registers {
  private static final int MOST_LEAVES = 4096;

  private final Layout layout;
  private final IntPredicate single;
  private final int width;
  private final Map<Integer, List<Register>> locals = new HashMap<>();
  private final Map<Long, Register> constants = new HashMap<>();
  private int size;

  /** The predicate says of a value's id whether one slot serves the whole warp. */
  Registers(Layout layout, IntPredicate single, int width) {
    this.layout = layout;
    this.single = single;
    this.width = width;
  }

  static List<Type.Leaf> leaves(Type type) {
    if (type.leafCount() > MOST_LEAVES) {
      throw Fault.unknown("a value of more than " + MOST_LEAVES + " scalars");
    }
    List<Type.Leaf> leaves = type.leaves();
    for (Type.Leaf leaf : leaves) {
      if (!leaf.type().isScalar()) {
        throw Fault.unknown(
            leaf.type().bits() > 0
                ? "a type of " + leaf.type().bits() + " bits"
                : "a special type");
      }
    }
    return leaves;
  }

  List<Register> of(Instruction instruction) {
    return of(new Value.Local(instruction.id(), instruction.type()));
  }

  List<Register> of(Value value) {
    return switch (value) {
      case Value.Local local ->
          locals.computeIfAbsent(
              local.id(),
              id -> leaves(local.type()).stream().map(_ -> fresh(single.test(id))).toList());
      case Value.Composite composite ->
          composite.parts().stream().flatMap(part -> of(part).stream()).toList();
      case Value.Zeros zeros -> Collections.nCopies(leaves(zeros.type()).size(), constant(0));
      default -> List.of(constant(layout.bits(value)));
    };
  }

  Register scalar(Value value) {
    return of(value).getFirst();
  }

  Register constant(long bits) {
    return constants.computeIfAbsent(bits, _ -> fresh(true));
  }

  Register fresh(boolean one) {
    var register = new Register(size, one ? 0 : -1);
    size += one ? 1 : width;
    return register;
  }

  /** The slots of a new frame. */
  long[] template() {
    long[] slots = new long[size];
    constants.forEach((bits, register) -> slots[register.base()] = bits);
    return slots;
  }
}
