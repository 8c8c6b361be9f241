package dev.hotloop.model.study;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.text.Formats;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.text.Notation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sentences that the window and the command line share. */
public final class Wording {
  private Wording() {}

  public static String number(double value) {
    return Notation.TEXT.number(
        new BigDecimal(value).round(new MathContext(value % 1 == 0 ? 16 : 4)));
  }

  public static String values(Map<String, Double> values) {
    return values.isEmpty()
        ? "its own sizes"
        : values.entrySet().stream()
            .map(value -> value.getKey() + " = " + number(value.getValue()))
            .collect(Collectors.joining(", "));
  }

  public static String limit(Compiled.Share share, @Nullable Integer saturation) {
    return "Limited by "
        + (share.name().equals(Compiled.CRITICAL_PATH) ? "the " : "")
        + share.name()
        + " ("
        + Formats.percent(share.share())
        + " of the time)."
        + (saturation == null ? "" : " Threads queue beyond P = " + saturation + ".");
  }

  public static String time(Predictor predictor, double time, double upper, double contentionFree) {
    return "Predicted: "
        + predictor.format(time)
        + ". The model's upper bound is "
        + predictor.format(upper)
        + "; without contention it would be "
        + predictor.format(contentionFree)
        + ".";
  }

  public static String verdict(ModelResult result, Predictor predictor) {
    String limit =
        result.shares().isEmpty() ? "" : limit(result.shares().getFirst(), result.saturation());
    if (result.time() == null) {
      return "A time needs --set for "
          + String.join(", ", result.unset())
          + ". What follows assumes "
          + values(result.assumed())
          + ".\n"
          + limit;
    }
    return time(
            predictor,
            result.time(),
            requireNonNull(result.upperBound()),
            requireNonNull(result.contentionFree()))
        + (result.exact() ? "" : " A sum had too many terms, and was sampled.")
        + "\n"
        + limit;
  }
}
