package dev.hotloop.divergence.analysis;

import dev.hotloop.divergence.code.Bits;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * What is known of a value: in each thread it is {@code U + offset(thread)}, wrapped to its width,
 * where U is the same for all the lanes that compute it together.
 */
final class Fact {
  /** The alignment of a U that is 0. */
  static final int EXACT = Long.SIZE;

  static final long UNBOUNDED = -1;

  /** Nothing is known. */
  static final Fact VARYING = new Fact(new long[0], 0, false, false, UNBOUNDED, false);

  static final Fact UNIFORM = uniform(0, UNBOUNDED);

  /** One for each of the {@link Threads}, or one for all. */
  final long[] offsets;

  /** So many low bits of U are 0. */
  final int align;

  /** Read as signed, two lanes differ by just what their offsets do: nothing wrapped between. */
  final boolean signed;

  /** The same, read as unsigned. */
  final boolean unsigned;

  /** No lane's value is above this, read as unsigned. */
  final long max;

  final boolean uniform;

  Fact(long[] offsets, int align, boolean signed, boolean unsigned, long max, boolean uniform) {
    this.offsets = offsets;
    this.align = align;
    this.signed = signed;
    this.unsigned = unsigned;
    this.max = max;
    this.uniform = uniform;
  }

  static Fact uniform(int align, long max) {
    return new Fact(new long[1], align, true, true, max, true);
  }

  static Fact constant(long value, int bits) {
    long held = value & Bits.mask(bits);
    return new Fact(
        new long[] {Bits.signed(value, bits)}, EXACT, true, true, Math.max(held, UNBOUNDED), true);
  }

  boolean varying() {
    return offsets.length == 0;
  }

  boolean isConstant() {
    return align == EXACT && offsets.length == 1;
  }

  long offset(int thread) {
    return offsets[offsets.length == 1 ? 0 : thread];
  }

  boolean atMost(long bound) {
    return max != UNBOUNDED && max <= bound;
  }

  boolean notNegative(int bits) {
    return atMost(Bits.mask(bits - 1));
  }

  /** So many low bits are 0 in every lane. */
  int zeros() {
    return Math.min(
        align, Long.numberOfTrailingZeros(LongStream.of(offsets).reduce(0, (a, b) -> a | b)));
  }

  boolean sameAs(Fact other) {
    return align == other.align
        && signed == other.signed
        && unsigned == other.unsigned
        && max == other.max
        && Arrays.equals(offsets, other.offsets);
  }
}
