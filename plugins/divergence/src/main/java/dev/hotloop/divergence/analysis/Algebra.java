package dev.hotloop.divergence.analysis;

import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Bits;
import java.util.Arrays;
import java.util.HashSet;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * Arithmetic on {@link Fact}s. Sums and multiples hold modulo the width whatever wraps. Widening,
 * ordering and division need the operands not to have wrapped between lanes, which either their
 * flags promise or their alignment proves.
 */
final class Algebra {
  /** Offsets up to here, times factors up to the next, cannot overflow a long. */
  private static final long SMALL_OFFSET = 1L << 40;

  private static final long SMALL_FACTOR = 1L << 22;

  private final Threads threads;

  Algebra(Threads threads) {
    this.threads = threads;
  }

  /** Whether the offsets are those of real threads, so that any function may be applied to them. */
  boolean tabled(Fact fact) {
    return !fact.varying() && (threads.known() || fact.uniform);
  }

  boolean known(Fact fact) {
    return tabled(fact) && fact.align == Fact.EXACT;
  }

  Fact exactly(long[] values, int bits) {
    return make(values, Fact.EXACT, false, false, Fact.UNBOUNDED, bits);
  }

  /** Puts a fact in normal form, with all that follows from its offsets, which it may change. */
  Fact make(
      long[] offsets,
      int alignment,
      boolean signedHolds,
      boolean unsignedHolds,
      long bound,
      int bits) {
    int align = alignment >= bits ? Fact.EXACT : alignment;
    long mask = Bits.mask(bits);
    boolean uniform = threads.agree(offsets, mask);
    boolean signed = signedHolds;
    boolean unsigned = unsignedHolds;
    long max = bound;
    if ((uniform || threads.known()) && align == Fact.EXACT) {
      long least = 0;
      max = 0;
      for (int i = 0; i < offsets.length; i++) {
        max = Math.max(max, offsets[i] & mask);
        least = Math.min(least, offsets[i] & mask);
        offsets[i] = Bits.signed(offsets[i], bits);
      }
      max = least < 0 ? Fact.UNBOUNDED : max;
      signed = true;
      unsigned = threads.agree(offsets, Long.MIN_VALUE);
    } else if (uniform || (threads.known() && threads.agree(offsets, mask & ~Bits.mask(align)))) {
      // Only U's zero bits differ within a warp, so nothing is carried out of them.
      Arrays.setAll(offsets, i -> offsets[i] & Bits.mask(align));
      signed = true;
      unsigned = true;
    }
    if (uniform) {
      boolean alike = LongStream.of(offsets).allMatch(offset -> offset == offsets[0]);
      return new Fact(alike ? new long[] {offsets[0]} : offsets, align, true, true, max, true);
    }
    boolean small = true;
    for (long offset : offsets) {
      small &= offset > -SMALL_OFFSET && offset < SMALL_OFFSET;
    }
    boolean either = max != Fact.UNBOUNDED && max <= Bits.mask(bits - 1) && (signed || unsigned);
    return new Fact(
        offsets, align, small && (signed || either), small && (unsigned || either), max, false);
  }

  private static long[] zip(Fact a, Fact b, LongBinaryOperator operator) {
    long[] result = new long[Math.max(a.offsets.length, b.offsets.length)];
    for (int i = 0; i < result.length; i++) {
      result[i] = operator.applyAsLong(a.offset(i), b.offset(i));
    }
    return result;
  }

  private static long[] map(Fact a, LongUnaryOperator operator) {
    return zip(a, a, (x, _) -> operator.applyAsLong(x));
  }

  /** What holds of a value that is one or the other, alike for the whole warp. */
  Fact meet(Fact a, Fact b, int bits) {
    if (a.varying() || b.varying()) {
      return Fact.VARYING;
    }
    if (a.sameAs(b)) {
      return a;
    }
    long[] apart = zip(a, b, (x, y) -> x - y);
    if (!threads.agree(apart, -1)) {
      return Fact.VARYING;
    }
    int common = Long.numberOfTrailingZeros(LongStream.of(apart).reduce(0, (x, y) -> x | y));
    return make(
        a.offsets.clone(),
        Math.min(common, Math.min(a.align, b.align)),
        a.signed && b.signed,
        a.unsigned && b.unsigned,
        a.max == Fact.UNBOUNDED || b.max == Fact.UNBOUNDED
            ? Fact.UNBOUNDED
            : Math.max(a.max, b.max),
        bits);
  }

