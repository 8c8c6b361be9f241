package dev.hotloop.tuning.train.fit;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.text.Digest;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Calibration;
import dev.hotloop.tuning.model.Ensemble;
import dev.hotloop.tuning.model.Inputs;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.Network;
import dev.hotloop.tuning.model.Packer;
import dev.hotloop.tuning.model.Unpacker;
import dev.hotloop.tuning.train.Series;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Makes a model: a network per fold, their calibration and the portfolio. Seeded, and resumable.
 */
public final class Trainer {
  private static final String KIND = "hotloop network";

  private Trainer() {}

  /**
   * Trains on the programs that are not held out.
   *
   * @param featureNames of the programs' columns
   * @param kept a folder for finished networks, which a later call with the same data takes up
   */
  public static Model train(List<Series> all, List<String> featureNames, Path kept, Job job) {
    List<Series> programs = all.stream().filter(series -> !series.isHeldOut()).toList();
    List<String> platforms = programs.stream().map(Series::platform).distinct().sorted().toList();
    Inputs inputs = Inputs.fitted(programs.stream().map(Series::features).toList());
    List<Fold> folds = Fold.of(programs);
    String key = key(programs);
    FileTrees.list(kept).stream()
        .filter(file ->
            file.getFileName().toString().matches("(?!" + key + ")\\p{XDigit}+-\\d+\\.network"))
        .forEach(FileTrees::delete);
    var finished = new AtomicInteger();
    List<Network> networks =
        Parallel.map(
            IntStream.range(0, folds.size()).boxed().toList(),
            number -> {
              Path file = kept.resolve(key + "-" + number + ".network");
              Network network =
                  Unpacker.read(file, KIND, Network::read)
                      .orElseGet(() -> {
                        job.progress(
                            "Training network " + (number + 1) + " of " + folds.size(),
                            (double) finished.get() / folds.size());
                        return keep(
                            new NetworkTrainer(inputs, platforms, number)
                                .train(folds.get(number), job),
                            file);
                      });
              finished.incrementAndGet();
              return network;
            });
    job.progress("Calibrating, and choosing the portfolio");
    try (var _ = MachineLock.working(job)) {
      return new Model(
          Features.VERSION,
          featureNames,
          programs.stream().map(Series::llvmMajor).distinct().sorted().toList(),
          platforms,
          inputs,
          networks,
          calibration(inputs, platforms, networks, folds),
          PortfolioMaker.make(programs, inputs));
    }
  }

  /** Each network is judged on the families that it was not trained on. */
  static Calibration calibration(
      Inputs inputs, List<String> platforms, List<Network> networks, List<Fold> folds) {
    var misses = new ArrayList<Calibration.Miss>();
    for (int number = 0; number < folds.size(); number++) {
      for (Series series : folds.get(number).validation()) {
        var alone =
            new Ensemble(
                inputs,
                List.of(networks.get(number)),
                platforms.indexOf(series.platform()),
                series.features()[0]);
        for (int row = 1; row < series.size(); row++) {
          Model.View view = alone.view(series.features()[row]);
          misses.add(new Calibration.Miss(view, view.logRatio() - series.logRatios()[row]));
        }
      }
    }
    return Calibration.fitted(misses);
  }

  private static Network keep(Network network, Path file) {
    var out = new Packer(KIND);
    network.write(out);
    FileTrees.writeWhole(file, out.packed());
    return network;
  }

  private static String key(List<Series> programs) {
    var digest = new Digest().add(Installation.version() + " " + NetworkTrainer.RECIPE);
    for (Series series : programs) {
      digest.add(series.program()).add(series.platform()).add(Arrays.toString(series.logRatios()));
      for (float[] row : series.features()) {
        var bytes = ByteBuffer.allocate(Float.BYTES * row.length);
        bytes.asFloatBuffer().put(row);
        digest.add(bytes.array());
      }
    }
    return digest.hex();
  }
}
