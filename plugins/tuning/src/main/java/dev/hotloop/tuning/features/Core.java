package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;

/**
 * A generic out-of-order core: what instructions occupy, and how long they take. The predictor
 * learns how a real one differs.
 */
final class Core {
  static final int REGISTERS = 15;
  static final double MISPREDICTION_CYCLES = 14;
  static final double FORWARDING_CYCLES = 5;

  /** About as many micro-ops of a loop overlap with the code after it. */
  static final double WINDOW = 80;

  private static final double ISSUE_WIDTH = 5;

  /** The code generator folds or strength-reduces most of what only computes addresses. */
  private static final double ADDRESS_SHARE = 0.3;

  private Core() {}

  /** The cycles that the busiest unit needs, and a little for imperfect scheduling. */
  static double throughput(Tally work) {
    double issue = (work.get(Count.MICRO_OPS) + work.get(Count.SPILLS)) / ISSUE_WIDTH;
    double vectorUnits =
        work.get(Count.SCALAR_FLOAT_OPS)
            + work.get(Count.VECTOR_FLOAT_OPS)
            + work.get(Count.VECTOR_INTEGER_OPS)
            + work.get(Count.SHUFFLES)
            + work.get(Count.LANE_MOVES);
    double loads =
        work.get(Count.SCALAR_LOADS) + work.get(Count.VECTOR_LOADS) + work.get(Count.SPILLS) / 2;
    double busiest = Math.max(issue, vectorUnits / 3.5);
    busiest = Math.max(busiest, loads / 2.2 + work.get(Count.GATHERED_LANES));
    busiest =
        Math.max(busiest, work.get(Count.SCALAR_STORES) / 1.4 + work.get(Count.VECTOR_STORES));
    busiest = Math.max(busiest, work.get(Count.FLOAT_MULTIPLIES) / 2);
    busiest = Math.max(busiest, (work.get(Count.SHUFFLES) + work.get(Count.LANE_MOVES)) / 1.5);
    busiest = Math.max(busiest, work.get(Count.MULTIPLIES));
    busiest = Math.max(busiest, work.get(Count.BRANCHES) / 1.5 + 3 * work.get(Count.CALLS));
    return Math.max(busiest, work.get(Count.DIVIDER_CYCLES)) + 0.2 * issue;
  }

  static void count(Node node, boolean onlyAddresses, int vectorBits, Tally into) {
    Node.Type type = typeOf(node);
    boolean vector = type.lanes() > 1;
    double fill = (double) type.lanes() * type.bits() / vectorBits;
    double pieces = vector ? Math.ceil(fill) : 1;
    Count integer = vector ? Count.VECTOR_INTEGER_OPS : Count.INTEGER_OPS;
    Count floating = vector ? Count.VECTOR_FLOAT_OPS : Count.SCALAR_FLOAT_OPS;
    double microOps = pieces;
    if (onlyAddresses && !vector) {
      boolean free = node.opcode() == Opcode.RESIZE || node.opcode() == Opcode.ZERO_EXTEND;
      add(into, Count.ADDRESS_OPS, free ? 0 : ADDRESS_SHARE);
      add(into, Count.MICRO_OPS, free ? 0 : ADDRESS_SHARE);
      return;
    }
    switch (node.opcode()) {
      case PHI, NOTHING, ALLOCA, BITCAST, EXTRACT_FIELD -> {
        return;
      }
      case ADDRESS ->
          microOps = add(into, vector ? integer : Count.ADDRESS_OPS, vector ? pieces : 0.15);
      case RESIZE, ZERO_EXTEND ->
          microOps = add(into, vector ? Count.SHUFFLES : integer, vector ? pieces : 0.2);
      case MUL -> microOps = multiply(into, type, pieces);
      case UDIV, SDIV, UREM, SREM -> microOps = divide(into, node, pieces);
      case FLOAT_ADD, FLOAT_SIMPLE, FLOAT_COMPARE -> add(into, floating, pieces);
      case FLOAT_MUL, FLOAT_MUL_ADD ->
          add(into, Count.FLOAT_MULTIPLIES, add(into, floating, pieces));
      case FLOAT_DIV, FLOAT_ROOT -> {
        add(into, Count.DIVISIONS, add(into, floating, pieces));
        add(into, Count.DIVIDER_CYCLES, pieces * (node.opcode() == Opcode.FLOAT_DIV ? 4 : 7));
      }
      case CONVERT -> microOps = 1.5 * add(into, Count.CONVERSIONS, add(into, floating, pieces));
      case LOAD ->
          microOps = 0.7 * add(into, vector ? Count.VECTOR_LOADS : Count.SCALAR_LOADS, pieces);
      case STORE -> add(into, vector ? Count.VECTOR_STORES : Count.SCALAR_STORES, pieces);
      case MASKED_LOAD -> add(into, Count.MASKED_OPS, add(into, Count.VECTOR_LOADS, pieces));
      case MASKED_STORE ->
          microOps = 20 * add(into, Count.MASKED_OPS, add(into, Count.VECTOR_STORES, pieces));
      case GATHER, SCATTER -> microOps = 5 * add(into, Count.GATHERED_LANES, type.lanes());
      case SHUFFLE -> microOps = add(into, Count.SHUFFLES, shuffles(node, pieces, vectorBits));
      case EXTRACT_LANE, INSERT_LANE -> microOps = 1.3 * add(into, Count.LANE_MOVES, 1);
      case REDUCE -> {
        add(into, Count.REDUCTIONS, 1);
        microOps = pieces + 2 * add(into, Count.SHUFFLES, 3);
      }
      case SELECT ->
          add(
              into,
              Count.SELECTS,
              add(into, type.kind() == Node.Kind.FLOAT ? floating : integer, pieces));
      // A conditional branch fuses with its comparison, and most jumps become fall-throughs.
      case BRANCH -> microOps = 0.2 * add(into, Count.BRANCHES, node.targetCount() > 1 ? 1 : 0.1);
      case SWITCH, INDIRECT_BRANCH -> {
        add(into, Count.INDIRECT_JUMPS, node.targetCount() > 3 ? 1 : 0);
        microOps = 2 * add(into, Count.BRANCHES, 2);
      }
      case CALL -> {
        boolean direct = node.operand(node.operandCount() - 1).opcode() == Opcode.FUNCTION;
        add(into, Count.INDIRECT_JUMPS, direct ? 0 : 1);
        microOps = 5 * add(into, Count.CALLS, 1) + node.operandCount();
      }
      default -> add(into, integer, pieces);
    }
    add(into, Count.MICRO_OPS, microOps);
    switch (node.opcode()) {
      case FLOAT_ADD,
          FLOAT_SIMPLE,
          FLOAT_COMPARE,
          FLOAT_MUL,
          FLOAT_MUL_ADD,
          FLOAT_DIV,
          FLOAT_ROOT ->
          add(into, Count.LANES, add(into, Count.FLOAT_LANES, type.lanes()));
      case ADD,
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
          ABS,
          STORE,
          MASKED_STORE,
          SCATTER,
          CALL ->
          add(into, Count.LANES, type.lanes());
      default -> {}
    }
    if (vector && type.bits() > 1) {
      add(into, Count.VECTOR_OPS, pieces);
      add(into, Count.VECTOR_FILL, fill);
    }
  }

