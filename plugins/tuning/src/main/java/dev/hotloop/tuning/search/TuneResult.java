package dev.hotloop.tuning.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.compare.CompareResult;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A finished search, as it is stored.
 *
 * @param recipe what to build with; the baseline's where nothing won
 * @param winners the files that the recipe changes
 * @param comparison the fresh confirmation against the baseline; null where nothing ran
 * @param forecast the predictor's figure where nothing ran, else null
 * @param ownCompiler null unless the project has another compiler than clang
 * @param labels whether the predictor had learned measured or simulated times
 * @param measurements how many different programs were timed
 * @param seconds how long this sitting took, pauses left out
 */
public record TuneResult(
    Outcome outcome,
    Recipe recipe,
    List<Winner> winners,
    @Nullable Comparison comparison,
    @Nullable Forecast forecast,
    CompareResult.@Nullable OwnBuild ownCompiler,
    String platform,
    Provenance labels,
    List<HotFile> files,
    List<Trial> trials,
    int measurements,
    double seconds,
    List<String> notes) {
  /** Its kind in the store. */
  public static final String KIND = "tuning";

  public enum Outcome {
    /** Confirmed against the baseline, and against the project's own compiler if it has one. */
    FASTER,
    /** Nothing beat the baseline, or the project's own compiler is as fast as the winner. */
    NO_DIFFERENCE,
    /** The winner beats clang's baseline, and loses to the project's own compiler. */
    SLOWER,
    /** Nothing ran, so nothing was checked. */
    PREDICTED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** One file's list, shrunk to the changes that matter. */
  public record Winner(String file, Optimization optimization, List<Contribution> changes) {}

  /**
   * What one change is worth beside the others.
   *
   * @param factor the time without it over the time with it, from a few runs or predicted; null if
   *     it was not priced, and then {@code detail} says why
   */
  public record Contribution(
      String change, @Nullable Double factor, Provenance provenance, String detail) {}

  /** Whether the recipe is the answer, and not the user's own build. */
  public boolean won() {
    return !winners.isEmpty() && (outcome == Outcome.FASTER || outcome == Outcome.PREDICTED);
  }

  public Variant variant() {
    return new Variant("tuned", recipe, "");
  }

  /** Measured or predicted, of the recipe over the user's own build. */
  public double speedup() {
    return figure().speedup();
  }

  public Interval interval() {
    return figure().interval();
  }

  private Forecast figure() {
    if (ownCompiler != null && ownCompiler.speedup() != null && ownCompiler.interval() != null) {
      return new Forecast(ownCompiler.speedup(), ownCompiler.interval());
    }
    if (ownCompiler != null && comparison != null && comparison.b() != null) {
      // The two compilers' outputs differ, so their builds were timed apart.
      Timing own = ownCompiler.timing();
      Timing tuned = comparison.b();
      return new Forecast(
          own.seconds() / tuned.seconds(),
          new Interval(
              own.interval().low() / tuned.interval().high(),
              own.interval().high() / tuned.interval().low()));
    }
    if (comparison != null && comparison.speedup() != null && comparison.interval() != null) {
      return new Forecast(comparison.speedup(), comparison.interval());
    }
    return Objects.requireNonNull(forecast);
  }

  /** Whether its figure is only a prediction of simulated times, and so no speed-up. */
  public boolean fromSimulation() {
    return comparison == null && labels == Provenance.SIMULATED;
  }

  public String title() {
    return "Tuning: "
        + Formats.ratio(speedup())
        + "×, "
        + outcome.label()
        + (fromSimulation() ? " from a simulation" : "");
  }
}
