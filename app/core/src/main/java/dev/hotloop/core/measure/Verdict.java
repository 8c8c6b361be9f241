package dev.hotloop.core.measure;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How B stands against A. */
public enum Verdict {
  FASTER,
  SLOWER,
  NO_DIFFERENCE,
  /** B's output is not the baseline's, so its time means nothing. */
  WRONG,
  /** Both sides gave the right output under an emulator, which has no time to give. */
  UNTIMED;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
