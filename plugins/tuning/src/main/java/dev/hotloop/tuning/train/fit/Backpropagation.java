package dev.hotloop.tuning.train.fit;

import dev.hotloop.tuning.model.Network;
import dev.hotloop.tuning.model.Vectors;
import java.util.Arrays;

/** One program's rows on their way through a network, and the loss's way back. */
final class Backpropagation {
  private final Network network;
  private final int platform;
  private final float[][] inputs;
  private final float[][] hidden;
  private final float[][] last;
  private final float[] output;
  private final double[] slopes;
  private final double loss;

  /** Row 0 is the baseline. */
  Backpropagation(Network network, int platform, float[][] inputs, double[] measured) {
    this.network = network;
    this.platform = platform;
    this.inputs = inputs;
    hidden = new float[inputs.length][];
    last = new float[inputs.length][];
    output = network.output(platform);
    double[] predicted = new double[inputs.length];
    for (int row = 0; row < inputs.length; row++) {
      hidden[row] = network.hidden(inputs[row]);
      last[row] = network.last(inputs[row], hidden[row]);
      predicted[row] = Vectors.dot(output, last[row]) - Vectors.dot(output, last[0]);
    }
    slopes = new double[inputs.length];
    loss = Loss.of(predicted, measured, slopes);
    // The baseline's output is subtracted from every row's.
    slopes[0] -= Arrays.stream(slopes).sum();
  }

  double loss() {
    return loss;
  }

  /** Adds the loss's derivative by each weight to a network of the same shape. */
  void addGradientTo(Network gradient) {
    float[][] backwards = Vectors.transposed(network.second());
    float[][] atSecond = new float[inputs.length][network.second()[0].length];
    float[][] atFirst = new float[inputs.length][network.first()[0].length];
    for (int row = 0; row < inputs.length; row++) {
      float slope = (float) slopes[row];
      Vectors.add(gradient.outputs()[0], slope, last[row]);
      Vectors.add(gradient.outputs()[platform + 1], slope, last[row]);
      Vectors.add(atSecond[row], slope, output);
      keepActive(atSecond[row], last[row]);
      Vectors.addRows(atFirst[row], atSecond[row], backwards);
      keepActive(atFirst[row], hidden[row]);
    }
    addProducts(gradient.second(), hidden, atSecond);
    addProducts(gradient.first(), inputs, atFirst);
  }

  private static void keepActive(float[] slopes, float[] activations) {
    for (int unit = 0; unit < slopes.length; unit++) {
      slopes[unit] = activations[unit] > 0 ? slopes[unit] : 0;
    }
  }

  private static void addProducts(float[][] gradient, float[][] given, float[][] slopes) {
    float[][] byInput = Vectors.transposed(given);
    for (int input = 0; input < gradient.length; input++) {
      Vectors.addRows(gradient[input], byInput[input], slopes);
    }
  }
}
