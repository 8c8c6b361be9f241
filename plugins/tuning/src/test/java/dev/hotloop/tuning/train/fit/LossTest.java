package dev.hotloop.tuning.train.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.tuning.model.Network;
import dev.hotloop.tuning.train.evaluate.Ranks;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LossTest {
  private static final double[] MEASURED = {Math.log(0.9), 0, Math.log(1.25)};
  private static final double[] CLOSE = {0.02, -0.02, 0.20};
  private static final double[] IN_ORDER = {0.20, 0.30, 0.60};

  @Test
  void theWorseRegressorCanBeTheBetterTuner() {
    assertThat(Loss.huber(CLOSE, MEASURED, new double[3])).isCloseTo(0.0056, within(1e-4));
    assertThat(Loss.ranking(CLOSE, MEASURED, 0, new double[3])).isCloseTo(0.390, within(1e-3));
    assertThat(Ranks.regret(1, CLOSE, MEASURED)).isCloseTo(0.111, within(1e-3));

    // Its squared error is 0.108, of which the part beyond Huber's limit is discounted.
    assertThat(Loss.huber(IN_ORDER, MEASURED, new double[3])).isBetween(0.05, 0.1085);
    assertThat(Loss.ranking(IN_ORDER, MEASURED, 0, new double[3])).isCloseTo(0.127, within(1e-3));
    assertThat(Ranks.regret(1, IN_ORDER, MEASURED)).isZero();
  }

  @Test
  void theOrderOfSlowCandidatesCountsLess() {
    double[] measured = {0, 1, 2};
    assertThat(Loss.ranking(new double[] {0, 2, 1}, measured, 3, new double[3]))
        .isCloseTo(
            Math.exp(-3) * Loss.ranking(new double[] {1, 0, 2}, measured, 3, new double[3]),
            within(1e-3));
  }

  @Test
  void timesWithinTheNoiseAreNotRanked() {
    double[] slopes = new double[2];
    assertThat(Loss.ranking(new double[] {1, -1}, new double[] {0, 0.01}, 0, slopes)).isZero();
    assertThat(slopes).containsOnly(0);
  }

  @Test
  void aWildPredictionHasAFiniteLoss() {
    assertThat(Loss.ranking(new double[] {500, 0}, new double[] {0, 1}, 0, new double[2]))
        .isCloseTo(5000, within(1e-6));
  }

  @Test
  void theGradientOfEveryWeightIsTheSlopeOfTheLoss() {
    var random = new SplittableRandom(3);
    Network network = Network.random(7, 6, 5, 2, random);
    for (float[] row : network.outputs()) {
      for (int at = 0; at < row.length; at++) {
        row[at] = (float) (0.3 * random.nextGaussian());
      }
    }
    float[][] inputs = new float[6][7];
    for (float[] row : inputs) {
      for (int at = 0; at < row.length; at++) {
        row[at] = random.nextInt(5) == 0 ? 0 : (float) random.nextGaussian();
      }
    }
    double[] measured = {0, -1, 0.1, 0.5, -0.2, 0.11};
    Network gradient = network.blank();
    new Backpropagation(network, 1, inputs, measured).addGradientTo(gradient);

    float step = 1e-3f;
    float[][] weights = network.rows();
    int steep = 0;
    for (int row = 0; row < weights.length; row++) {
      for (int at = 0; at < weights[row].length; at++) {
        float weight = weights[row][at];
        weights[row][at] = weight + step;
        double above = new Backpropagation(network, 1, inputs, measured).loss();
        weights[row][at] = weight - step;
        double below = new Backpropagation(network, 1, inputs, measured).loss();
        weights[row][at] = weight;
        double slope = (above - below) / (2 * step);
        assertThat((double) gradient.rows()[row][at])
            .as("%d,%d", row, at)
            .isCloseTo(slope, within(5e-4));
        steep += Math.abs(slope) > 0.01 ? 1 : 0;
      }
    }
    assertThat(steep).isGreaterThan(40);
  }
}
