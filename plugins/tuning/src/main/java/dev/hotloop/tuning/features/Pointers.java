package dev.hotloop.tuning.features;

/**
 * Pointers are numbers: a region in the high bits and an offset from its middle in the low ones.
 * Regions lie far apart, so that run-time alias checks pass.
 */
final class Pointers {
  private static final int OFFSET_BITS = 44;
  private static final long MIDDLE = 1L << (OFFSET_BITS - 1);

  /** Regions from here on stand for pointers of unknown origin. */
  static final int FIRST_GUESSED = 1 << 17;

  /**
   * How far an unknown pointer is taken to lie past any other, as an array's end past its start.
   */
  private static final long GUESSED_DISTANCE = 4128;

  private Pointers() {}

  static long startOf(int region) {
    return ((long) region << OFFSET_BITS) + MIDDLE;
  }

  /** The same key always gives the same pointer. */
  static long guess(long key) {
    return startOf(FIRST_GUESSED + (int) ((key * 0x9E3779B97F4A7C15L) >>> 47));
  }

  static int region(long pointer) {
    return (int) (pointer >>> OFFSET_BITS);
  }

  static long offset(long pointer) {
    return pointer - startOf(region(pointer));
  }

  static boolean areApart(long a, long b) {
    return region(a) != region(b) && isPointer(a) && isPointer(b);
  }

  /** Subtracts any two numbers. */
  static long difference(long a, long b) {
    return areApart(a, b) && Math.max(region(a), region(b)) >= FIRST_GUESSED
        ? GUESSED_DISTANCE + offset(a) - offset(b)
        : a - b;
  }

  private static boolean isPointer(long number) {
    return region(number) > 0
        && region(number) < 2 * FIRST_GUESSED
        && Math.abs(offset(number)) < MIDDLE / 16;
  }
}
