package dev.hotloop.core.plugin;

import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.job.Job;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service that looks for a faster variant of a program's hot regions. */
public interface RemedyProvider {

  /**
   * A change to the source goes first, and the compiler's settings are then sought on top of it.
   */
  enum Stage {
    SOURCE,
    COMPILER
  }

  /**
   * What to work on.
   *
   * @param regions the hot loops, hottest first; none if there is no profile
   * @param exclusive whether the user has picked them, so that other code is to be left alone
   */
  record Request(List<SourceLoop> regions, boolean exclusive, Duration budget) {}

  /**
   * What came of it.
   *
   * @param variant a patch from {@link Stage#SOURCE}, a recipe from {@link Stage#COMPILER}; null
   *     for no gain. It is only a candidate: the caller checks and times it
   * @param effort what was tried, as in "24 plans timed"
   * @param details what the variant changes, or what stood in the way
   * @param notes what else the user should know
   */
  record Remedy(
      @Nullable Variant variant, String effort, List<String> details, List<String> notes) {
    public Remedy(@Nullable Variant variant, String effort, List<String> details) {
      this(variant, effort, details, List.of());
    }
  }

  /** As in "Tiling". */
  String name();

  Stage stage();

  /** The workspace's builder may apply an earlier stage's patch to all that it builds. */
  Remedy propose(Workspace workspace, Request request, Job job);
}
