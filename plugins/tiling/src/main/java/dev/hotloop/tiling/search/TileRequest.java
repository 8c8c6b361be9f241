package dev.hotloop.tiling.search;

import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to search for.
 *
 * @param grid whether every combination of tile sizes is timed, in place of the model's picks
 * @param machine a description to use in place of this machine's
 * @param sizes values for sizes that no run shows, by their names in the source
 * @param choice the only plan to try
 * @param regions the only loops whose nests are tried; none for all
 */
public record TileRequest(
    Duration budget,
    boolean measure,
    boolean openMp,
    boolean grid,
    @Nullable Path machine,
    Map<String, Long> sizes,
    @Nullable Choice choice,
    List<SourceLoop> regions) {
  public TileRequest(
      Duration budget,
      boolean measure,
      boolean openMp,
      boolean grid,
      @Nullable Path machine,
      Map<String, Long> sizes,
      @Nullable Choice choice) {
    this(budget, measure, openMp, grid, machine, sizes, choice, List.of());
  }

  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);

  public record Choice(Nest nest, Plan plan) {}

  public static TileRequest within(Duration budget) {
    return new TileRequest(budget, true, false, false, null, Map.of(), null);
  }

  TileRequest around(List<SourceLoop> loops) {
    return new TileRequest(budget, measure, openMp, grid, machine, sizes, choice, loops);
  }

  boolean wants(Site site) {
    return (choice == null || choice.nest().equals(site.nest()))
        && (regions.isEmpty()
            || overlaps(regions, site.file().file(), site.span().line(), site.span().endLine()));
  }

  static boolean overlaps(List<SourceLoop> loops, String file, int line, int endLine) {
    return loops.stream()
        .anyMatch(loop ->
            loop.start().file().equals(file)
                && loop.start().line() <= endLine
                && line <= loop.endLine());
  }
}