  /** The type on which an instruction works, where that is not its result's. */
  static Node.Type typeOf(Node node) {
    return switch (node.opcode()) {
      case STORE, MASKED_STORE, SCATTER, COMPARE, FLOAT_COMPARE -> node.operand(0).type();
      case REDUCE -> node.operand(node.operandCount() - 1).type();
      default -> node.type();
    };
  }

  /** Each register of a result may draw on every register of the sources, unless it is a splat. */
  private static double shuffles(Node node, double pieces, int vectorBits) {
    if (node.operand(0).opcode() == Opcode.INSERT_LANE) {
      return 0.2;
    }
    Node.Type source = node.operand(0).type();
    return pieces * Math.min(4, Math.ceil((double) source.lanes() * source.bits() / vectorBits));
  }

  private static double multiply(Tally into, Node.Type type, double pieces) {
    return type.lanes() == 1
        ? add(into, Count.MULTIPLIES, 1)
        : add(into, Count.VECTOR_INTEGER_OPS, pieces * (type.bits() == Long.SIZE ? 6 : 1.5));
  }

  private static double divide(Tally into, Node node, double pieces) {
    Node.Type type = node.type();
    if (node.operand(1).opcode() != Opcode.INTEGER) {
      add(into, Count.DIVIDER_CYCLES, 7 * add(into, Count.DIVISIONS, type.lanes()));
      return type.lanes() == 1 ? 3 : 6.0 * type.lanes();
    }
    // A constant divisor becomes multiplications and shifts, lane by lane if those are 64 bits.
    if (type.lanes() > 1 && type.bits() < Long.SIZE) {
      return add(into, Count.VECTOR_INTEGER_OPS, 8 * pieces);
    }
    add(into, Count.LANE_MOVES, type.lanes() == 1 ? 0 : 2 * type.lanes());
    return 3 * add(into, Count.MULTIPLIES, 1.5 * type.lanes());
  }

  private static double add(Tally into, Count count, double amount) {
    into.add(count, amount);
    return amount;
  }

  static double latency(Node node) {
    boolean vector = node.type().lanes() > 1;
    return switch (node.opcode()) {
      case PHI, NOTHING, BITCAST, EXTRACT_FIELD, STORE, MASKED_STORE, SCATTER -> 0;
      case RESIZE, ZERO_EXTEND, ADDRESS -> vector ? 3 : 0.3;
      case MUL, FLOAT_ADD, FLOAT_MUL, EXTRACT_LANE, FLOAT_COMPARE -> 3;
      case FLOAT_MUL_ADD, LOAD, MASKED_LOAD -> 4;
      case UDIV, SDIV, UREM, SREM -> node.operand(1).opcode() == Opcode.INTEGER ? 8 : 13;
      case FLOAT_DIV -> 13;
      case FLOAT_ROOT, GATHER -> 19;
      case CONVERT -> 6;
      case SHUFFLE, INSERT_LANE, SMIN, SMAX, UMIN, UMAX ->
          vector && node.opcode() != Opcode.SHUFFLE ? 1 : 2;
      // Without leave to reorder, a sum of floats takes its lanes in turn.
      case REDUCE -> node.operandCount() > 1 ? 3 * typeOf(node).lanes() : 9;
      case CALL -> 8;
      default -> 1;
    };
  }
}
