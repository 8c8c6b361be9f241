package dev.hotloop.shell.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.Installation;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Model;
import dev.hotloop.tuning.model.ModelShelf;
import dev.hotloop.tuning.model.Predictor;
import dev.hotloop.tuning.train.Corpus;
import dev.hotloop.tuning.train.DataSet;
import dev.hotloop.tuning.train.ProgramRuns;
import dev.hotloop.tuning.train.Series;
import dev.hotloop.tuning.train.TrainingFolders;
import dev.hotloop.tuning.train.collect.Bench;
import dev.hotloop.tuning.train.collect.SimulatedBench;
import dev.hotloop.tuning.train.evaluate.Ranks;
import dev.hotloop.tuning.train.fit.Trainer;
import dev.hotloop.tuning.train.simulate.SimulatedCore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How far simulated times can stand in for measured ones, and what each platform's model picks. */
final class PlatformBenchmark {
  /** The measured platform that the simulation is held against. */
  private static final String HOST = "znver3";

  private static final int PROGRAMS = 60;
  private static final int CANDIDATES = 16;
  private static final Duration COMPILE_LIMIT = Duration.ofMinutes(1);

  private final Toolchain toolchain = Toolchain.discover();
  private final Job job = Job.silent();
  private final Path training = Installation.home().resolve("training");
  private final Path work;
  private final TrainingFolders folders;

  /** It goes on from the simulations that it finds in the folder. */
  PlatformBenchmark(Path results) {
    work = results.resolve("simulation");
    folders = new TrainingFolders(training, work.resolve("none"), work);
  }

  List<Figure> picks() {
    var shelf = new ModelShelf(work.resolve("none/predictor.bin"));
    Model general = shelf.choose(HOST, _ -> {}).orElseThrow().model();
    List<Series> measured = folders.load(toolchain, job);
    var figures = new ArrayList<Figure>();
    for (String platform : shelf.platforms()) {
      ModelShelf.Choice choice = shelf.choose(platform, _ -> {}).orElseThrow();
      List<Series> heldOut =
          (choice.labels() == Provenance.MEASURED
                  ? measured
                  : folders.complete(
                      folders.adaptation(platform, choice.labels(), false),
                      null,
                      0,
                      toolchain,
                      job))
              .stream()
                  .filter(series -> series.isHeldOut() && series.platform().equals(platform))
                  .toList();
      List<Double> own = picks(choice.model(), platform, heldOut);
      List<Double> hosts = picks(general, HOST, heldOut);
      Map<Double, Long> signs =
          IntStream.range(0, own.size())
              .boxed()
              .collect(
                  Collectors.groupingBy(
                      at -> Math.signum(hosts.get(at) - own.get(at)) + 0.0, Collectors.counting()));
      figures.add(
          Figure.informing(
              platform
                  + ", "
                  + choice.labels().label()
                  + ", "
                  + heldOut.size()
                  + " programs: O3 over its pick",
              times(own)));
      figures.add(Figure.informing("  O3 over " + HOST + "'s pick", times(hosts)));
      figures.add(
          Figure.informing(
              "  O3 over the best candidate",
              times(heldOut.stream().map(series -> -series.gain()).toList())));
      figures.add(
          Figure.informing(
              "  its pick is better, the same, worse",
              Stream.of(1.0, 0.0, -1.0)
                  .map(sign -> "" + signs.getOrDefault(sign, 0L))
                  .collect(Collectors.joining(", "))));
    }
    return figures;
  }

