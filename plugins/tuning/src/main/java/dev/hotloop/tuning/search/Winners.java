package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Journal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ties each search's answer to the sources and flags that it is about. */
public final class Winners {
  /**
   * The last search's winner.
   *
   * @param confirmed false if it is only predicted, and so unchecked
   */
  public record Last(Recipe recipe, boolean confirmed) {}

  private Winners() {}

  /** What the last search of the sources as they are now came up with, if anything won. */
  public static Optional<Last> last(Workspace workspace, Job job) {
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    return last(workspace, baseline).latest(1).stream().findFirst();
  }

  /** Builds a result's recipe, unless an edit has made it code that the search never saw. */
  public static Build build(Workspace workspace, TuneResult result, Job job) {
    Build baseline = workspace.builder().build(Variant.BASELINE, job);
    if (!results(workspace, baseline).latest(Integer.MAX_VALUE).contains(id(result))) {
      throw HotloopException.badInput(
          "The sources, flags or compiler have changed since this search, so its verdict is about other code.",
          "Tune again, or undo the change.");
    }
    return workspace.builder().build(result.variant(), job);
  }

  /**
   * Stores a result that is about this baseline. Only a search of the whole project gives its last
   * winner.
   */
  static void save(Workspace workspace, Build baseline, TuneResult result, boolean whole, Job job) {
    workspace.store().keep(TuneResult.KIND, result.title(), result, List.of(), job);
    try {
      results(workspace, baseline).put(Map.of(id(result), id(result)));
      if (whole) {
        remember(workspace, baseline, result);
      }
    } catch (HotloopException e) {
      job.note("The winner cannot be exported later. " + e.summary());
    }
  }

  private static void remember(Workspace workspace, Build baseline, TuneResult result) {
    if (result.won()) {
      last(workspace, baseline)
          .put(Map.of("winner", new Last(result.recipe(), result.comparison() != null)));
    } else {
      last(workspace, baseline).clear();
    }
  }

  /** No two searches take the same time to the nanosecond. */
  private static String id(TuneResult result) {
    return result.speedup() + " in " + result.seconds();
  }

  private static Journal<String> results(Workspace workspace, Build baseline) {
    return workspace.store().journal("tuning/results/" + baseline.key(), String.class);
  }

  private static Journal<Last> last(Workspace workspace, Build baseline) {
    return workspace.store().journal("tuning/last/" + baseline.key(), Last.class);
  }
}
