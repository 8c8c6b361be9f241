package dev.hotloop.tuning.compare;

import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One source loop on both sides. Its figures include the loops inside it.
 *
 * @param file absolute
 * @param a null where that side's profile lacks the loop, as for {@code b}
 * @param interval of the speed-up, at 95%; null where the times rest on the two profiles alone
 */
public record LoopRow(
    String function,
    String file,
    @Nullable Figures a,
    @Nullable Figures b,
    @Nullable Interval interval) {
  private static final double Z_95 = 1.96;

  LoopRow(String function, String file, @Nullable Figures a, @Nullable Figures b) {
    this(function, file, a, b, null);
  }

  /**
   * A loop on one side, from one sampled run.
   *
   * @param line where it starts in this side's text
   * @param seconds CPU time; null where no sample fell in it
   */
  public record Figures(
      int line,
      int endLine,
      long samples,
      @Nullable Double seconds,
      double share,
      @Nullable Long instructions,
      @Nullable Double cpi) {
    /** With fewer, chance alone moves a figure by more than a third. */
    private static final int ENOUGH_SAMPLES = 30;

    public boolean isRough() {
      return samples < ENOUGH_SAMPLES;
    }

    private Figures of(double totalSeconds) {
      return new Figures(
          line,
          endLine,
          samples,
          seconds == null ? null : share * totalSeconds,
          share,
          instructions,
          cpi);
    }
  }

  public @Nullable Figures on(Comparison.Side side) {
    return side == Comparison.Side.A ? a : b;
  }

  /** The loop in A's text, or in B's if only B has it. */
  public Figures either() {
    return a != null ? a : Objects.requireNonNull(b);
  }

  /** As in "main.c:12", or "main.c:12→14" if a patch has moved it. */
  public String place() {
    String place = new SourceLocation(file, either().line(), 0).shortName();
    return a != null && b != null && a.line() != b.line() ? place + "→" + b.line() : place;
  }

  /** A's time over B's; null unless both are known. */
  public @Nullable Double speedup() {
    Double before = seconds(a);
    Double after = seconds(b);
    return before == null || after == null ? null : before / after;
  }

  /**
   * This loop's shares of the CPU times of interleaved runs. Two profiles are taken one after the
   * other, so their own times would show the machine's drift as a speed-up. But drift that fell on
   * other loops alone shifts this one's share, so the interval also covers the profiles' own ratio.
   *
   * @param whole the interval of the whole program's speed-up
   */
  LoopRow timedAs(double totalA, double totalB, Interval whole) {
    var timed =
        new LoopRow(
            function, file, a == null ? null : a.of(totalA), b == null ? null : b.of(totalB));
    Double speedup = timed.speedup();
    Double own = speedup();
    if (speedup == null || own == null || a == null || b == null) {
      return timed;
    }
    double sampling = Z_95 * Math.sqrt(1.0 / a.samples() + 1.0 / b.samples());
    double factor = Math.exp(Math.hypot(sampling, Math.log(whole.high() / whole.low()) / 2));
    var covering = new Interval(Math.min(speedup, own) / factor, Math.max(speedup, own) * factor);
    return new LoopRow(function, file, timed.a(), timed.b(), covering);
  }

  /** Whether chance alone could explain the difference between its two times. */
  public boolean isWithinNoise() {
    return interval != null && interval.low() <= 1 && interval.high() >= 1;
  }

  /** The greater of its two times. */
  public double longestSeconds() {
    return Math.max(
        Objects.requireNonNullElse(seconds(a), 0.0), Objects.requireNonNullElse(seconds(b), 0.0));
  }

  private static @Nullable Double seconds(@Nullable Figures figures) {
    return figures == null ? null : figures.seconds();
  }
}