  /** A bound that rises round a loop goes straight to the next that matters. */
  Fact widen(Fact old, Fact next, int bits) {
    Fact met = meet(old, next, bits);
    if (met.varying() || met.max == old.max) {
      return met;
    }
    long max = met.notNegative(bits) ? Bits.mask(bits - 1) : Fact.UNBOUNDED;
    return new Fact(met.offsets, met.align, met.signed, met.unsigned, max, met.uniform);
  }

  Fact add(Fact a, Fact b, boolean nsw, boolean nuw, int bits) {
    if (a.varying() || b.varying()) {
      return Fact.VARYING;
    }
    boolean bounded = a.max != Fact.UNBOUNDED && b.max != Fact.UNBOUNDED;
    long max =
        bound(
            bounded ? a.max + b.max : Fact.UNBOUNDED,
            nsw && a.notNegative(bits) && b.notNegative(bits),
            bits);
    boolean fits =
        bounded && a.max + b.max >= 0 && a.max + b.max <= Bits.mask(Math.min(bits, Long.SIZE - 1));
    return make(
        zip(a, b, Long::sum),
        Math.min(a.align, b.align),
        nsw && a.signed && b.signed,
        (nuw || fits) && a.unsigned && b.unsigned,
        max,
        bits);
  }

  /** A bound on a result, given that of the exact result, which is negative if unknown. */
  private static long bound(long exact, boolean notNegative, int bits) {
    long ceiling = Bits.mask(Math.min(notNegative ? bits - 1 : bits, Long.SIZE - 1));
    if (exact >= 0 && exact <= ceiling) {
      return exact;
    }
    return notNegative ? ceiling : Fact.UNBOUNDED;
  }

  Fact subtract(Fact a, Fact b, boolean nsw, boolean nuw, int bits) {
    if (a.varying() || b.varying()) {
      return Fact.VARYING;
    }
    return make(
        zip(a, b, (x, y) -> x - y),
        Math.min(a.align, b.align),
        nsw && a.signed && b.signed,
        nuw && a.unsigned && b.unsigned,
        nuw ? a.max : Fact.UNBOUNDED,
        bits);
  }

  Fact multiply(Fact a, Fact b, boolean nsw, boolean nuw, int bits) {
    if (a.varying() || b.varying()) {
      return Fact.VARYING;
    }
    if (a.isConstant() && !b.isConstant()) {
      return multiply(b, a, nsw, nuw, bits);
    }
    boolean bounded =
        a.max != Fact.UNBOUNDED && b.max != Fact.UNBOUNDED && Math.multiplyHigh(a.max, b.max) == 0;
    long exact = bounded ? a.max * b.max : Fact.UNBOUNDED;
    long max = bound(exact, nsw && a.notNegative(bits) && b.notNegative(bits), bits);
    if (!b.isConstant()) {
      return a.uniform && b.uniform
          ? make(new long[1], a.zeros() + b.zeros(), true, true, max, bits)
          : Fact.VARYING;
    }
    long factor = b.offset(0);
    boolean small = factor > -SMALL_FACTOR && factor < SMALL_FACTOR;
    boolean fits = bound(exact, false, bits) != Fact.UNBOUNDED;
    return make(
        map(a, x -> x * factor),
        a.align + Long.numberOfTrailingZeros(factor),
        small && nsw && a.signed,
        small && factor >= 0 && (nuw || fits) && a.unsigned,
        max,
        bits);
  }

  Fact shiftLeft(Fact a, Fact b, boolean nsw, boolean nuw, int bits) {
    if (b.isConstant() && b.atMost(bits - 1L)) {
      return multiply(a, Fact.constant(1L << b.max, bits), nsw && b.max < bits - 1, nuw, bits);
    }
    return a.uniform && b.uniform
        ? make(new long[1], a.zeros(), true, true, Fact.UNBOUNDED, bits)
        : Fact.VARYING;
  }

  /** Rounds down, as an arithmetic shift does. */
  Fact shiftRight(Fact a, int distance, boolean arithmetic, int bits) {
    if (!tabled(a) || !(arithmetic ? a.signed : a.unsigned)) {
      return Fact.VARYING;
    }
    long max = Fact.UNBOUNDED;
    if (!arithmetic || a.notNegative(bits)) {
      max =
          distance == 0 ? a.max : (a.max == Fact.UNBOUNDED ? Bits.mask(bits) : a.max) >>> distance;
    }
    int align = Math.min(a.align, bits);
    if (distance <= align) {
      return make(map(a, x -> x >> distance), align - distance, arithmetic, !arithmetic, max, bits);
    }
    return threads.agree(a.offsets, ~Bits.mask(align)) ? Fact.uniform(0, max) : Fact.VARYING;
  }

