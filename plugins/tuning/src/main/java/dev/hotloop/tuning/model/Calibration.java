package dev.hotloop.tuning.model;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How far off a prediction is apt to be. Errors grow with the predicted change, with the change in
 * the features and with that in the static estimate; ln(deviation) is linear in their logarithms.
 */
public final class Calibration {
  /** A 95% interval reaches this many deviations to each side. */
  public static final double REACH = 1.96;

  private static final double COVERAGE = 0.95;

  /** Sizes below this are all alike. */
  private static final double SMALL = 0.02;

  /** A prediction for a program that its network was not trained on, and its error. */
  public record Miss(Model.View view, double error) {}

  private final float[] weights;

  private Calibration(float[] weights) {
    this.weights = weights;
  }

  /** The same deviation for every prediction. */
  public static Calibration constant(double deviation) {
    return new Calibration(new float[] {(float) Math.log(deviation), 0, 0, 0});
  }

  /** Least squares give the shape, which is then scaled until 95% of the errors are covered. */
  public static Calibration fitted(List<Miss> misses) {
    int size = constant(1).weights.length;
    double[][] normal = new double[size][size];
    double[] right = new double[size];
    for (Miss miss : misses) {
      float[] signs = signs(miss.view());
      for (int row = 0; row < size; row++) {
        right[row] += signs[row] * Math.log(Math.abs(miss.error()) + SMALL / 2);
        for (int column = 0; column <= row; column++) {
          normal[row][column] += signs[row] * signs[column];
        }
      }
    }
    float[] weights = new float[size];
    for (int at = 0; at < size; at++) {
      normal[at][at] += 1;
    }
    double[] solved = new Cholesky(normal).solve(right);
    for (int at = 0; at < size; at++) {
      weights[at] = (float) solved[at];
    }
    var shape = new Calibration(weights.clone());
    weights[0] +=
        (float)
            Math.log(
                covering(
                    misses.stream()
                        .mapToDouble(miss -> miss.error() / shape.deviation(miss.view()))));
    return new Calibration(weights);
  }

  /** The deviation whose 95% interval covers 95% of these errors. */
  public static double covering(DoubleStream errors) {
    double[] sizes = errors.map(Math::abs).sorted().toArray();
    return Math.max(SMALL / 2, sizes[(int) (COVERAGE * sizes.length)] / REACH);
  }

  /** Where the networks disagree by more than is usual, their disagreement counts instead. */
  public double deviation(Model.View view) {
    return Math.max(view.disagreement(), Math.exp(Vectors.dot(weights, signs(view))));
  }

  void write(Packer out) {
    out.floats(weights);
  }

  static Calibration read(Unpacker in) {
    return new Calibration(in.floats());
  }

  private static float[] signs(Model.View view) {
    double change = Math.sqrt(Vectors.dot(view.changes(), view.changes()) / view.changes().length);
    return new float[] {1, size(view.logRatio()), size(change), size(view.estimate())};
  }

  private static float size(double value) {
    return (float) Math.log(Math.abs(value) + SMALL);
  }
}
