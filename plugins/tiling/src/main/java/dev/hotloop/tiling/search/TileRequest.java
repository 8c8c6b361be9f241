package dev.hotloop.tiling.search;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to search for.
 *
 * @param grid whether every combination of tile sizes is timed, in place of the model's picks
 * @param machine a description to use in place of this machine's
 * @param sizes values for sizes that no run shows, by their names in the source
 * @param choice the only plan to try
 */
public record TileRequest(
    Duration budget,
    boolean measure,
    boolean openMp,
    boolean grid,
    @Nullable Path machine,
    Map<String, Long> sizes,
    @Nullable Choice choice) {
  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);

  public record Choice(Nest nest, Plan plan) {}

  public static TileRequest within(Duration budget) {
    return new TileRequest(budget, true, false, false, null, Map.of(), null);
  }
}
