package dev.hotloop.tuning.model;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Two ReLU layers, and a linear output per platform that also sees the static estimate. A
 * prediction is the candidate's output less the baseline's, so no change predicts exactly 0.
 *
 * <p>A layer has a row of weights per input, and the last is its bias. Only training changes them.
 *
 * @param outputs a row that all platforms have in common, then each platform's addition to it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Network(float[][] first, float[][] second, float[][] outputs) {
  /** Stands for a platform that has no output of its own, and gets the mean of the others'. */
  public static final int SHARED = -1;

  private static final double INITIAL_SIZE = 0.7;
  private static final float INITIAL_TRUST_IN_ESTIMATE = 0.3f;

  /** A network that is yet to be trained. */
  public static Network random(
      int inputs, int firstWidth, int secondWidth, int platforms, SplittableRandom random) {
    float[][] outputs = new float[platforms + 1][secondWidth + 1];
    outputs[0] = gaussian(1, secondWidth + 1, 0.1 / Math.sqrt(secondWidth), random)[0];
    outputs[0][secondWidth] = INITIAL_TRUST_IN_ESTIMATE;
    return new Network(
        gaussian(inputs, firstWidth, INITIAL_SIZE / Math.sqrt(inputs), random),
        gaussian(firstWidth + 1, secondWidth, Math.sqrt(2.0 / firstWidth), random),
        outputs);
  }

  /** One of the same shape that is all zeros. */
  public Network blank() {
    return new Network(
        new float[first.length][first[0].length],
        new float[second.length][second[0].length],
        new float[outputs.length][outputs[0].length]);
  }

  /** A copy whose only platform starts as one of this network's. */
  public Network alone(int platform) {
    return new Network(
        copy(first), copy(second), new float[][] {output(platform), new float[outputs[0].length]});
  }

  private static float[][] copy(float[][] weights) {
    return Arrays.stream(weights).map(float[]::clone).toArray(float[][]::new);
  }

  /** Every row of weights, in an order that depends on the shape alone. */
  public float[][] rows() {
    return Stream.of(first, second, outputs).flatMap(Arrays::stream).toArray(float[][]::new);
  }

  /** The first layer's activations, and a constant 1. */
  public float[] hidden(float[] inputs) {
    return layer(inputs, first, 1);
  }

  /** The second layer's activations, and the static estimate. */
  public float[] last(float[] inputs, float[] hidden) {
    return layer(hidden, second, Inputs.estimate(inputs));
  }

  public float[] last(float[] inputs) {
    return last(inputs, hidden(inputs));
  }

  /** The weights that make a platform's output from {@link #last}. */
  public float[] output(int platform) {
    float[] weights = outputs[0].clone();
    if (platform != SHARED) {
      Vectors.add(weights, 1, outputs[platform + 1]);
      return weights;
    }
    for (int row = 1; row < outputs.length; row++) {
      Vectors.add(weights, 1f / (outputs.length - 1), outputs[row]);
    }
    return weights;
  }

  public void write(Packer out) {
    out.halves(first).halves(second).halves(outputs);
  }

  public static Network read(Unpacker in) {
    return new Network(in.halves(), in.halves(), in.halves());
  }

  private static float[] layer(float[] inputs, float[][] weights, float appended) {
    float[] sums = new float[weights[0].length];
    Vectors.addRows(sums, inputs, weights);
    float[] activations = new float[sums.length + 1];
    for (int unit = 0; unit < sums.length; unit++) {
      activations[unit] = sums[unit] > 0 ? sums[unit] : 0;
    }
    activations[sums.length] = appended;
    return activations;
  }

  private static float[][] gaussian(int rows, int columns, double size, SplittableRandom random) {
    float[][] weights = new float[rows][columns];
    for (float[] row : weights) {
      for (int column = 0; column < columns; column++) {
        row[column] = (float) (size * random.nextGaussian());
      }
    }
    return weights;
  }
}
