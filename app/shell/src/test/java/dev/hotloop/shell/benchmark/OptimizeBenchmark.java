package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Optimize on the matrix pipeline, beside each remedy alone, and its files applied by hand. */
final class OptimizeBenchmark {
  private static final int RUNS = 15;

  private OptimizeBenchmark() {}

  /** Optimize gets three times the budget of one search, since it makes three. */
  static List<Figure> measure(String searchBudget) {
    try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
      Map<String, String> builds = new LinkedHashMap<>();
      builds.put("tile", "patch -p1 < tiled.patch && clang");
      builds.put("tune", "out/hotloop-cc");
      builds.put(
          "optimize", "patch -p1 < out/optimized.patch && $(ls out/hotloop-cc || echo clang)");
      builds.put("baseline", "clang");
      var figures = new ArrayList<Figure>();
      builds.forEach((name, compiler) -> {
        Path copy = Sample.named("matrix-pipeline").copyTo(scratch.resolve(name), Job.silent());
        if (!name.equals("baseline")) {
          JsonNode result =
              Json.MAPPER.readTree(
                  Profiled.output(
                      Command.of(
                              StartBenchmark.LAUNCHER,
                              name,
                              ".",
                              "--json",
                              "--budget",
                              TimeLimits.format(
                                  TimeLimits.budget(searchBudget)
                                      .multipliedBy(name.equals("optimize") ? 3 : 1)))
                          .with(
                              name.equals("tile")
                                  ? List.of("--patch", "tiled.patch")
                                  : List.of("--export", "out"))
                          .in(copy)
                          .limitedTo(Duration.ofDays(1)),
                      name + " failed."));
          figures.add(
              Figure.informing(
                  name + ", as it reports, in " + Formats.seconds(result.get("seconds").asDouble()),
                  Formats.times(result.get("speedup").asDouble())));
        }
        Profiled.output(
            Command.of(
                    List.of(
                        "sh",
                        "-c",
                        compiler.replace(
                                "clang", Toolchain.discover().require(Tool.CLANG).toString())
                            + " -O3 -march=native pipeline.c -lm -o program"))
                .in(copy),
            "No build by hand.");
      });
      var seconds = new HashMap<String, List<Double>>();
      var outputs = new HashSet<String>();
      List<String> arguments = ProjectLoader.open(scratch.resolve("baseline")).run().args();
      for (int run = 0; run < RUNS; run++) {
        for (String name : builds.keySet()) {
          ProcessResult result =
              Processes.run(
                  Command.of(scratch.resolve(name + "/program")).with(arguments), Job.silent());
          seconds
              .computeIfAbsent(name, _ -> new ArrayList<>())
              .add(result.elapsed().toNanos() / 1e9);
          outputs.add(result.stdout());
        }
      }
      ToDoubleFunction<String> gain =
          name -> Figure.median(seconds.get("baseline")) / Figure.median(seconds.get(name));
      Stream.of("tile", "tune", "optimize")
          .forEach(name ->
              figures.add(
                  Figure.informing(
                      name + ", built by hand", Formats.times(gain.applyAsDouble(name)))));
      double margin =
          gain.applyAsDouble("optimize")
              / Math.max(gain.applyAsDouble("tile"), gain.applyAsDouble("tune"));
      figures.add(
          new Figure(
              "optimize over the better of the two",
              Formats.times(margin),
              "at least 1",
              margin >= 1));
      figures.add(new Figure("Different outputs", "" + outputs.size(), "1", outputs.size() == 1));
      return figures;
    }
  }
}
