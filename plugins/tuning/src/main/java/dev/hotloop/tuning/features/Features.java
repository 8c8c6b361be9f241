package dev.hotloop.tuning.features;

import java.util.Arrays;
import java.util.List;

/** What the predictor sees of an optimised module: finite numbers, as logarithms and shares. */
public final class Features {
  /** Rises whenever a value's meaning changes, since a model fits one version only. */
  public static final int VERSION = 1;

  /** The first is the static estimate of ln(cycles), which the predictor corrects. */
  public static final List<String> NAMES = Formulas.names();

  private final float[] values;

  public Features(float[] values) {
    this.values = values.clone();
  }

  /** A copy, in the order of {@link #NAMES}. */
  public float[] values() {
    return values.clone();
  }

  public float get(String name) {
    return values[NAMES.indexOf(name)];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Features features && Arrays.equals(values, features.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
