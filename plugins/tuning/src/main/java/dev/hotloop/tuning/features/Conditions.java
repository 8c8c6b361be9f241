package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;

/** Decides comparisons of known values, and gives the others a probability. */
final class Conditions {
  // LLVM's predicates. Each unsigned one is 4 below its signed twin.
  static final int EQUAL = 32;
  static final int UNEQUAL = 33;
  private static final int GREATER = 38;
  private static final int AT_LEAST = 39;
  private static final int LESS = 40;
  private static final int UNSIGNED = 4;

  private static final double CHANCE_EQUAL = 0.25;

  private Conditions() {}

  static Value compare(Node node, Value a, Value b) {
    int predicate = (int) node.number();
    boolean equality = predicate <= UNEQUAL;
    int levels = a.varying() | b.varying();
    boolean aliasCheck = !equality && Pointers.areApart(a.now, b.now);
    if (aliasCheck || (!a.data && !b.data)) {
      return Value.condition(holds(predicate, a.now, b.now) ? 1 : 0, levels);
    }
    return Value.condition(
        !equality ? 0.5 : predicate == EQUAL ? CHANCE_EQUAL : 1 - CHANCE_EQUAL, levels);
  }

  static Value compareFloats(Node node, int levels) {
    double chance =
        switch ((int) node.number()) {
          case 1, 9 -> CHANCE_EQUAL;
          case 6, 14 -> 1 - CHANCE_EQUAL;
          case 7 -> 1; // Neither is a NaN.
          case 8 -> 0;
          default -> 0.5;
        };

    return Value.condition(chance, levels);
  }

  static boolean holds(int predicate, long a, long b) {
    if (predicate <= UNEQUAL) {
      return (Pointers.difference(a, b) == 0) == (predicate == EQUAL);
    }
    boolean signed = predicate >= GREATER;
    int order = signed ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    return switch (signed ? predicate : predicate + UNSIGNED) {
      case GREATER -> order > 0;
      case AT_LEAST -> order >= 0;
      case LESS -> order < 0;
      default -> order <= 0;
    };
  }

  /** Logic on conditions that are taken to be independent. */
  static Value combine(Opcode opcode, Value a, Value b) {
    double both = a.chance * b.chance;
    double chance =
        switch (opcode) {
          case AND -> both;
          case OR -> 1 - (1 - a.chance) * (1 - b.chance);
          case XOR -> a.chance + b.chance - 2 * both;
          default -> a.chance;
        };
    return Value.condition(chance, a.scatter | b.scatter);
  }
}
