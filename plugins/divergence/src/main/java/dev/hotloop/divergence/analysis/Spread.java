package dev.hotloop.divergence.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a value varies over the lanes of a warp. In rising order. */
public enum Spread {
  UNIFORM,
  /** A uniform value plus a uniform multiple of each thread index. */
  AFFINE,
  DIVERGENT;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Spread worse(Spread other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
