package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Time limits as a project file spells them: seconds, or a number with a unit. */
public final class TimeLimits {
  public static final String ADVICE =
      "Give seconds, or a time such as \"500ms\", \"90s\", \"5m\" or \"2h\".";

  private static final Pattern TIME =
      Pattern.compile("(\\d*\\.?\\d+(?:[eE][-+]?\\d+)?) *(ms|s|m|min|h|)");
  private static final Duration LONGEST = Duration.ofDays(30);

  private TimeLimits() {}

  /** Empty unless it is a time from 1 ms to 30 days. */
  public static Optional<Duration> parse(String text) {
    Matcher time = TIME.matcher(text.strip());
    if (!time.matches()) {
      return Optional.empty();
    }
    long unit =
        switch (time.group(2)) {
          case "ms" -> 1;
          case "m", "min" -> 60_000;
          case "h" -> 3_600_000;
          default -> 1000;
        };
    long millis = Math.round(Double.parseDouble(time.group(1)) * unit);
    return millis >= 1 && millis <= LONGEST.toMillis()
        ? Optional.of(Duration.ofMillis(millis))
        : Optional.empty();
  }

  public static String format(Duration limit) {
    long millis = limit.toMillis();
    if (millis % 1000 != 0) {
      return millis + "ms";
    }
    return millis % 60_000 == 0 && millis > 60_000 ? millis / 60_000 + "m" : millis / 1000 + "s";
  }

  /** The value of a {@code --budget} option. */
  public static Duration budget(String text) {
    return parse(text)
        .orElseThrow(
            () -> HotloopException.badInput("--budget " + text + " is not a time.", ADVICE));
  }
}
