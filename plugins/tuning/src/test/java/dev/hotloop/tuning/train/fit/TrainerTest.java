package dev.hotloop.tuning.train.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.ModelFile;
import dev.hotloop.tuning.model.Predictor;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.Synthetic;
import dev.hotloop.tuning.train.evaluate.Census;
import dev.hotloop.tuning.train.evaluate.Evaluation;
import dev.hotloop.tuning.train.evaluate.Scores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainerTest {
  private static final List<Series> FEW = Synthetic.programs(Synthetic.PLATFORM, 2, 1);

  @TempDir Path folder;

  @Test
  void learnsWhatRidgeRegressionCannot() {
    List<Series> programs = Synthetic.programs(Synthetic.PLATFORM, 30, 1);
    Model model = Trainer.train(programs, Features.NAMES, folder, Job.silent());
    Evaluation.Part heldOut = Evaluation.of(model, programs, Job.silent()).orElseThrow().all();

    assertThat(heldOut.census()).isEqualTo(new Census(30, 1, 360, 0));
    Scores network = heldOut.scores(Evaluation.NETWORK);
    assertThat(network.kendall().mean()).isGreaterThan(0.75);
    assertThat(network.top5Regret().mean()).isLessThan(0.01);
    assertThat(network.coverage()).isBetween(0.9, 1.0);
    assertThat(network.intervalFactor()).isLessThan(1.4);
    assertThat(heldOut.scores(Evaluation.RIDGE).kendall().mean()).isBetween(0.2, 0.5);
    assertThat(heldOut.scores(Evaluation.RANDOM).kendall().mean()).isCloseTo(0, within(0.03));
    assertThat(heldOut.scores(Evaluation.RANDOM).coverage()).isNull();
  }

  @Test
  void heldOutFamiliesLeaveNoTraceInTheModel() {
    List<Series> without = FEW.stream().filter(series -> !series.isHeldOut()).toList();
    assertThat(trained(FEW, "with")).hasSameBinaryContentAs(trained(without, "without"));
  }

  @Test
  void aFamilyValidatesOnceAndIsNeverOnBothSides() {
    List<Fold> folds = Fold.of(FEW);
    assertThat(folds.stream().flatMap(fold -> fold.validation().stream()))
        .containsExactlyInAnyOrderElementsOf(FEW);
    for (Fold fold : folds) {
      assertThat(fold.training().stream().map(Series::family))
          .doesNotContainAnyElementsOf(fold.validation().stream().map(Series::family).toList());
    }
  }

  @Test
  void resumesWithTheFinishedNetworksAndGivesTheSameModel() throws IOException {
    byte[] whole = Files.readAllBytes(trained(FEW, "kept"));
    List<Path> networks = FileTrees.list(folder.resolve("kept"));
    Files.delete(networks.get(0));
    Files.writeString(networks.get(1), "cut short");
    Files.setLastModifiedTime(networks.get(2), FileTime.fromMillis(0));

    assertThat(trained(FEW, "kept")).hasBinaryContent(whole);
    assertThat(Files.getLastModifiedTime(networks.get(2)).toMillis()).isZero();

    trained(Synthetic.programs(Synthetic.PLATFORM, 2, 2), "kept");
    assertThat(FileTrees.list(folder.resolve("kept")))
        .hasSameSizeAs(networks)
        .doesNotContainAnyElementsOf(networks);
  }

  private Path trained(List<Series> programs, String name) {
    Path file = folder.resolve(name + ".bin");
    ModelFile.write(
        Trainer.train(programs, Features.NAMES, folder.resolve(name), Job.silent()), file);
    return file;
  }

  @Test
  void adaptingTurnsAModelToAPlatformWithAnotherLaw(@TempDir Path folder) {
    Model base =
        Trainer.train(
            Synthetic.programs(Synthetic.PLATFORM, 12, 1), Features.NAMES, folder, Job.silent());
    List<Series> other = Synthetic.programs("second", 12, 2);
    List<Series> unseen = Synthetic.programs("second", 4, 3);
    ToDoubleFunction<Model> error =
        model -> {
          Predictor predictor = Predictor.of(model, "second", List.of());
          return unseen.stream()
              .flatMapToDouble(series ->
                  IntStream.range(0, series.size())
                      .mapToDouble(row ->
                          Math.abs(
                              predictor
                                      .predict(
                                          new Features(series.features()[0]),
                                          new Features(series.features()[row]))
                                      .logRatio()
                                  - series.logRatios()[row])))
              .average()
              .orElseThrow();
        };
    assertThat(error.applyAsDouble(Adapter.adapt(base, other, Job.silent())))
        .isLessThan(0.7 * error.applyAsDouble(base));
  }
}
