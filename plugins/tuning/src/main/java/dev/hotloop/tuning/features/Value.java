package dev.hotloop.tuning.features;

import java.util.Arrays;

/**
 * An integer or pointer at one sampled point of the run; of a vector, the first lane. Loops are
 * numbered by level, from 0 for the outermost active one, across calls. Immutable.
 */
final class Value {
  /**
   * Stands for an unknown size. It is no power of two and leaves a short remainder at every vector
   * width, and a square of that many doubles outgrows a second-level cache.
   */
  static final long SIZE = 520;

  /** Stands for an unknown that differs from one iteration to the next, such as a row's length. */
  static final long LENGTH = 28;

  /** Stands for an unknown from which a loop counts up. */
  static final long START = 4;

  static final int LEVELS = 30;
  static final long[] STILL = {};
  static final Value FALSE = of(0);
  static final Value TRUE = of(1);

  /** Sign-extended, except that true is 1. */
  final long now;

  /** Whether it depends on the program's data, so that {@link #now} must decide no branch. */
  final boolean data;

  /** By level, what the next iteration adds. */
  final long[] steps;

  /** The levels at which it changes irregularly, as bits. */
  final int scatter;

  /** The width of the range in which it scatters. */
  final double span;

  /** For a condition, how likely it holds. */
  final double chance;

  Value(long now, boolean data, long[] steps, int scatter, double span, double chance) {
    this.now = now;
    this.data = data;
    this.steps = steps;
    this.scatter = scatter;
    this.span = span;
    this.chance = chance;
  }

  Value(long now, boolean data, long[] steps, int scatter, double span) {
    this(now, data, steps, scatter, span, data ? 0.5 : (double) (now & 1));
  }

  static Value of(long now) {
    return new Value(now, false, STILL, 0, 0);
  }

  /** Data of which nothing is known but its width. */
  static Value unknown(long plausible, int bits, int scatter) {
    return new Value(bits == 1 ? 0 : plausible, true, STILL, scatter, Math.scalb(1.0, bits));
  }

  static Value condition(double chance, int scatter) {
    return new Value(chance > 0.5 ? 1 : 0, chance > 0 && chance < 1, STILL, scatter, 1, chance);
  }

  /** The bits of all levels that are active at a depth. */
  static int allLevels(int depth) {
    return (1 << depth) - 1;
  }

  long step(int level) {
    return level < steps.length ? steps[level] : 0;
  }

  /** The levels at which it changes at all. */
  int varying() {
    int levels = scatter;
    for (int level = 0; level < steps.length; level++) {
      levels |= steps[level] == 0 ? 0 : 1 << level;
    }
    return levels;
  }

  /** As an induction variable of the given level. */
  Value counting(long value, int level, long step) {
    long[] longer = Arrays.copyOf(steps, level + 1);
    longer[level] = step;
    return new Value(value, data, longer, scatter, span);
  }

  /** As data that scatters at these levels too, at least that widely. */
  Value blurred(int levels, double width) {
    return new Value(now, true, steps, scatter | levels, Math.max(span, width));
  }

  /** With a number that is trusted to decide branches. */
  Value assumed(long value) {
    return new Value(value, false, steps, scatter, span);
  }

  /** As seen after the loop of this level. */
  Value outside(int level) {
    long[] shorter = steps.length > level ? Arrays.copyOf(steps, level) : steps;
    int levels = scatter >> level == 0 ? scatter : allLevels(level);
    return new Value(now, data, shorter, levels, span, chance);
  }
}
