package dev.hotloop.tuning.search;

import java.util.List;

/** Follows a search. It is called on the search's threads, and must return at once. */
public interface TuningListener {
  TuningListener NONE = new TuningListener() {};

  /** The files are chosen; trials of earlier sittings follow. */
  default void aimed(List<HotFile> files) {}

  /** A trial is new, or replaces the one of its number. */
  default void trial(Trial trial) {}

  /** The search is over and takes no more pins or lists; the best is now shrunk and confirmed. */
  default void finishing() {}
}
