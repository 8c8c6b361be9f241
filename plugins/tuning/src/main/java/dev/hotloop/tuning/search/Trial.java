package dev.hotloop.tuning.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Timing;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One candidate for one file, and what is known of it. The other files are as in the baseline.
 *
 * @param number from 1, in the order of their making; it stays as more becomes known
 * @param changes against O3, for people
 * @param forecast as predicted before it was measured; null if there was no IR, or no predictor
 * @param speedups of its single runs over the baseline's time: a guide, and no verdict
 * @param seconds into the search when its status was settled, earlier sittings included
 * @param detail why it failed, or which trial has the same code; may be empty
 */
public record Trial(
    int number,
    String file,
    Optimization optimization,
    List<String> changes,
    Status status,
    @Nullable Forecast forecast,
    List<Double> speedups,
    double seconds,
    boolean pinned,
    String detail) {
  public enum Status {
    /** Compiled and ranked, but not run. */
    PREDICTED,
    MEASURED,
    /** Its code is the baseline's or another trial's, so it is not run. */
    DUPLICATE,
    /** A pass or the code generator aborted, hung, or gave other code each time. */
    BUILD_FAILED,
    CRASHED,
    /** It hung, or was far slower than the baseline. */
    STOPPED,
    WRONG;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The median of its runs; null unless it is {@code MEASURED}. */
  public @Nullable Double speedup() {
    return status == Status.MEASURED ? Timing.median(speedups) : null;
  }

  public String name() {
    return "trial " + number;
  }

  public Variant variant() {
    return new Variant(
        name(), new Recipe(Optimization.AS_CONFIGURED, Map.of(file, optimization)), "");
  }

  public boolean hasRun() {
    return switch (status) {
      case MEASURED, CRASHED, STOPPED, WRONG -> true;
      case PREDICTED, DUPLICATE, BUILD_FAILED -> false;
    };
  }

  /** For ranking: its speed-up, or 0 if it has none. */
  double gain() {
    return Objects.requireNonNullElse(speedup(), 0.0);
  }

  Trial settled(Status other, String why, double now) {
    return new Trial(
        number, file, optimization, changes, other, forecast, speedups, now, pinned, why);
  }

  Trial withRun(double speedup, double now) {
    return new Trial(
        number,
        file,
        optimization,
        changes,
        Status.MEASURED,
        forecast,
        Stream.concat(speedups.stream(), Stream.of(speedup)).toList(),
        speedups.isEmpty() ? now : seconds,
        pinned,
        "");
  }

  Trial withForecast(@Nullable Forecast other) {
    return new Trial(
        number, file, optimization, changes, status, other, speedups, seconds, pinned, detail);
  }

  Trial withPin(boolean on) {
    return new Trial(
        number, file, optimization, changes, status, forecast, speedups, seconds, on, detail);
  }
}
