package dev.hotloop.model.algebra;

import dev.hotloop.core.HotloopException;

/** How large a formula may grow. */
public final class Limits {
  public static final int DEGREE = 32;
  static final int SIZE = 100_000;
  static final int DIGIT_BITS = 8192;

  private Limits() {}

  static void require(boolean holds, String excess) {
    if (!holds) {
      throw HotloopException.badInput(
          "The model's formula is too large: it has " + excess + ".",
          "Model its parts one at a time, or write numbers for some of its parameters.");
    }
  }
}
