package dev.hotloop.tuning.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.compare.CompareResult;
import org.jspecify.annotations.Nullable;

/**
 * A comparison with a saved build, which fails on a regression.
 *
 * @param allowed by what share the time may have grown
 */
record RegressionReport(CompareResult result, double allowed) implements Report {
  private static final double USUAL_ALLOWANCE = 0.02;

  record Fields(@JsonUnwrapped CompareJson comparison, boolean regression, double allowed) {}

  static double allowance(@Nullable String percent) {
    if (percent != null && !percent.matches("\\d{1,4}(\\.\\d+)?%?")) {
      throw HotloopException.badInput(
          "--allow " + percent + " is not a percentage.", "Give one such as 5 or 2.5%.");
    }
    return percent == null ? USUAL_ALLOWANCE : Double.parseDouble(percent.replace("%", "")) / 100;
  }

  /** The whole interval must be beyond what is allowed, or noise would fail the job. */
  private boolean isRegression() {
    Comparison comparison = result.comparison();
    return comparison.verdict() == Verdict.WRONG
        || (comparison.verdict() == Verdict.SLOWER
            && requireNonNull(comparison.interval()).high() * (1 + allowed) < 1);
  }

  @Override
  public String text() {
    return new CompareReport(result, null).text()
        + "\n"
        + (result.comparison().verdict() == Verdict.WRONG
            ? "Regression: the output differs from the saved build's. If that is intended, save again."
            : (isRegression() ? "Regression: it takes" : "No regression: it is not shown to take")
                + " over "
                + Formats.percent(allowed)
                + " longer than the saved build.");
  }

  @Override
  public Object json() {
    return new Fields(CompareJson.of(result, null), isRegression(), allowed);
  }

  @Override
  public int exitCode() {
    return isRegression() ? HotloopException.Kind.PROGRAM_FAILED.exitCode() : 0;
  }
}