  List<Figure> againstTimings() {
    List<Series> all =
        folders.load(toolchain, job).stream()
            .filter(series -> series.platform().equals(HOST))
            .toList();
    var shuffled = new ArrayList<>(all.stream().filter(series -> !series.isHeldOut()).toList());
    Collections.shuffle(shuffled, new Random(1));
    var bench = new SimulatedBench(SimulatedCore.named(HOST), folders.anyProject(), toolchain, job);
    record Pair(Series measured, Series simulated) {}
    List<Pair> pairs =
        Parallel.map(
            shuffled.subList(0, PROGRAMS),
            series -> {
              List<Double> ratios = simulate(series, bench);
              int[] rows =
                  IntStream.range(0, ratios.size())
                      .filter(row -> !ratios.get(row).isNaN())
                      .toArray();
              return new Pair(
                  rows(series, rows, row -> series.logRatios()[row]),
                  rows(series, rows, ratios::get));
            });
    var figures = new ArrayList<Figure>();
    for (double spread : List.of(0.0, Math.log(1.5))) {
      List<Pair> chosen =
          pairs.stream()
              .filter(pair -> {
                var range = Arrays.stream(pair.measured().logRatios()).summaryStatistics();
                return range.getMax() - range.getMin() >= spread;
              })
              .toList();
      figures.add(
          Figure.informing(
              spread == 0 ? "Programs simulated" : "Of those, with times 1.5x apart",
              "" + chosen.size()));
      figures.add(
          mean(
              "  Spearman, simulated and measured",
              chosen,
              pair -> Ranks.spearman(pair.simulated().logRatios(), pair.measured().logRatios())));
      figures.add(
          mean(
              "  Kendall, simulated and measured",
              chosen,
              pair -> Ranks.kendall(pair.simulated().logRatios(), pair.measured().logRatios())));
      figures.add(
          mean(
              "  Kendall, static estimate and measured",
              chosen,
              pair ->
                  Ranks.kendall(
                      Arrays.stream(pair.measured().features())
                          .mapToDouble(row -> row[0])
                          .toArray(),
                      pair.measured().logRatios())));
    }
    List<Series> heldOut = all.stream().filter(Series::isHeldOut).toList();
    for (boolean simulated : List.of(true, false)) {
      Model model =
          Trainer.train(
              pairs.stream().map(pair -> simulated ? pair.simulated() : pair.measured()).toList(),
              Features.NAMES,
              work.resolve("networks"),
              job);
      List<Double> picks = picks(model, HOST, heldOut);
      figures.add(
          Figure.informing(
              "Measured gain on "
                  + heldOut.size()
                  + " programs, trained on "
                  + (simulated ? "simulations" : "timings"),
              times(picks)));
      figures.add(Figure.informing("  worst", times(List.of(Collections.max(picks)))));
    }
    return figures;
  }

  /** The ln ratios of its first rows; NaN for one that fails under QEMU. */
  private List<Double> simulate(Series series, Bench bench) {
    Path kept = work.resolve("ratios").resolve(series.program());
    if (!Files.exists(kept)) {
      Corpus corpus = Corpus.under(training);
      ProgramRuns runs =
          DataSet.of(training, HOST).read(series.family()).stream()
              .filter(each -> each.program().equals(series.program()))
              .findFirst()
              .orElseThrow();
      try (Scratch scratch = Scratch.in(work)) {
        Project project =
            corpus.project(
                corpus.programs().stream()
                    .filter(each -> each.id().equals(series.program()))
                    .findFirst()
                    .orElseThrow(),
                bench.flags(runs.flags()),
                scratch.directory());
        var builder = new CachedBuilder(project, toolchain);
        Build baseline = builder.build(Variant.BASELINE, job);
        try (Workshop workshop = builder.workshop(baseline)) {
          Bench.Times times =
              bench.time(
                  project,
                  baseline,
                  series.optimizations().stream()
                      .skip(1)
                      .limit(CANDIDATES)
                      .map(list -> {
                        Workshop.Draft draft =
                            workshop.optimize(
                                workshop.files().getFirst(), list, COMPILE_LIMIT, job);
                        workshop.generate(draft, COMPILE_LIMIT, job);
                        return workshop.link(List.of(draft), draft.folder(), job);
                      })
                      .toList(),
                  job);
          FileTrees.writeWhole(
              kept,
              times.labels().stream()
                  .map(label ->
                      "\n"
                          + (label.failure().isEmpty()
                              ? Math.log(label.seconds() / times.baseline())
                              : Double.NaN))
                  .collect(Collectors.joining("", "0", ""))
                  .getBytes(UTF_8));
        }
      }
    }
    return SourceText.lines(kept).stream().map(Double::valueOf).toList();
  }

  private static Series rows(Series series, int[] rows, IntToDoubleFunction ratio) {
    return new Series(
        series.program(),
        series.platform(),
        series.llvmMajor(),
        Arrays.stream(rows).mapToObj(series.optimizations()::get).toList(),
        Arrays.stream(rows).mapToObj(row -> series.features()[row]).toArray(float[][]::new),
        Arrays.stream(rows).mapToDouble(ratio).toArray(),
        0);
  }

  /** The ln ratio of what the model ranks first on each program. The baseline wins a tie. */
  private static List<Double> picks(Model model, String platform, List<Series> programs) {
    Predictor predictor = Predictor.of(model, platform, List.of());
    return programs.stream()
        .map(series ->
            series
                .logRatios()[
                IntStream.range(0, series.size())
                    .boxed()
                    .min(
                        Comparator.comparingDouble(row ->
                            predictor
                                    .predict(
                                        new Features(series.features()[0]),
                                        new Features(series.features()[row]))
                                    .logRatio()
                                + 0.0))
                    .orElseThrow()])
        .toList();
  }

  private static String times(List<Double> logRatios) {
    return Formats.ratio(
            Math.exp(-logRatios.stream().mapToDouble(ratio -> ratio).average().orElseThrow()))
        + "x";
  }

  private static <T> Figure mean(String name, List<T> items, ToDoubleFunction<T> value) {
    return Figure.informing(
        name, Formats.ratio(items.stream().mapToDouble(value).average().orElseThrow()));
  }
}
