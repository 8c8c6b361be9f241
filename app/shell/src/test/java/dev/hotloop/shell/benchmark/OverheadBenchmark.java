package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the sampled and the counted run cost together, in plain runs of the same program. */
final class OverheadBenchmark {
  /** Those that run on one thread of the CPU. */
  private static final List<String> SAMPLES =
      List.of(
          "matrix-pipeline", "png-codec", "pointer-chase", "unpredictable-branch", "word-index");

  private static final double MEAN_LIMIT = 2.7;
  private static final double WORST_LIMIT = 6;
  private static final int PLAIN_RUNS = 3;

  /** All times are seconds of wall time. */
  private record Program(
      Path folder, Workload workload, Build build, double plain, double sampled, double counted) {
    double factor() {
      return (sampled + counted) / plain;
    }
  }

  private OverheadBenchmark() {}

  static List<Figure> measure(boolean withBolt) {
    try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
      List<Program> programs =
          copies(scratch.directory()).stream().map(OverheadBenchmark::profile).toList();
      // Valgrind uses one core whatever the program does, so these slow runs can share the machine.
      List<Double> simulated = Parallel.map(programs, OverheadBenchmark::callgrindFactor);
      var figures = new ArrayList<Figure>();
      for (int i = 0; i < programs.size(); i++) {
        figures.add(describe(programs.get(i), simulated.get(i)));
      }
      List<Double> factors = programs.stream().map(Program::factor).toList();
      figures.add(
          limited(
              "Both runs, geometric mean of " + factors.size() + " programs",
              mean(factors),
              MEAN_LIMIT));
      figures.add(limited("Both runs, worst program", Collections.max(factors), WORST_LIMIT));
      figures.add(
          summary(
              "The counted run alone",
              programs.stream().map(program -> program.counted() / program.plain()).toList()));
      figures.add(summary("callgrind's run alone", simulated));
      if (withBolt) {
        figures.add(
            summary(
                "BOLT's runs alone",
                programs.stream()
                    .map(program ->
                        timings(program.folder(), "bolt").required("countedRun").asDouble()
                            / program.plain())
                    .toList()));
      }
      return figures;
    }
  }

  private static List<Path> copies(Path parent) {
    var copies = new ArrayList<Path>();
    SAMPLES.forEach(id -> copies.add(Sample.named(id).copyTo(parent.resolve(id), Job.silent())));
    for (Path program : FileTrees.list(Installation.home().resolve("benchmarks/overhead"))) {
      copies.add(parent.resolve(program.getFileName()));
      FileTrees.copy(program, copies.getLast(), entry -> !entry.endsWith(".hotloop"));
    }
    return copies;
  }

  private static Program profile(Path folder) {
    JsonNode timings = timings(folder, "inline");
    Project project = ProjectLoader.open(folder);
    try (Workspace workspace = Workspaces.open(project, new Services(List.of()))) {
      Build build = workspace.builder().build(Variant.BASELINE, Job.silent());
      var plain = new ArrayList<Double>();
      for (int i = 0; i < PLAIN_RUNS; i++) {
        try (Run run =
            workspace.measurer().run(Launch.of(build), Job.silent()).requireCompleted()) {
          plain.add(run.seconds());
        }
      }
      return new Program(
          folder,
          project.run(),
          build,
          Figure.median(plain),
          timings.required("sampledRun").asDouble(),
          timings.required("countedRun").asDouble());
    }
  }

  /** A profile without counts would be cheap, and must not pass. */
  private static JsonNode timings(Path folder, String counter) {
    Command command =
        Command.of(
            StartBenchmark.LAUNCHER, "profile", folder.toString(), "--counter", counter, "--json");
    JsonNode profile =
        Json.MAPPER.readTree(
            Processes.run(command, Job.silent())
                .orFail(
                    HotloopException.Kind.PROGRAM_FAILED,
                    folder.getFileName() + " could not be profiled.",
                    "")
                .stdout());
    if (profile
        .required("functions")
        .valueStream()
        .noneMatch(function -> function.path("instructions").isNumber())) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          folder.getFileName() + " was not counted.",
          profile.path("notes").toString(),
          "");
    }
    return profile.required("timings");
  }

  private static double callgrindFactor(Program program) {
    Toolchain toolchain = Toolchain.discover();
    Path copies = program.folder().resolve("simulated");
    FileTrees.copy(program.build().executable().getParent(), copies, _ -> true);
    for (Path module : FileTrees.list(copies)) {
      // Valgrind gives up on some of clang's debug information.
      Processes.run(
          toolchain.command(Tool.OBJCOPY, "--strip-debug", module.toString()), Job.silent());
    }
    ProcessResult result =
        Processes.run(
            toolchain
                .command(
                    Tool.VALGRIND, "--tool=callgrind", "--dump-instr=yes", "--collect-jumps=yes")
                .with("--callgrind-out-file=" + copies.resolve("callgrind.out"))
                .with(copies.resolve(program.build().executable().getFileName()).toString())
                .with(program.workload().args())
                .in(program.workload().directory()),
            Job.silent());
    // It cannot run AVX-512, which -march=native may bring.
    return result.succeeded() ? result.elapsed().toNanos() / 1e9 / program.plain() : Double.NaN;
  }

  private static Figure describe(Program program, double simulated) {
    return Figure.informing(
        "%s (%s): %s + %s"
            .formatted(
                program.folder().getFileName(), Formats.seconds(program.plain()),
                times(program.sampled() / program.plain()),
                    times(program.counted() / program.plain())),
        times(program.factor()) + "; callgrind " + times(simulated));
  }

  private static Figure limited(String name, double factor, double limit) {
    return new Figure(name, times(factor), "at most " + times(limit), factor <= limit);
  }

  private static Figure summary(String name, List<Double> factors) {
    List<Double> known = factors.stream().filter(factor -> !factor.isNaN()).toList();
    return Figure.informing(
        name + ", mean and worst of " + known.size(),
        known.isEmpty() ? "unknown" : times(mean(known)) + ", " + times(Collections.max(known)));
  }

  private static double mean(List<Double> factors) {
    return Math.exp(factors.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  private static String times(double factor) {
    return Double.isNaN(factor) ? "failed" : Formats.ratio(factor) + "x";
  }
}
