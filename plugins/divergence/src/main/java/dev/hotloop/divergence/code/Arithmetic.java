package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Instruction;
import java.util.Optional;

/**
 * The meaning of the instructions that work on each element alone. Where IR leaves a result open,
 * it is an NVIDIA GPU's: a division by 0 gives all ones, and a conversion saturates.
 */
public final class Arithmetic {
  public static final int EQ = 32;
  public static final int NE = 33;
  public static final int UGT = 34;
  public static final int UGE = 35;
  public static final int ULT = 36;
  public static final int ULE = 37;
  public static final int SGT = 38;
  public static final int SGE = 39;
  public static final int SLT = 40;

  private Arithmetic() {}

  public static Optional<Lane> of(Instruction instruction) {
    if (instruction.operands().isEmpty()
        || !instruction.type().element().isScalar()
        || !instruction.operand(0).type().element().isScalar()) {
      return Optional.empty();
    }
    int bits = instruction.type().element().bits();
    int from = instruction.operand(0).type().element().bits();
    long mask = Bits.mask(bits);
    Lane lane =
        switch (instruction.op()) {
          case ADD -> (a, b, _) -> (a + b) & mask;
          case SUB -> (a, b, _) -> (a - b) & mask;
          case MUL -> (a, b, _) -> (a * b) & mask;
          case UDIV -> (a, b, _) -> b == 0 ? mask : Long.divideUnsigned(a, b);
          case UREM -> (a, b, _) -> b == 0 ? mask : Long.remainderUnsigned(a, b);
          case SDIV ->
              (a, b, _) -> b == 0 ? mask : (Bits.signed(a, bits) / Bits.signed(b, bits)) & mask;
          case SREM ->
              (a, b, _) -> b == 0 ? mask : (Bits.signed(a, bits) % Bits.signed(b, bits)) & mask;
          case SHL -> (a, b, _) -> b < 0 || b >= bits ? 0 : (a << b) & mask;
          case LSHR -> (a, b, _) -> b < 0 || b >= bits ? 0 : a >>> b;
          case ASHR ->
              (a, b, _) -> (Bits.signed(a, bits) >> (b < 0 || b >= bits ? bits - 1 : b)) & mask;
          case AND -> (a, b, _) -> a & b;
          case OR -> (a, b, _) -> a | b;
          case XOR -> (a, b, _) -> a ^ b;
          case TRUNC, ZEXT, PTRTOINT, INTTOPTR, ADDRSPACECAST -> (a, _, _) -> a & mask;
          case SEXT -> (a, _, _) -> Bits.signed(a, from) & mask;
          case SELECT -> (a, b, c) -> a != 0 ? b : c;
          case ICMP -> compare((int) instruction.number(), from);
          case FCMP -> compareReals((int) instruction.number(), from);
          case FNEG -> (a, _, _) -> a ^ (1L << (bits - 1));
          // Double precision holds enough digits for rounding twice to do no harm here.
          case FADD -> (a, b, _) -> Bits.ofReal(Bits.real(a, bits) + Bits.real(b, bits), bits);
          case FSUB -> (a, b, _) -> Bits.ofReal(Bits.real(a, bits) - Bits.real(b, bits), bits);
          case FMUL -> (a, b, _) -> Bits.ofReal(Bits.real(a, bits) * Bits.real(b, bits), bits);
          case FDIV -> (a, b, _) -> Bits.ofReal(Bits.real(a, bits) / Bits.real(b, bits), bits);
          case FREM -> (a, b, _) -> Bits.ofReal(Bits.real(a, bits) % Bits.real(b, bits), bits);
          case FPTRUNC, FPEXT -> (a, _, _) -> Bits.ofReal(Bits.real(a, from), bits);
          case FPTOSI -> (a, _, _) -> toInteger(Bits.real(a, from), bits, false);
          case FPTOUI -> (a, _, _) -> toInteger(Bits.real(a, from), bits, true);
          case SITOFP -> (a, _, _) -> toReal(Bits.signed(a, from), bits, false);
          case UITOFP -> (a, _, _) -> toReal(a, bits, true);
          default -> null;
        };
    return Optional.ofNullable(lane);
  }

  static long toInteger(double value, int bits, boolean unsigned) {
    long most = Bits.mask(bits - 1);
    if (!unsigned) {
      return Math.clamp((long) value, -most - 1, most) & Bits.mask(bits);
    }
    if (bits == Long.SIZE && value >= 0x1p63) {
      return (long) (value - 0x1p63) | Long.MIN_VALUE;
    }
    return Math.clamp((long) value, 0, Bits.mask(Math.min(bits, Long.SIZE - 1)));
  }

  static long toReal(long value, int bits, boolean unsigned) {
    // Halving with a sticky last bit rounds as the whole value would.
    boolean halved = unsigned && value < 0;
    long fitting = halved ? (value >>> 1) | (value & 1) : value;
    double rounded = bits == Double.SIZE ? (double) fitting : (double) (float) fitting;
    return Bits.ofReal(halved ? 2 * rounded : rounded, bits);
  }

  private static Lane compare(int predicate, int bits) {
    int unused = Long.SIZE - bits;
    long flip = predicate < SGT ? Long.MIN_VALUE : 0;
    return switch (predicate) {
      case EQ -> (a, b, _) -> a == b ? 1 : 0;
      case NE -> (a, b, _) -> a != b ? 1 : 0;
      case UGT, SGT -> (a, b, _) -> ((a << unused) ^ flip) > ((b << unused) ^ flip) ? 1 : 0;
      case UGE, SGE -> (a, b, _) -> ((a << unused) ^ flip) >= ((b << unused) ^ flip) ? 1 : 0;
      case ULT, SLT -> (a, b, _) -> ((a << unused) ^ flip) < ((b << unused) ^ flip) ? 1 : 0;
      default -> (a, b, _) -> ((a << unused) ^ flip) <= ((b << unused) ^ flip) ? 1 : 0;
    };
  }

  /** The predicate has a bit each for equal, greater, less and unordered. */
  private static Lane compareReals(int predicate, int bits) {
    return (a, b, _) -> {
      double x = Bits.real(a, bits);
      double y = Bits.real(b, bits);
      return (predicate >> (x == y ? 0 : x > y ? 1 : x < y ? 2 : 3)) & 1;
    };
  }
}
