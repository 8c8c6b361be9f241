package dev.hotloop.tuning.model;

import java.util.Arrays;
import java.util.List;

/**
 * What a project's measurements teach: a Gaussian process on the networks' errors. Errors are taken
 * to drift like Brownian motion as a candidate moves away from its baseline, in the features and in
 * the last layers. That needs no length scale, and leaves the baseline itself at 0.
 */
final class Correction {
  /** The deviation of one measurement. */
  static final double NOISE = 0.03;

  /** Added to each deviation, so that a measurement outweighs even a confident prediction. */
  private static final double DOUBT = 0.1;

  /** How many measurements the calibration counts for, against the project's own errors. */
  private static final double PRIOR_COUNT = 4;

  private static final double LEAST_AMPLITUDE = 0.6;
  private static final double SHARE_OF_FEATURES = 0.5;

  /** The mean squared distance between two baselines at which they share 1/e of their errors. */
  private static final double KINSHIP = 0.5;

  /**
   * A candidate and the networks' prediction for it.
   *
   * @param baseline its baseline's features, standardised
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Point(
      float[] baseline,
      Model.View view,
      double deviation,
      double changeLength,
      double shareLength) {
    Point(float[] baseline, Model.View view, double deviation) {
      this(baseline, view, deviation, length(view.changes()), length(view.shares()));
    }

    private double spread() {
      return Math.sqrt(deviation * deviation + DOUBT * DOUBT);
    }

    private static double length(float[] vector) {
      return Math.sqrt(Vectors.dot(vector, vector));
    }
  }

  record Lesson(Point point, double logRatio, double noise) {
    private double error() {
      return logRatio - point.view().logRatio();
    }
  }

  private final List<Point> points;
  private final double squaredAmplitude;
  private final Cholesky covariances;
  private final double[] weights;

  Correction(List<Lesson> lessons) {
    points = lessons.stream().map(Lesson::point).toList();
    double surprise =
        lessons.stream()
            .mapToDouble(lesson -> Math.pow(lesson.error() / lesson.point().spread(), 2))
            .sum();
    squaredAmplitude =
        Math.max(
            LEAST_AMPLITUDE * LEAST_AMPLITUDE,
            (PRIOR_COUNT + surprise) / (PRIOR_COUNT + lessons.size()));
    double[][] matrix = new double[points.size()][];
    for (int row = 0; row < matrix.length; row++) {
      matrix[row] = covariances(points.get(row), row + 1);
      matrix[row][row] = variance(points.get(row)) + Math.pow(lessons.get(row).noise(), 2);
    }
    covariances = new Cholesky(matrix);
    weights = covariances.solve(lessons.stream().mapToDouble(Lesson::error).toArray());
  }

  Prediction correct(Point point) {
    double[] shared = covariances(point, points.size());
    double left = Math.max(0, variance(point) - covariances.inverseForm(shared));
    return new Prediction(
        point.view().logRatio() + Cholesky.dot(shared, weights, weights.length),
        Math.sqrt(left + NOISE * NOISE / 4));
  }

  private double variance(Point point) {
    return squaredAmplitude * point.spread() * point.spread();
  }

  /** With the first few of the taught points. */
  private double[] covariances(Point point, int count) {
    double[] shared = new double[count];
    float[] compared = point.baseline();
    double kinship = 1;
    for (int at = 0; at < count; at++) {
      Point other = points.get(at);
      if (!Arrays.equals(other.baseline(), compared)) {
        compared = other.baseline();
        kinship =
            Math.exp(
                -Vectors.squaredDistance(point.baseline(), compared) / compared.length / KINSHIP);
      }
      double inFeatures =
          brownian(
              point.view().changes(),
              point.changeLength(),
              other.view().changes(),
              other.changeLength());
      double inLayers =
          brownian(
              point.view().shares(),
              point.shareLength(),
              other.view().shares(),
              other.shareLength());
      shared[at] =
          squaredAmplitude
              * point.spread()
              * other.spread()
              * kinship
              * (SHARE_OF_FEATURES * inFeatures + (1 - SHARE_OF_FEATURES) * inLayers);
    }
    return shared;
  }

  /** The correlation of a Brownian motion that starts at the origin, between two places. */
  private static double brownian(
      float[] first, double firstLength, float[] second, double secondLength) {
    if (firstLength == 0 || secondLength == 0) {
      return firstLength + secondLength == 0 ? 1 : 0;
    }
    double apart = Math.sqrt(Vectors.squaredDistance(first, second));
    return (firstLength + secondLength - apart) / (2 * Math.sqrt(firstLength * secondLength));
  }
}
