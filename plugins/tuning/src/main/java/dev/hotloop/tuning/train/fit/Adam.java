package dev.hotloop.tuning.train.fit;

import dev.hotloop.tuning.model.Network;

/** Adam with decoupled weight decay. It also keeps a running average of the weights. */
final class Adam {
  private static final float RATE = 3e-3f;
  private static final float DECAY = 0.3f;
  private static final float MOMENTUM = 0.9f;
  private static final float SQUARES_MEMORY = 0.999f;
  private static final float AVERAGE_MEMORY = 0.995f;

  /** Keeps sums of a gradient that is always 0 out of the subnormal range, which is slow. */
  private static final float TINY = 1e-15f;

  private final Network average;
  private final float[][] weights;
  private final float[][] averages;
  private final float[][] means;
  private final float[][] squares;
  private int steps;

  Adam(Network network) {
    average = network.blank();
    weights = network.rows();
    averages = average.rows();
    means = network.blank().rows();
    squares = network.blank().rows();
  }

  /** Steadier than the network itself, and so the one to keep. It changes with every step. */
  Network average() {
    return average;
  }

  /** Moves the network's weights against the gradient, and clears that. */
  void step(Network gradient) {
    steps++;
    float rate =
        (float)
            (RATE
                * Math.sqrt(1 - Math.pow(SQUARES_MEMORY, steps))
                / (1 - Math.pow(MOMENTUM, steps)));
    float news = Math.max(1 - AVERAGE_MEMORY, 4f / (steps + 3));
    float[][] slopes = gradient.rows();
    for (int row = 0; row < weights.length; row++) {
      float[] weight = weights[row];
      float[] slope = slopes[row];
      float[] mean = means[row];
      float[] square = squares[row];
      float[] averaged = averages[row];
      for (int at = 0; at < weight.length; at++) {
        mean[at] += (1 - MOMENTUM) * (slope[at] + TINY - mean[at]);
        square[at] += (1 - SQUARES_MEMORY) * (slope[at] * slope[at] + TINY - square[at]);
        weight[at] -= rate * mean[at] / (float) Math.sqrt(square[at]) + RATE * DECAY * weight[at];
        averaged[at] += news * (weight[at] - averaged[at]);
        slope[at] = 0;
      }
    }
  }
}
