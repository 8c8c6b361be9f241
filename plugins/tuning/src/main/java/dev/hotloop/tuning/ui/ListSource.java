package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.tuning.search.Forecast;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneResult;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A list that the editor can start from.
 *
 * @param name as it reads inside a sentence
 */
record ListSource(
    String name, String file, Optimization optimization, @Nullable Forecast forecast) {
  static ListSource plain(String file) {
    return new ListSource("O3", file, Optimization.of("O3"), null);
  }

  static ListSource of(Trial trial) {
    return new ListSource(trial.name(), trial.file(), trial.optimization(), trial.forecast());
  }

  static ListSource of(TuneResult.Winner winner) {
    return new ListSource("the final list", winner.file(), winner.optimization(), null);
  }

  String title() {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
  }

  Variant variant() {
    return new Variant(
        name, new Recipe(Optimization.AS_CONFIGURED, Map.of(file, optimization)), "");
  }
}
