package dev.hotloop.tuning.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.train.Synthetic;
import dev.hotloop.tuning.train.fit.Trainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictorTest {
  private static final Toolchain TOOLCHAIN = Toolchain.discover();
  private static final String OTHER = "second";

  private static Model model;

  private final SplittableRandom random = new SplittableRandom(5);
  private final Features baseline = new Features(Synthetic.baseline(1, random));
  private final Predictor predictor = Predictor.of(model, Synthetic.PLATFORM, List.of());
  private Path file;

  @BeforeAll
  static void train(@TempDir Path kept) {
    var programs = new ArrayList<>(Synthetic.programs(Synthetic.PLATFORM, 12, 1));
    programs.addAll(Synthetic.programs(OTHER, 12, 2));
    model = Trainer.train(programs, Features.NAMES, kept, Job.silent());
  }

  @BeforeEach
  void save(@TempDir Path folder) {
    file = folder.resolve("predictor.bin");
    ModelFile.write(model, file);
  }

  @Test
  void equalFeaturesPredictExactlyNoChange() {
    Features same = new Features(baseline.values());
    assertThat(predictor.predict(baseline, same).logRatio()).isZero();
    Predictor taught =
        predictor.taught(List.of(example(near(baseline, 0.1), -1), example(same, 0.5)));
    assertThat(taught.predict(baseline, same).logRatio()).isZero();
  }

  @Test
  void eachPlatformHasItsOwnOutput() {
    Features candidate = changed(baseline, 3, 0.8f);
    assertThat(predictor.predict(baseline, candidate).logRatio()).isGreaterThan(0.1);
    assertThat(load(OTHER).predict(baseline, candidate).logRatio()).isLessThan(-0.1);
  }

  @Test
  void aMachineWithoutAnOutputGetsTheSharedOneAndMoreDoubt() {
    Predictor shared = load(null);
    String host = Platforms.host(TOOLCHAIN, Job.silent());
    assertThat(shared.platform()).isEqualTo(host).matches("[\\w.-]+");
    assertThat(shared.notes().getFirst()).contains(host, "--collect");
    Features candidate = changed(baseline, 1, 0.5f);
    Prediction first = predictor.predict(baseline, candidate);
    Prediction second = load(OTHER).predict(baseline, candidate);
    Prediction mean = shared.predict(baseline, candidate);
    assertThat(mean.logRatio()).isCloseTo((first.logRatio() + second.logRatio()) / 2, within(1e-4));
    assertThat(mean.deviation()).isGreaterThan(Math.max(first.deviation(), second.deviation()));
  }

  @Test
  void anUnknownPlatformIsRefusedWithTheKnownOnes() {
    assertThatThrownBy(() -> load("z80"))
        .isInstanceOf(HotloopException.class)
        .hasMessageContainingAll("z80", "first, second");
  }

  @Test
  void theShippedModelFitsTheFeaturesAndIsSmall() {
    assertThat(ModelFile.present(file.resolveSibling("none"), _ -> {}))
        .as("run `hotloop train --update` after a change to the features")
        .hasValueSatisfying(
            shipped -> assertThat(shipped.portfolio().candidates()).hasSizeGreaterThan(24));
    assertThat(ModelFile.shippedSource().toFile().length()).isBetween(1L, 500_000L);
  }

  @Test
  void aModelSurvivesItsFile() {
    Predictor loaded = load(Synthetic.PLATFORM);
    Features candidate = near(baseline, 0.4);
    assertThat(loaded.predict(baseline, candidate))
        .isEqualTo(predictor.predict(baseline, candidate));
    assertThat(loaded.portfolio(baseline)).isEqualTo(predictor.portfolio(baseline));
  }

  @Test
  void aModelFindsItsFeaturesByName() {
    var names = new ArrayList<>(Features.NAMES);
    Collections.swap(names, 1, 4);
    ModelFile.write(relabelled(Features.VERSION, names), file);
    Features from = new Features(new float[names.size()]);
    assertThat(load(Synthetic.PLATFORM).predict(from, changed(from, 4, 1)))
        .isEqualTo(predictor.predict(from, changed(from, 1, 1)));
  }

  @Test
  void aModelThatDoesNotFitGivesWayToTheShippedOne() {
    var names = new ArrayList<>(Features.NAMES);
    names.set(1, "withdrawn");
    for (Model unfit :
        List.of(
            relabelled(Features.VERSION, names),
            relabelled(Features.VERSION + 1, Features.NAMES))) {
      ModelFile.write(unfit, file);
      assertFallsBack("other features");
    }
  }

  @Test
  void aDamagedModelGivesWayToTheShippedOne() throws IOException {
    byte[] sound = Files.readAllBytes(file);
    byte[] flipped = sound.clone();
    flipped[sound.length / 2] ^= 1;
    byte[] newer = new Packer("hotloop predictor").number(99).packed();
    for (byte[] damaged :
        List.of(new byte[0], Arrays.copyOf(sound, sound.length - 3), flipped, newer)) {
      Files.write(file, damaged);
      assertFallsBack("damaged");
    }
  }

  @Test
  void outlandishFeaturesGiveFinitePredictions() {
    Prediction far = predictor.predict(baseline, near(baseline, 1e6));
    assertThat(far.logRatio()).isBetween(-20.0, 20.0);
    assertThat(far.deviation())
        .isFinite()
        .isGreaterThan(predictor.predict(baseline, near(baseline, 0.1)).deviation());
  }

  @Test
  void aMeasurementOverrulesThePredictionAndMovesItsNeighbours() {
    Features measured = near(baseline, 0.4);
    Features neighbour = near(measured, 0.02);
    Prediction before = predictor.predict(baseline, measured);
    double truth = before.logRatio() - 1;
    Predictor taught = predictor.taught(List.of(example(measured, truth)));

    assertThat(taught.predict(baseline, measured).logRatio()).isCloseTo(truth, within(0.03));
    assertThat(taught.predict(baseline, measured).deviation())
        .isLessThan(Math.min(0.04, before.deviation()));
    assertThat(taught.predict(baseline, neighbour).logRatio()).isCloseTo(truth, within(0.2));
    assertThat(taught.predict(baseline, neighbour).deviation())
        .isLessThan(taught.predict(baseline, near(baseline, 0.4)).deviation());
    assertThat(predictor.predict(baseline, measured)).isEqualTo(before);
    assertThat(taught.taught(List.of()).predict(baseline, measured)).isEqualTo(before);
  }

  @Test
  void learnsALawThatTrainingNeverShowed() {
    ToDoubleFunction<Features> law = candidate -> candidate.values()[5] - baseline.values()[5];
    List<Example> examples =
        Stream.generate(() -> near(baseline, 0.4))
            .limit(1000)
            .map(one -> example(one, law.applyAsDouble(one) + 0.03 * random.nextGaussian()))
            .toList();
    List<Features> fresh = Stream.generate(() -> near(baseline, 0.4)).limit(50).toList();
    ToDoubleFunction<Predictor> error =
        judged ->
            fresh.stream()
                .mapToDouble(one ->
                    Math.abs(judged.predict(baseline, one).logRatio() - law.applyAsDouble(one)))
                .average()
                .orElseThrow();

    assertThat(error.applyAsDouble(predictor)).isGreaterThan(0.3);
    assertThat(error.applyAsDouble(predictor.taught(examples.subList(0, 40)))).isLessThan(0.15);
    assertThat(error.applyAsDouble(predictor.taught(examples))).isLessThan(0.08);
  }

  @Test
  void repeatsAreAveragedAndTheLatestWorkloadCounts() {
    Features measured = near(baseline, 0.4);
    Predictor repeated =
        predictor.taught(
            List.of(
                example(measured, -0.5), example(measured, -0.6), example(measured, Double.NaN)));
    assertThat(repeated.predict(baseline, measured).logRatio()).isCloseTo(-0.55, within(0.02));
    Predictor moved =
        predictor.taught(
            List.of(new Example("earlier", baseline, measured, 0), example(measured, -0.6)));
    assertThat(moved.predict(baseline, measured).logRatio()).isCloseTo(-0.6, within(0.05));
  }

  @Test
  void thePortfolioLeadsWithWhatWonOnLikePrograms() {
    List<Optimization> portfolio = predictor.portfolio(baseline);
    assertThat(portfolio).hasSize(24).doesNotHaveDuplicates();
    assertThat(portfolio.getFirst().passes()).contains("lower");
    assertThat(portfolio.subList(1, 3)).anyMatch(other -> other.passes().contains("raise"));
    assertThat(predictor.portfolio(changed(baseline, 2, -2)).getFirst().passes()).contains("raise");
    assertThat(predictor.portfolio(baseline, one -> !one.passes().contains("lower")))
        .isNotEmpty()
        .allMatch(one -> one.passes().contains("raise"));
  }

  private void assertFallsBack(String reason) {
    Predictor loaded = load(null);
    assertThat(loaded.notes().getFirst()).contains(file.toString(), reason, "hotloop train");
    Features candidate = near(baseline, 0.4);
    assertThat(loaded.predict(baseline, candidate))
        .isEqualTo(load(file.resolveSibling("none"), null).predict(baseline, candidate));
  }

  private Predictor load(String platform) {
    return load(file, platform);
  }

  private static Predictor load(Path file, String platform) {
    return Predictor.load(
        new ModelShelf(file),
        TOOLCHAIN,
        platform,
        Platforms.host(TOOLCHAIN, Job.silent()),
        Job.silent());
  }

  private Example example(Features candidate, double logRatio) {
    return new Example("main.c", baseline, candidate, logRatio);
  }

  private Features near(Features origin, double distance) {
    return new Features(Synthetic.moved(origin.values(), distance, random));
  }

  private static Features changed(Features origin, int feature, float by) {
    float[] values = origin.values();
    values[feature] += by;
    return new Features(values);
  }

  private static Model relabelled(int version, List<String> names) {
    return new Model(
        version,
        names,
        model.llvmMajors(),
        model.platforms(),
        model.inputs(),
        model.networks(),
        model.calibration(),
        model.portfolio());
  }
}
