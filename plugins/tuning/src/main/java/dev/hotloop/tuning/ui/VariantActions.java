package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Variant;
import org.jspecify.annotations.Nullable;

/** What can be done with a variant, also while a search runs. */
interface VariantActions {
  /** Opens B against A in Compare. */
  void compare(Variant a, Variant b);

  /**
   * Steps through its passes; without a file, for the one with the selected or hottest function.
   */
  void step(Variant variant, @Nullable String file);
}