  /** Of an unsigned dividend by a positive constant. */
  Fact divide(Fact a, long divisor, int bits) {
    int twos = Long.numberOfTrailingZeros(divisor);
    Fact shifted = shiftRight(a, twos, false, bits);
    if (divisor == 1L << twos) {
      return shifted;
    }
    return shifted.uniform ? Fact.uniform(0, shifted.max) : Fact.VARYING;
  }

  /**
   * The low bits, which U leaves alone, are known. The others must be uniform, or be masked off.
   */
  Fact bitwise(Op op, Fact a, Fact b, int bits) {
    if (!tabled(a) || !tabled(b)) {
      return Fact.VARYING;
    }
    int align = Math.min(bits, Math.min(a.align, b.align));
    long low = Bits.mask(align);
    long[] lows =
        zip(
            a,
            b,
            (x, y) ->
                low
                    & switch (op) {
                      case AND -> x & y;
                      case OR -> x | y;
                      default -> x ^ y;
                    });
    long high = Bits.mask(bits) & ~low;
    if (op == Op.AND && (a.atMost(low) || b.atMost(low))) {
      return exactly(lows, bits);
    }
    if (!threads.agree(a.offsets, high) || !threads.agree(b.offsets, high)) {
      return Fact.VARYING;
    }
    if (op == Op.AND) {
      long max = Long.compareUnsigned(a.max, b.max) < 0 ? a.max : b.max;
      return make(lows, Math.max(align, Math.max(a.zeros(), b.zeros())), true, true, max, bits);
    }
    return make(
        lows,
        align,
        true,
        true,
        Bits.mask(Long.SIZE - Long.numberOfLeadingZeros(a.max | b.max)),
        bits);
  }

  Fact extend(Fact a, boolean signExtend, int from, int bits) {
    if (!(signExtend ? a.signed : a.unsigned)) {
      return Fact.VARYING;
    }
    if (known(a)) {
      return exactly(map(a, x -> signExtend ? x : x & Bits.mask(from)), bits);
    }
    long max = a.max == Fact.UNBOUNDED ? Bits.mask(from) : a.max;
    return make(
        a.offsets.clone(),
        Math.min(a.align, from),
        true,
        false,
        signExtend && !a.notNegative(from) ? Fact.UNBOUNDED : max,
        bits);
  }

  Fact truncate(Fact a, boolean nsw, boolean nuw, int bits) {
    if (a.varying()) {
      return a;
    }
    boolean fits = a.atMost(Bits.mask(Math.min(bits, Long.SIZE - 1)));
    return make(
        a.offsets.clone(),
        a.align,
        nsw && a.signed,
        (nuw || fits) && a.unsigned,
        fits ? a.max : Fact.UNBOUNDED,
        bits);
  }

  /** Whether a comparison comes out alike in all the lanes of a warp. */
  boolean comparesAlike(int predicate, Fact a, Fact b, int bits) {
    if (a.varying() || b.varying() || (a.uniform && b.uniform)) {
      return a.uniform && b.uniform;
    }
    long low = Bits.mask(Math.min(bits, Math.min(a.align, b.align)));
    if (predicate == Arithmetic.EQ || predicate == Arithmetic.NE) {
      long[] apart = zip(a, b, (x, y) -> x - y);
      return threads.agree(apart, Bits.mask(bits))
          || (threads.known() && LongStream.of(apart).allMatch(distance -> (distance & low) != 0));
    }
    if (!(predicate >= Arithmetic.SGT ? a.signed && b.signed : a.unsigned && b.unsigned)) {
      return false;
    }
    // x < y when V + d is negative, for a V with the low bits 0: so the low bits of d do not count.
    boolean less =
        predicate == Arithmetic.ULT
            || predicate == Arithmetic.SLT
            || predicate == Arithmetic.UGE
            || predicate == Arithmetic.SGE;
    long[] apart = zip(a, b, (x, y) -> less ? x - y : y - x);
    return threads.agree(apart, threads.known() ? ~(low & Long.MAX_VALUE) : -1);
  }

  /** Whether two values are equal in at most one lane of a warp. */
  boolean equalInOneLane(Fact a, Fact b, int bits) {
    if (!threads.known() || a.varying() || b.varying()) {
      return false;
    }
    long[] apart = zip(a, b, (x, y) -> (x - y) & Bits.mask(bits));
    var seen = new HashSet<Long>();
    for (int thread = 0; thread < threads.count(); thread++) {
      if (thread % threads.width() == 0) {
        seen.clear();
      }
      if (!seen.add(apart[thread % apart.length])) {
        return false;
      }
    }
    return true;
  }
}
