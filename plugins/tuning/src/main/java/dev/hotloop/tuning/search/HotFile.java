package dev.hotloop.tuning.search;

import org.jspecify.annotations.Nullable;

/**
 * A file that a search tunes.
 *
 * @param file relative to the project's root, as a recipe names it
 * @param share of the baseline's time; null where no profile was taken
 */
public record HotFile(String file, @Nullable Double share) {}
