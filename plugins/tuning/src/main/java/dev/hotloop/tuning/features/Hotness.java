package dev.hotloop.tuning.features;

import java.util.Map;

/** The baseline profile's shares of self time, by linkage name. */
public record Hotness(Map<String, Double> shareBySymbol) {
  public static final Hotness UNKNOWN = new Hotness(Map.of());

  public Hotness {
    shareBySymbol = Map.copyOf(shareBySymbol);
  }
}
