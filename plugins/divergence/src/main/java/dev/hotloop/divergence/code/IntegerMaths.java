package dev.hotloop.divergence.code;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The pure functions on integers, of LLVM and of OpenCL. */
public final class IntegerMaths {
  private IntegerMaths() {}

  /** Null for a name that is not known here. */
  public static @Nullable Lane of(String name, int bits, int resultBits, boolean unsigned) {
    long mask = Bits.mask(resultBits);
    int unused = Long.SIZE - bits;
    long flip = unsigned ? Long.MIN_VALUE : 0;
    Lane min = (a, b, _) -> ((a << unused) ^ flip) < ((b << unused) ^ flip) ? a : b;
    Lane max = (a, b, _) -> a ^ b ^ min.apply(a, b, 0);
    return switch (name) {
      case "min" -> min;
      case "max" -> max;
      case "clamp" -> (a, b, c) -> min.apply(max.apply(a, b, 0), c, 0);
      case "abs" -> (a, _, _) -> !unsigned && Bits.signed(a, bits) < 0 ? -a & mask : a;
      case "abs_diff" -> (a, b, _) -> (max.apply(a, b, 0) - min.apply(a, b, 0)) & mask;
      case "ctpop", "popcount" -> (a, _, _) -> Long.bitCount(a);
      case "ctlz", "clz" -> (a, _, _) -> Long.numberOfLeadingZeros(a) - unused;
      case "cttz", "ctz" -> (a, _, _) -> Math.min(bits, Long.numberOfTrailingZeros(a));
      case "bswap" -> (a, _, _) -> Long.reverseBytes(a) >>> unused;
      case "bitreverse" -> (a, _, _) -> Long.reverse(a) >>> unused;
      case "fshl" -> (a, b, c) -> funnel(a, b, Long.remainderUnsigned(c, bits), bits);
      case "fshr" -> (a, b, c) -> funnel(a, b, bits - Long.remainderUnsigned(c, bits), bits);
      case "rotate" -> (a, b, _) -> funnel(a, a, Long.remainderUnsigned(b, bits), bits);
      case "ptrmask" -> (a, b, _) -> a & b;
      case "upsample" -> (a, b, _) -> (a << bits) | b;
      case "prmt" -> IntegerMaths::permute;
      case "mul24" -> (a, b, _) -> (low24(a, unsigned) * low24(b, unsigned)) & mask;
      case "mad24" -> (a, b, c) -> (low24(a, unsigned) * low24(b, unsigned) + c) & mask;
      case "mul_hi" -> (a, b, _) -> high(a, b, bits, unsigned);
      case "mad_hi" -> (a, b, c) -> (high(a, b, bits, unsigned) + c) & mask;
      case "hadd", "rhadd" -> {
        BigInteger carry = name.equals("rhadd") ? BigInteger.ONE : BigInteger.ZERO;
        yield (a, b, _) ->
            whole(a, bits, unsigned)
                    .add(whole(b, bits, unsigned))
                    .add(carry)
                    .shiftRight(1)
                    .longValue()
                & mask;
      }
      case "add_sat", "uadd.sat", "sadd.sat", "sub_sat", "usub.sat", "ssub.sat" -> {
        boolean natural = unsigned || name.startsWith("u");
        BinaryOperator<BigInteger> exact = exact(name);
        yield (a, b, _) ->
            saturate(exact.apply(whole(a, bits, natural), whole(b, bits, natural)), bits, natural);
      }
      case "mad_sat" ->
          (a, b, c) ->
              saturate(
                  whole(a, bits, unsigned)
                      .multiply(whole(b, bits, unsigned))
                      .add(whole(c, bits, unsigned)),
                  bits,
                  unsigned);
      case "scmp", "ucmp" -> {
        long order = name.equals("ucmp") ? Long.MIN_VALUE : 0;
        yield (a, b, _) -> Long.compare((a << unused) ^ order, (b << unused) ^ order) & mask;
      }
      default -> null;
    };
  }

  /** The wrapped result and the flag of a function such as {@code umul.with.overflow}. */
  public static List<Lane> withOverflow(String name, int bits) {
    boolean unsigned = name.startsWith("u");
    BinaryOperator<BigInteger> exact = exact(name);
    return List.of(
        (a, b, _) ->
            exact.apply(whole(a, bits, unsigned), whole(b, bits, unsigned)).longValue()
                & Bits.mask(bits),
        (a, b, _) -> {
          BigInteger result = exact.apply(whole(a, bits, unsigned), whole(b, bits, unsigned));
          return result.equals(whole(result.longValue() & Bits.mask(bits), bits, unsigned)) ? 0 : 1;
        });
  }

  private static BinaryOperator<BigInteger> exact(String name) {
    return name.contains("add")
        ? BigInteger::add
        : name.contains("sub") ? BigInteger::subtract : BigInteger::multiply;
  }

  static BigInteger whole(long value, int bits, boolean unsigned) {
    BigInteger signed = BigInteger.valueOf(Bits.signed(value, bits));
    return unsigned && signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(bits)) : signed;
  }

  static long saturate(BigInteger value, int bits, boolean unsigned) {
    BigInteger beyond = BigInteger.ONE.shiftLeft(unsigned ? bits : bits - 1);
    return value
            .min(beyond.subtract(BigInteger.ONE))
            .max(unsigned ? BigInteger.ZERO : beyond.negate())
            .longValue()
        & Bits.mask(bits);
  }

  private static long funnel(long high, long low, long left, int bits) {
    if (left == 0 || left == bits) {
      return left == 0 ? high : low;
    }
    return ((high << left) | (low >>> (bits - left))) & Bits.mask(bits);
  }

  private static long low24(long value, boolean unsigned) {
    return unsigned ? value & Bits.mask(24) : Bits.signed(value, 24);
  }

  private static long high(long a, long b, int bits, boolean unsigned) {
    if (bits == Long.SIZE) {
      return unsigned ? Math.unsignedMultiplyHigh(a, b) : Math.multiplyHigh(a, b);
    }
    return ((unsigned ? a * b : Bits.signed(a, bits) * Bits.signed(b, bits)) >>> bits)
        & Bits.mask(bits);
  }

  /** Each nibble picks one of the eight bytes, or with its top bit that byte's sign. */
  private static long permute(long a, long b, long selectors) {
    long result = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      long selector = selectors >> (4 * i);
      byte picked = (byte) (((b << Integer.SIZE) | a) >>> (Byte.SIZE * (selector & 7)));
      result |= (((selector & 8) != 0 ? picked >> 7 : picked) & 0xFFL) << (Byte.SIZE * i);
    }
    return result;
  }
}
