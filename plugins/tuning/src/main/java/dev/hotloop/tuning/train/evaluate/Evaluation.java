package dev.hotloop.tuning.train.evaluate;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Calibration;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.Prediction;
import dev.hotloop.tuning.model.Predictor;
import dev.hotloop.tuning.train.Series;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model on the held-out families, beside simpler methods.
 *
 * @param all every held-out program
 * @param gainers those where some candidate is {@link #CLEAR_GAIN} times as fast; null if none is
 */
public record Evaluation(Part all, @Nullable Part gainers, List<Part> families) {
  public static final double CLEAR_GAIN = 1.2;
  public static final String NETWORK = "network";
  public static final String RIDGE = "ridge";
  public static final String STATIC = "static";
  public static final String RANDOM = "random";

  private static final int RANDOM_DRAWS = 50;

  /**
   * Some of the programs.
   *
   * @param bestSpeedup the geometric mean of their best candidates', which no method can pass
   */
  public record Part(String name, Census census, double bestSpeedup, List<Scores> methods) {
    public Scores scores(String method) {
      return methods.stream()
          .filter(scores -> scores.method().equals(method))
          .findFirst()
          .orElseThrow();
    }
  }

  /** Empty if no program is held out. The others must be of two families or more. */
  public static Optional<Evaluation> of(Model model, List<Series> programs, Job job) {
    List<Series> heldOut = programs.stream().filter(Series::isHeldOut).toList();
    if (heldOut.isEmpty()) {
      return Optional.empty();
    }
    job.progress("Evaluating on the held-out families");
    var guesses = new LinkedHashMap<String, List<Guess>>();
    try (var _ = MachineLock.working(job)) {
      List<Series> training = programs.stream().filter(series -> !series.isHeldOut()).toList();
      guesses.put(NETWORK, heldOut.stream().map(series -> network(model, series)).toList());
      guesses.put(RIDGE, ridge(training, heldOut, job));
      double deviation =
          Calibration.covering(
              training.stream().flatMapToDouble(series -> Guess.errors(series, estimates(series))));
      guesses.put(
          STATIC,
          heldOut.stream()
              .map(series -> Guess.alike(series, estimates(series), deviation))
              .toList());
      guesses.put(RANDOM, random(heldOut));
    }
    Predicate<Series> gains = series -> series.gain() >= Math.log(CLEAR_GAIN);
    return Optional.of(
        new Evaluation(
            part("all", heldOut, _ -> true, guesses),
            heldOut.stream().anyMatch(gains) ? part("gainers", heldOut, gains, guesses) : null,
            heldOut.stream()
                .map(Series::family)
                .distinct()
                .sorted()
                .map(family ->
                    part(family, heldOut, series -> series.family().equals(family), guesses))
                .toList()));
  }

  private static Part part(
      String name,
      List<Series> heldOut,
      Predicate<Series> within,
      Map<String, List<Guess>> guesses) {
    List<Series> programs = heldOut.stream().filter(within).toList();
    return new Part(
        name,
        Census.of(programs),
        Math.exp(programs.stream().mapToDouble(Series::gain).average().orElseThrow()),
        guesses.entrySet().stream()
            .map(method ->
                Scores.of(
                    method.getKey(),
                    method.getValue().stream()
                        .filter(guess -> within.test(guess.series()))
                        .toList()))
            .toList());
  }

  private static Guess network(Model model, Series series) {
    Predictor predictor = Predictor.of(model, series.platform(), List.of());
    var baseline = new Features(series.features()[0]);
    List<Prediction> predictions =
        Arrays.stream(series.features())
            .map(row -> predictor.predict(baseline, new Features(row)))
            .toList();
    return new Guess(
        series,
        predictions.stream().mapToDouble(Prediction::logRatio).toArray(),
        predictions.stream().mapToDouble(Prediction::deviation).toArray());
  }

  /** A regression per platform, on its own programs if those are enough. */
  private static List<Guess> ridge(List<Series> training, List<Series> heldOut, Job job) {
    var byPlatform = new HashMap<String, Ridge>();
    Function<String, Ridge> fit =
        platform -> {
          List<Series> own =
              training.stream().filter(series -> series.platform().equals(platform)).toList();
          return Ridge.tuned(Census.of(own).families() < 2 ? training : own, job);
        };
    return heldOut.stream()
        .map(series -> byPlatform.computeIfAbsent(series.platform(), fit).guess(series))
        .toList();
  }

  private static double[] estimates(Series series) {
    return Arrays.stream(series.features())
        .mapToDouble(row -> row[0] - series.features()[0][0])
        .toArray();
  }

  private static List<Guess> random(List<Series> heldOut) {
    var random = new SplittableRandom(1);
    return heldOut.stream()
        .flatMap(series ->
            Stream.generate(() -> new Guess(series, random.doubles(series.size()).toArray(), null))
                .limit(RANDOM_DRAWS))
        .toList();
  }
}
