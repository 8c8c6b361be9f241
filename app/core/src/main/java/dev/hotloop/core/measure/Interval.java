package dev.hotloop.core.measure;

import dev.hotloop.core.text.Formats;

/** A 95% confidence interval. */
public record Interval(double low, double high) {
  /** As in "1.42× (95% interval 1.38 to 1.47)". */
  public String describe(double ratio) {
    return Formats.times(ratio) + " (" + describe() + ")";
  }

  /** As in "95% interval 1.38 to 1.47". */
  public String describe() {
    return "95% interval " + Formats.ratio(low) + " to " + Formats.ratio(high);
  }
}
