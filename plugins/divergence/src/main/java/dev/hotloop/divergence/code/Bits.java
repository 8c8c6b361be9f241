package dev.hotloop.divergence.code;

/** Scalars as they are held in a {@code long}: integers zero-extended, reals as their bits. */
public final class Bits {
  private Bits() {}

  public static long mask(int bits) {
    return bits >= Long.SIZE ? -1 : (1L << bits) - 1;
  }

  public static long signed(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  public static double real(long value, int bits) {
    return switch (bits) {
      case Float.SIZE -> Float.intBitsToFloat((int) value);
      case Double.SIZE -> Double.longBitsToDouble(value);
      default -> Float.float16ToFloat((short) value);
    };
  }

  /** Rounds to the nearest. All NaNs become one, so that results do not depend on operand order. */
  public static long ofReal(double value, int bits) {
    return switch (bits) {
      case Float.SIZE -> Float.floatToIntBits((float) value) & 0xFFFF_FFFFL;
      case Double.SIZE -> Double.doubleToLongBits(value);
      default -> Float.floatToFloat16((float) value) & 0xFFFFL;
    };
  }
}
