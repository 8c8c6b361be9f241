package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.project.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The figures that Hotloop promises, measured. {@code benchmarks/run} starts it. */
@CommandLine.Command(
    name = "benchmarks/run",
    showDefaultValues = true,
    description = "Measures Hotloop against its targets. Exits with 1 if one is missed.")
public final class Benchmarks implements Callable<Integer> {
  enum Part {
    LAUNCHER,
    START,
    KERNELS,
    CAUSES,
    OVERHEAD,
    ANALYSIS,
    LISTING,
    VERDICTS,
    LOOPS,
    UNMEASURED,
    BRANCHY,
    NOPOLLY,
    COST,
    PREDICTION,
    PREDICTOR,
    LONG,
    TILING,
    NESTS,
    GRID,
    MISSES,
    ALARMS,
    FUSION,
    UNIFORMITY,
    SIMULATOR,
    MODELS,
    SCALING,
    FORMULAS,
    SSH,
    SLURM,
    PICKS,
    LABELS,
    OPTIMIZE
  }

  @Parameters(
      paramLabel = "PART",
      description =
          "launcher, start, kernels, causes, overhead, analysis, listing, verdicts, loops, unmeasured, branchy, nopolly, cost, prediction, predictor, long, tiling, nests, grid, misses, alarms, fusion, uniformity, simulator, models, scaling, formulas, ssh, slurm, picks, labels or optimize; all if none is named.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  List<Part> parts = List.of(Part.values());

  @Option(names = "--repeats", description = "How often each start, kernel and cause is measured.")
  int repeats = 5;

  @Option(names = "--with-bolt", description = "Also gives BOLT's overhead, which takes minutes.")
  boolean withBolt;

  @Option(names = "--lines", description = "The length of the listings.")
  int lines = 200_000;

  @Option(
      names = "--gestures",
      description = "How many clicks and scrolls are made in the listings.")
  int gestures = 120;

  @Option(names = "--comparisons", description = "How often O3 is compared with O3.")
  int comparisons = 40;

  @Option(
      names = "--budget",
      paramLabel = "SECONDS",
      description = "The timing budget of each comparison.")
  double budget = TimingPlan.DEFAULT.budget().toMillis() / 1e3;

  @Option(
      names = "--search-budget",
      paramLabel = "TIME",
      description = "The budget of each search.")
  String searchBudget = "60s";

  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "Keeps each search's result there, and goes on from those that it finds.",
      showDefaultValue = CommandLine.Help.Visibility.NEVER)
  Path results = Installation.dataDirectory().resolve("searches");

  @Option(names = "--seeds", description = "How many seeds the search's cost is measured with.")
  int seeds = 3;

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "Measures the search's cost on every Nth program.")
  int every = 1;

  @Option(names = "--sample", description = "The sample that is opened and compared.")
  String sample = Sample.DEMO;

  @Option(
      names = "--direct",
      hidden = true,
      description = "The command that the launcher ends with, word by word.")
  List<String> direct = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this text.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (IntStream.of(repeats, gestures, comparisons, seeds, every).anyMatch(count -> count < 1)
        || lines < 1000
        || !(budget > 0)) {
      System.err.println("The counts and the budget must be positive, and --lines at least 1000.");
      return 2;
    }
    var figures = new ArrayList<Figure>();
    try {
      Path project = Sample.named(sample).workingCopy(Job.silent());
      for (Part part : Part.values()) {
        if (parts.contains(part)) {
          List<Figure> measured = measure(part, project);
          measured.forEach(figure -> System.out.println(figure.line()));
          figures.addAll(measured);
        }
      }
    } catch (HotloopException e) {
      System.err.println(e.getMessage());
      return e.kind().exitCode();
    }
    return figures.stream().allMatch(Figure::met) ? 0 : 1;
  }

  private List<Figure> measure(Part part, Path project) throws IOException {
    var suite = new TuningSuite(results.toAbsolutePath(), searchBudget);
    var tiling = new TilingSuite(results.toAbsolutePath(), searchBudget);
    return switch (part) {
      case MODELS -> ModelBenchmark.accuracy();
      case SCALING -> ModelBenchmark.simulated();
      case FORMULAS -> ModelBenchmark.speed();
      case PICKS -> new PlatformBenchmark(results.toAbsolutePath()).picks();
      case LABELS -> new PlatformBenchmark(results.toAbsolutePath()).againstTimings();
      case SLURM -> ClusterBenchmark.measure();
      case OPTIMIZE -> OptimizeBenchmark.measure(searchBudget);
      case SSH -> TargetBenchmark.measure();
      case ALARMS -> AlarmBenchmark.measure();
      case FUSION -> FusionBenchmark.measure();
      case UNIFORMITY -> UniformityBenchmark.measure();
      case SIMULATOR -> SimulatorBenchmark.measure(repeats);
      case TILING -> new TilingBenchmark(tiling).gain();
      case NESTS -> NestBenchmark.measure();
      case GRID -> new TilingBenchmark(tiling).grid();
      case MISSES -> new MissBenchmark(tiling).measure();
      case LOOPS -> new GainBenchmark(suite).loops();
      case UNMEASURED -> new GainBenchmark(suite).unmeasured();
      case BRANCHY -> new GainBenchmark(suite).branchy();
      case NOPOLLY -> new GainBenchmark(suite).withoutPolly();
      case COST -> new SearchCostBenchmark(suite, every, seeds).measure();
      case PREDICTION -> PredictionBenchmark.measure(repeats);
      case PREDICTOR -> PredictionBenchmark.heldOut();
      case LONG -> LongSearchBenchmark.measure();
      case LAUNCHER -> List.of(StartBenchmark.launcherOverhead(direct, repeats));
      case START -> StartBenchmark.warmStarts(project, repeats);
      case KERNELS -> KernelBenchmark.measure(repeats);
      case CAUSES -> CauseBenchmark.measure(repeats);
      case OVERHEAD -> OverheadBenchmark.measure(withBolt);
      case ANALYSIS -> AnalysisBenchmark.measure(repeats);
      case LISTING -> ListingBenchmark.measure(project, lines, gestures);
      case VERDICTS ->
          VerdictBenchmark.measure(
              project, comparisons, Duration.ofMillis(Math.round(budget * 1e3)));
    };
  }
}
