package dev.hotloop.tuning.train.fit;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.tuning.model.Inputs;
import dev.hotloop.tuning.model.Network;
import dev.hotloop.tuning.train.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Trains one network of the ensemble, until the loss on its validation families stops falling. */
final class NetworkTrainer {
  /**
   * Rises with any change to how a network is trained, so that those kept earlier are not resumed.
   */
  static final int RECIPE = 2;

  private static final int FIRST_WIDTH = 48;
  private static final int SECOND_WIDTH = 24;
  private static final int PROGRAMS_PER_STEP = 4;
  private static final int MOST_EPOCHS = 50;
  private static final int PATIENCE = 8;
  private static final double DROPOUT = 0.25;

  /**
   * How often a candidate stands in as the baseline, which multiplies the changes to learn from.
   */
  private static final double REBASING = 0.8;

  private final Inputs inputs;
  private final List<String> platforms;
  private final SplittableRandom random;

  NetworkTrainer(Inputs inputs, List<String> platforms, long seed) {
    this.inputs = inputs;
    this.platforms = platforms;
    random = new SplittableRandom(seed);
  }

  Network train(Fold fold, Job job) {
    return train(
        Network.random(inputs.size(), FIRST_WIDTH, SECOND_WIDTH, platforms.size(), random),
        Double.POSITIVE_INFINITY,
        fold,
        job);
  }

  /** From a trained network, which stands unless training improves on it. */
  Network trainOn(Network start, Fold fold, Job job) {
    return train(
        start,
        fold.validation().stream().mapToDouble(series -> loss(start, series)).sum(),
        fold,
        job);
  }

  private Network train(Network network, double lossToBeat, Fold fold, Job job) {
    var adam = new Adam(network);
    Network gradient = network.blank();
    var order = new ArrayList<>(fold.training());
    Network best = asStored(network);
    double least = lossToBeat;
    int lastGain = 0;
    for (int epoch = 0; epoch < MOST_EPOCHS && epoch - lastGain <= PATIENCE; epoch++) {
      try (var _ = MachineLock.working(job)) {
        Collections.shuffle(order, random);
        for (int at = 0; at < order.size(); at++) {
          job.checkCancelled();
          disturbed(network, order.get(at)).addGradientTo(gradient);
          if ((at + 1) % PROGRAMS_PER_STEP == 0 || at + 1 == order.size()) {
            adam.step(gradient);
          }
        }
        double loss =
            fold.validation().stream().mapToDouble(series -> loss(adam.average(), series)).sum();
        if (loss < least) {
          least = loss;
          lastGain = epoch;
          best = asStored(adam.average());
        }
      }
    }
    return best;
  }

  private double loss(Network network, Series series) {
    float[][] given =
        Arrays.stream(series.features())
            .map(row -> inputs.of(series.features()[0], row))
            .toArray(float[][]::new);
    return new Backpropagation(
            network, platforms.indexOf(series.platform()), given, series.logRatios())
        .loss();
  }

  /** The same inputs are dropped from all of a program's rows, so that they stay comparable. */
  private Backpropagation disturbed(Network network, Series series) {
    int base = random.nextDouble() < REBASING ? random.nextInt(series.size()) : 0;
    float[] kept = new float[2 * inputs.features()];
    for (int at = 0; at < kept.length; at++) {
      kept[at] = random.nextDouble() < DROPOUT ? 0 : (float) (1 / (1 - DROPOUT));
    }
    float[][] given = new float[series.size()][];
    double[] measured = new double[series.size()];
    for (int row = 0; row < given.length; row++) {
      int source = (base + row) % given.length;
      float[] values = inputs.of(series.features()[base], series.features()[source]);
      for (int at = 0; at < kept.length; at++) {
        values[at] *= kept[at];
      }
      given[row] = values;
      measured[row] = series.logRatios()[source] - series.logRatios()[base];
    }
    return new Backpropagation(network, platforms.indexOf(series.platform()), given, measured);
  }

  /** A copy with the precision of a file, so that a resumed training gives the same model. */
  private static Network asStored(Network network) {
    Network copy = network.blank();
    float[][] from = network.rows();
    float[][] to = copy.rows();
    for (int row = 0; row < from.length; row++) {
      for (int at = 0; at < from[row].length; at++) {
        to[row][at] = Float.float16ToFloat(Float.floatToFloat16(from[row][at]));
      }
    }
    return copy;
  }
}
