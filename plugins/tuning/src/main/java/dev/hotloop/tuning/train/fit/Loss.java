package dev.hotloop.tuning.train.fit;

import java.util.Arrays;

/** What training minimises over one program's candidates: Huber's loss plus RankNet's. */
final class Loss {
  /** Larger errors count in proportion, so the few programs that gain tenfold do not rule. */
  private static final double HUBER_LIMIT = 0.15;

  private static final double RANKING_WEIGHT = 0.6;
  private static final double TEMPERATURE = 0.1;

  /** Closer times than this are in no known order. */
  private static final double NOISE = 0.05;

  /** A search cares little in which order the slow candidates come. */
  private static final double FOCUS = 3;

  private Loss() {}

  /** Also adds its derivative by each prediction to the slopes. */
  static double of(double[] predicted, double[] measured, double[] slopes) {
    double[] rankingSlopes = new double[slopes.length];
    double loss =
        huber(predicted, measured, slopes)
            + RANKING_WEIGHT * ranking(predicted, measured, FOCUS, rankingSlopes);
    Arrays.setAll(slopes, at -> slopes[at] + RANKING_WEIGHT * rankingSlopes[at]);
    return loss;
  }

  /** The mean squared error, as long as the errors are small. */
  static double huber(double[] predicted, double[] measured, double[] slopes) {
    double sum = 0;
    for (int at = 0; at < predicted.length; at++) {
      double error = predicted[at] - measured[at];
      double limited = Math.clamp(error, -HUBER_LIMIT, HUBER_LIMIT);
      sum += limited * (2 * error - limited);
      slopes[at] += 2 * limited / predicted.length;
    }
    return sum / predicted.length;
  }

  /**
   * Summed over the pairs in a known order, and divided by the number of all pairs.
   *
   * @param focus how quickly a pair's weight falls as its faster one lags behind the fastest of all
   */
  static double ranking(double[] predicted, double[] measured, double focus, double[] slopes) {
    double best = Arrays.stream(measured).min().orElse(0);
    double pairs = Math.max(1, predicted.length * (predicted.length - 1) / 2.0);
    double sum = 0;
    for (int fast = 0; fast < predicted.length; fast++) {
      double weight = Math.exp(-focus * (measured[fast] - best));
      for (int slow = 0; slow < predicted.length; slow++) {
        if (measured[slow] - measured[fast] > NOISE) {
          double wrongBy = (predicted[fast] - predicted[slow]) / TEMPERATURE;
          double small = Math.exp(-Math.abs(wrongBy));
          sum += weight * (Math.max(wrongBy, 0) + Math.log(1 + small));
          double slope = weight * (wrongBy > 0 ? 1 : small) / (1 + small) / TEMPERATURE / pairs;
          slopes[fast] += slope;
          slopes[slow] -= slope;
        }
      }
    }
    return sum / pairs;
  }
}
