package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.project.TimeLimits;
import java.time.Duration;

/** The {@code --budget} option. */
final class Budgets {
  private Budgets() {}

  static Duration parse(String text) {
    return TimeLimits.parse(text)
        .orElseThrow(() ->
            HotloopException.badInput("--budget " + text + " is not a time.", TimeLimits.ADVICE));
  }
}
