package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.Arrays;

/** Computes the instructions that have no effect but their result. */
final class Arithmetic {
  /** Replaces a shift by an unknown size, which is really a logarithm. */
  private static final int PLAUSIBLE_SHIFT = 10;

  private Arithmetic() {}

  static boolean computes(Node node) {
    Node.Kind kind = node.type().kind();
    return kind != Node.Kind.FLOAT
        && switch (node.opcode()) {
          case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR -> true;
          case SMIN, SMAX, UMIN, UMAX, USUB_SAT, ABS, LEADING_ZEROS, TRAILING_ZEROS -> true;
          case COMPARE, SELECT, ZERO_EXTEND, RESIZE, ADDRESS, EXTRACT_FIELD -> true;
          case EXTRACT_LANE, INSERT_LANE, SHUFFLE -> true;
          default -> false;
        };
  }

  static Value evaluate(Node node, Frame frame) {
    Value a = frame.get(node.operand(0));
    return switch (node.opcode()) {
      case ADDRESS -> address(node, frame);
      case COMPARE -> Conditions.compare(node, a, frame.get(node.operand(1)));
      case SELECT -> select(node, a, frame.get(node.operand(1)), frame.get(node.operand(2)));
      case EXTRACT_LANE, SHUFFLE -> a;
      case INSERT_LANE -> frame.get(node.operand(2)).now == 0 ? frame.get(node.operand(1)) : a;
      case EXTRACT_FIELD -> node.number() == 1 && computes(node.operand(0)) ? Value.FALSE : a;
      case ZERO_EXTEND, RESIZE, ABS, LEADING_ZEROS, TRAILING_ZEROS -> combine(node, a, Value.FALSE);
      default -> combine(node, a, frame.get(node.operand(1)));
    };
  }

  private static Value combine(Node node, Value a, Value b) {
    int bits = node.type().bits();
    if (bits == 1 && node.operand(0).type().bits() == 1) {
      return Conditions.combine(node.opcode(), a, b);
    }
    long now = apply(node, a.now, b.now);
    int levels = Math.max(a.steps.length, b.steps.length);
    long[] steps = levels == 0 ? Value.STILL : new long[levels];
    for (int level = 0; level < levels; level++) {
      long stepA = a.step(level);
      long stepB = b.step(level);
      if (stepA != 0 || stepB != 0) {
        steps[level] = apply(node, a.now + stepA, b.now + stepB) - now;
      }
    }
    boolean distance = node.opcode() == Opcode.SUB && Pointers.areApart(a.now, b.now);
    double span = a.span + b.span == 0 ? 0 : Math.min(span(node, a, b), Math.scalb(1.0, bits));
    return new Value(now, (a.data || b.data) && !distance, steps, a.scatter | b.scatter, span);
  }

  private static double span(Node node, Value a, Value b) {
    double left = Math.abs((double) a.now) + a.span;
    double right = Math.abs((double) b.now) + b.span;
    return switch (node.opcode()) {
      case MUL -> a.span * right + b.span * left;
      case SHL -> b.span > 0 ? left * 256 : Math.scalb(a.span, (int) (b.now & 63));
      case LSHR, ASHR -> b.span > 0 ? left : Math.scalb(a.span, -(int) (b.now & 63));
      case UDIV, SDIV -> a.span / Math.max(1, right);
      case UREM, SREM -> right;
      case AND -> b.now < 0 ? a.span + b.span : Math.min(a.span + b.span, right);
      case SMIN, UMIN -> Math.min(left, right);
      default -> a.span + b.span;
    };
  }

  private static long apply(Node node, long a, long b) {
    int from = node.operand(0).type().bits();
    long ua = unsigned(a, from);
    long ub = unsigned(b, from);
    long shift = ub < from ? ub : PLAUSIBLE_SHIFT;
    long result =
        switch (node.opcode()) {
          case ADD -> a + b;
          case SUB -> Pointers.difference(a, b);
          case MUL -> a * b;
          case UDIV -> ub == 0 ? a : Long.divideUnsigned(ua, ub);
          case SDIV -> b == 0 ? a : a / b;
          case UREM -> ub == 0 ? a : Long.remainderUnsigned(ua, ub);
          case SREM -> b == 0 ? a : a % b;
          case SHL -> a << shift;
          case LSHR -> ua >>> shift;
          case ASHR -> a >> shift;
          case AND -> a & b;
          case OR -> a | b;
          case XOR -> a ^ b;
          case SMIN -> Math.min(a, b);
          case SMAX -> Math.max(a, b);
          case UMIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
          case UMAX -> Long.compareUnsigned(a, b) < 0 ? b : a;
          case USUB_SAT -> Long.compareUnsigned(a, b) < 0 ? 0 : a - b;
          case ABS -> Math.abs(a);
          case LEADING_ZEROS -> Long.numberOfLeadingZeros(ua) - (Long.SIZE - from);
          case TRAILING_ZEROS -> Math.min(from, Long.numberOfTrailingZeros(a));
          case ZERO_EXTEND -> ua;
          default -> from == 1 ? -a : a;
        };
    int spare = Math.max(0, Long.SIZE - node.type().bits());
    return node.type().bits() == 1 ? result & 1 : result << spare >> spare;
  }

  private static long unsigned(long value, int bits) {
    return bits >= Long.SIZE ? value : value & ((1L << bits) - 1);
  }

  private static Value address(Node node, Frame frame) {
    long now = node.number();
    long[] steps = Value.STILL;
    boolean data = false;
    int scatter = 0;
    double span = 0;
    for (int i = 0; i < node.operandCount(); i++) {
      Value term = frame.get(node.operand(i));
      long scale = node.scale(i);
      // A hash taken for an index must not carry the pointer out of its region.
      now += scale * (i > 0 && term.data ? term.now % (1 << 24) : term.now);
      if (term.steps.length > 0) {
        steps = Arrays.copyOf(steps, Math.max(steps.length, term.steps.length));
        for (int level = 0; level < term.steps.length; level++) {
          steps[level] += scale * term.steps[level];
        }
      }
      data |= term.data;
      scatter |= term.scatter;
      span += (double) scale * term.span;
    }
    return new Value(now, data, steps, scatter, span);
  }

  private static Value select(Node node, Value condition, Value a, Value b) {
    if (!condition.data) {
      return condition.now != 0 ? a : b;
    }
    return either(node, a, b, condition.chance, condition.varying());
  }

  /** One of two values, the first with the given chance. */
  static Value either(Node node, Value a, Value b, double chance, int levels) {
    if (node.type().bits() == 1) {
      double holds = chance * a.chance + (1 - chance) * b.chance;
      return Value.condition(holds, levels | a.scatter | b.scatter);
    }
    if (a.now == b.now && !a.data && !b.data) {
      return a;
    }
    double gap = Pointers.areApart(a.now, b.now) ? 0 : Math.abs((double) a.now - (double) b.now);
    boolean nullable = node.type().kind() == Node.Kind.POINTER && (a.now == 0 || b.now == 0);
    boolean first = nullable ? a.now != 0 : chance >= 0.5;
    return (first ? a : b).blurred(levels | a.scatter | b.scatter, Math.max(a.span, b.span) + gap);
  }
}
