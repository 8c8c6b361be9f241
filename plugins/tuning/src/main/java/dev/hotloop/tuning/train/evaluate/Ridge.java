package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.tuning.model.Calibration;
import dev.hotloop.tuning.model.Cholesky;
import dev.hotloop.tuning.model.Inputs;
import dev.hotloop.tuning.model.Vectors;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.fit.Fold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Ridge regression on the network's inputs, as a yardstick. Its penalty, and whether it fits the
 * times or their differences within a program, are chosen by Kendall's tau on the same folds.
 */
final class Ridge {
  /** Per row of data. */
  private static final double[] PENALTIES = {1e-4, 1e-3, 3e-3, 1e-2, 3e-2, 0.1, 0.3, 1, 3, 10};

  /** The normal equations of some programs; the last column holds the right side. */
  private static final class Sums {
    private final double[][] products;
    private int rows;

    Sums(int size) {
      products = new double[size][size + 1];
    }

    void add(float[][] given) {
      float[][] columns = Vectors.transposed(given);
      for (int input = 0; input < products.length; input++) {
        float[] sum = new float[columns.length];
        Vectors.addRows(sum, columns[input], given);
        for (int at = 0; at < sum.length; at++) {
          products[input][at] += sum[at];
        }
      }
      rows += given.length;
    }

    static double[] solve(List<Sums> parts, double penalty) {
      int size = parts.getFirst().products.length;
      double[][] normal = new double[size][size + 1];
      for (Sums part : parts) {
        for (int row = 0; row < size; row++) {
          for (int column = 0; column <= size; column++) {
            normal[row][column] += part.products[row][column];
          }
          normal[row][row] += penalty * part.rows;
        }
      }
      return new Cholesky(normal)
          .solve(Arrays.stream(normal).mapToDouble(row -> row[size]).toArray());
    }
  }

  private final Inputs inputs;
  private final boolean withinPrograms;
  private final double[] weights;
  private final double kendall;
  private final double deviation;

  /** Validates one setting, and fits it to all the folds' programs. */
  private Ridge(
      Inputs inputs, boolean withinPrograms, double penalty, List<Fold> folds, List<Sums> sums) {
    this.inputs = inputs;
    this.withinPrograms = withinPrograms;
    DoubleStream.Builder taus = DoubleStream.builder();
    DoubleStream.Builder errors = DoubleStream.builder();
    for (int fold = 0; fold < folds.size(); fold++) {
      var others = new ArrayList<>(sums);
      others.remove(fold);
      double[] fitted = Sums.solve(others, penalty);
      for (Series series : folds.get(fold).validation()) {
        double[] predicted = predict(series, fitted);
        taus.add(Ranks.kendall(predicted, series.logRatios()));
        Guess.errors(series, predicted).forEach(errors);
      }
    }
    kendall = taus.build().average().orElseThrow();
    deviation = Calibration.covering(errors.build());
    weights = Sums.solve(sums, penalty);
  }

  static Ridge tuned(List<Series> programs, Job job) {
    Inputs inputs = Inputs.fitted(programs.stream().map(Series::features).toList());
    List<Fold> folds = Fold.of(programs);
    return Parallel.map(
            List.of(false, true),
            within -> {
              List<Sums> sums =
                  folds.stream().map(fold -> sums(fold.validation(), inputs, within)).toList();
              return Arrays.stream(PENALTIES)
                  .mapToObj(penalty -> {
                    job.checkCancelled();
                    return new Ridge(inputs, within, penalty, folds, sums);
                  })
                  .toList();
            })
        .stream()
        .flatMap(List::stream)
        .max(Comparator.comparingDouble(ridge -> ridge.kendall))
        .orElseThrow();
  }

  Guess guess(Series series) {
    return Guess.alike(series, predict(series, weights), deviation);
  }

  private double[] predict(Series series, double[] fitted) {
    double[] predicted = new double[series.size()];
    for (int row = 0; row < predicted.length; row++) {
      float[] given = inputs.of(series.features()[0], series.features()[row]);
      for (int at = 0; at < given.length; at++) {
        predicted[row] += fitted[at] * given[at];
      }
    }
    double origin = withinPrograms ? predicted[0] : 0;
    Arrays.setAll(predicted, row -> row == 0 ? 0 : predicted[row] - origin);
    return predicted;
  }

  private static Sums sums(List<Series> programs, Inputs inputs, boolean withinPrograms) {
    var sums = new Sums(inputs.size());
    for (Series series : programs) {
      float[][] rows = new float[series.size()][];
      float[] total = new float[inputs.size() + 1];
      for (int row = 0; row < rows.length; row++) {
        rows[row] =
            Arrays.copyOf(inputs.of(series.features()[0], series.features()[row]), total.length);
        rows[row][inputs.size()] = (float) series.logRatios()[row];
        Vectors.add(total, 1, rows[row]);
      }
      for (int row = 0; withinPrograms && row < rows.length; row++) {
        Vectors.add(rows[row], -1f / rows.length, total);
      }
      sums.add(rows);
    }
    return sums;
  }
}
