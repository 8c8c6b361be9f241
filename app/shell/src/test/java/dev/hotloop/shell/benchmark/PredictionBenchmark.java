package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.FeatureReader;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.features.Hotness;
import dev.hotloop.tuning.model.ModelShelf;
import dev.hotloop.tuning.model.Platforms;
import dev.hotloop.tuning.model.Predictor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** How well the predictor ranks, and how long it takes from a candidate's IR to its prediction. */
final class PredictionBenchmark {
  private static final double MOST_SECONDS = 0.05;
  private static final List<Optimization> CANDIDATES =
      List.of(
          Optimization.of("default<O3>"),
          new Optimization(
              "default<O3>", List.of("-polly", "-polly-vectorizer=stripmine"), List.of()));

  private PredictionBenchmark() {}

  /** The shipped model's evaluation, as the product prints it. */
  static List<Figure> heldOut() {
    return Profiled.output(
            Command.of(StartBenchmark.LAUNCHER, "train", "--evaluate")
                .limitedTo(Duration.ofDays(1)),
            "The evaluation failed.")
        .lines()
        .map(line -> Figure.informing(line, ""))
        .toList();
  }

  static List<Figure> measure(int repeats) throws IOException {
    Toolchain toolchain = Toolchain.discover();
    Job job = Job.silent();
    Predictor predictor =
        Predictor.load(ModelShelf.users(), toolchain, null, Platforms.host(toolchain, job), job);
    var medians = new ArrayList<Double>();
    try (var reader = new FeatureReader(toolchain)) {
      for (Path program :
          Stream.of("loops", "branchy")
              .flatMap(set -> TuningSuite.programs(set).stream())
              .toList()) {
        try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
          String file = program.getFileName().toString();
          var builder =
              new CachedBuilder(
                  ProjectLoader.open(Files.copy(program, scratch.resolve(file))), toolchain);
          try (Workshop workshop = builder.workshop(builder.build(Variant.BASELINE, job))) {
            Features baseline = null;
            for (Optimization candidate : CANDIDATES) {
              Workshop.Draft draft = workshop.optimize(file, candidate, Duration.ofMinutes(2), job);
              var seconds = new ArrayList<Double>();
              for (int run = 0; run < repeats; run++) {
                long start = System.nanoTime();
                Features features =
                    reader.read(draft.bitcode(), draft.remarks(), Hotness.UNKNOWN, job);
                baseline = Objects.requireNonNullElse(baseline, features);
                var _ = predictor.predict(baseline, features);
                seconds.add(Figure.secondsSince(start));
              }
              medians.add(Figure.median(seconds));
            }
          }
        }
      }
    }
    return List.of(
        Figure.seconds(
            "A prediction from existing IR, median", Figure.median(medians), MOST_SECONDS),
        Figure.seconds("  the slowest module", Collections.max(medians), MOST_SECONDS));
  }
}
