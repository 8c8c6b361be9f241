package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.tuning.compare.CompareResult;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the end of a search settles; the fields are {@link TuneResult}'s. */
record Answer(
    TuneResult.Outcome outcome,
    List<TuneResult.Winner> winners,
    @Nullable Comparison comparison,
    @Nullable Forecast forecast,
    CompareResult.@Nullable OwnBuild ownCompiler) {
  static Recipe recipe(List<TuneResult.Winner> winners) {
    return new Recipe(
        Optimization.AS_CONFIGURED,
        winners.stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    TuneResult.Winner::file, TuneResult.Winner::optimization)));
  }
}
