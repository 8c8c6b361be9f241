package dev.hotloop.divergence.analysis;

import org.jspecify.annotations.Nullable;

/**
 * Why a value, or a branch, is not uniform.
 *
 * @param from the value or branch that it has this from; null at a source
 */
record Cause(Kind kind, @Nullable Ref from) {
  enum Kind {
    /** A thread index, an atomic, or the like. */
    SOURCE,
    PRIVATE_MEMORY,
    DATA,
    /** Chosen by the way that a lane came. */
    SYNC,
    /** Left by a loop that lanes leave at different times. */
    TEMPORAL,
    IRREDUCIBLE,
    ARGUMENT,
    RESULT,
    /** A parameter of a function that is called through a pointer. */
    UNKNOWN_CALLER
  }

  record Ref(Activation activation, int id) {}
}
