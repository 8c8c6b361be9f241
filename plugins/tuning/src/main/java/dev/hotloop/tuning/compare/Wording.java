package dev.hotloop.tuning.compare;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.text.Formats;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a comparison is put into words, alike in the window and in text. */
public final class Wording {
  private Wording() {}

  /** As in "B is 1.42× faster than A". */
  public static String headline(Comparison comparison) {
    double speedup = Objects.requireNonNullElse(comparison.speedup(), 1.0);
    return switch (comparison.verdict()) {
      case FASTER -> "B is " + Formats.times(speedup) + " faster than A";
      case SLOWER -> "B is " + Formats.times(1 / speedup) + " slower than A";
      case NO_DIFFERENCE ->
          comparison.identical()
              ? "No difference: the same machine code"
              : "No difference between A and B";
      case UNTIMED ->
          comparison.checked()
              ? "A and B give the same output, and were not timed"
              : "A and B show nothing to check, and were not timed";
      case WRONG -> Objects.requireNonNull(comparison.wrong()).side() + " gives wrong output";
    };
  }

  /** As in "speed-up 1.42× (95% interval 1.38 to 1.47)". */
  public static String speedup(double speedup, Interval interval) {
    return "speed-up " + interval.describe(speedup);
  }

  public static String range(Timing timing) {
    return Formats.seconds(timing.interval().low())
        + " to "
        + Formats.seconds(timing.interval().high());
  }

  /** What the sides' output was held against. */
  public static String reference(CompareResult result) {
    return result.edit() == null ? "the baseline" : "the version before";
  }

  /** How B stands against the project's own compiler, where that has a verdict. */
  public static Optional<String> againstOwn(CompareResult.OwnBuild own) {
    if (own.verdict() == null || own.speedup() == null || own.interval() == null) {
      return Optional.empty();
    }
    return Optional.of(
        "B against the build by "
            + own.compiler()
            + ": "
            + own.verdict().label()
            + ", "
            + speedup(own.speedup(), own.interval()));
  }

  /** A loop's time; ~ marks one that rests on few samples. */
  public static String time(LoopRow.@Nullable Figures figures) {
    return figures == null || figures.seconds() == null
        ? Formats.UNKNOWN
        : (figures.isRough() ? "~" : "") + Formats.seconds(figures.seconds());
  }

  public static String cpi(LoopRow.@Nullable Figures figures) {
    return figures == null || figures.cpi() == null
        ? Formats.UNKNOWN
        : (figures.isRough() ? "~" : "") + Formats.ratio(figures.cpi());
  }

  public static String instructions(LoopRow.@Nullable Figures figures) {
    return Formats.count(figures == null ? null : figures.instructions());
  }

  public static String speedup(LoopRow row) {
    if (row.isWithinNoise()) {
      return "≈";
    }
    boolean rough =
        row.interval() == null
            || (row.a() != null && row.b() != null && (row.a().isRough() || row.b().isRough()));
    return (rough && row.speedup() != null ? "~" : "") + Formats.times(row.speedup());
  }

  /** Says where the loops' figures come from. */
  public static String loopCaption(Provenance source) {
    return "CPU time and CPI per source loop, inner loops included; "
        + source.label()
        + " from one profile of each side (~ rough, ≈ within noise)";
  }
}
