package dev.hotloop.tuning.model;

import java.util.List;

/**
 * Makes a network's inputs: the candidate's features, their change from the baseline's, the change
 * of the static estimate in its own unit, and a constant 1.
 */
public final class Inputs {
  /** In standard deviations, so that an outlandish program cannot drive the network far out. */
  private static final float LIMIT = 4;

  /** Features identify a program, and a network that leans on them learns programs by heart. */
  private static final float FEATURE_WEIGHT = 0.25f;

  private static final float ESTIMATE_LIMIT = 3;

  /** A feature that varies by less is taken as constant. */
  private static final double LEAST_SPREAD = 1e-3;

  private final float[] means;
  private final float[] scales;
  private final float[] changeScales;

  private Inputs(float[] means, float[] scales, float[] changeScales) {
    this.means = means;
    this.scales = scales;
    this.changeScales = changeScales;
  }

  /** Standardises on programs' rows of features, of which the first is the baseline's. */
  public static Inputs fitted(List<float[][]> programs) {
    int count = programs.getFirst()[0].length;
    var inputs = new Inputs(new float[count], new float[count], new float[count]);
    for (int feature = 0; feature < count; feature++) {
      double rows = 0;
      double sum = 0;
      double squares = 0;
      double changed = 0;
      double changeSquares = 0;
      for (float[][] program : programs) {
        for (float[] row : program) {
          double value = row[feature];
          double change = value - program[0][feature];
          rows++;
          sum += value;
          squares += value * value;
          changed += change == 0 ? 0 : 1;
          changeSquares += change * change;
        }
      }
      double mean = sum / rows;
      inputs.means[feature] = (float) mean;
      inputs.scales[feature] = scale(squares / rows - mean * mean);
      inputs.changeScales[feature] = scale(changeSquares / Math.max(1, changed));
    }
    return inputs;
  }

  public int features() {
    return means.length;
  }

  public int size() {
    return 2 * features() + 2;
  }

  public float[] of(float[] baseline, float[] candidate) {
    float[] inputs = new float[size()];
    float[] standard = standardised(candidate);
    for (int at = 0; at < standard.length; at++) {
      inputs[at] = FEATURE_WEIGHT * standard[at];
    }
    System.arraycopy(changes(baseline, candidate), 0, inputs, features(), features());
    inputs[size() - 2] = clip(candidate[0] - baseline[0], ESTIMATE_LIMIT);
    inputs[size() - 1] = 1;
    return inputs;
  }

  /** The static estimate of ln(time over the baseline's), out of what {@link #of} made. */
  public static float estimate(float[] inputs) {
    return inputs[inputs.length - 2];
  }

  public float[] standardised(float[] features) {
    return scaledGaps(features, means, scales);
  }

  float[] changes(float[] baseline, float[] candidate) {
    return scaledGaps(candidate, baseline, changeScales);
  }

  void write(Packer out) {
    out.floats(means).floats(scales).floats(changeScales);
  }

  static Inputs read(Unpacker in) {
    return new Inputs(in.floats(), in.floats(), in.floats());
  }

  private static float[] scaledGaps(float[] values, float[] origins, float[] factors) {
    float[] gaps = new float[factors.length];
    for (int at = 0; at < gaps.length; at++) {
      gaps[at] = clip((values[at] - origins[at]) * factors[at], LIMIT);
    }
    return gaps;
  }

  private static float clip(float value, float limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
  }

  private static float scale(double variance) {
    return variance < LEAST_SPREAD * LEAST_SPREAD ? 0 : (float) (1 / Math.sqrt(variance));
  }
}
