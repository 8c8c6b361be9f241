package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.machine.Machine;
import dev.hotloop.core.machine.Machines;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * The model's misses in the two nearest caches, beside those of cachegrind with the same caches.
 */
record MissBenchmark(TilingSuite suite) {
  /** The kernels whose loops are boxes. */
  private static final List<String> REGULAR =
      List.of(
          "matrix-product",
          "matrix-chain",
          "relaxation-2d",
          "shallow-water",
          "diffusion-3d",
          "image-pipeline",
          "normal-equations",
          "rank-one-chain",
          "two-sided-product");

  private static final double TARGET = 0.25;

  List<Figure> measure() {
    // Searches need the machine to themselves; simulations do not.
    var _ = REGULAR.stream().map(name -> suite.search(TilingSuite.kernel(name))).toList();
    List<Machine.Cache> caches =
        Machines.local(Toolchain.discover(), Installation.dataDirectory(), Job.silent()).caches();
    Map<String, List<Double>> errors =
        Parallel.map(REGULAR, name -> errors(name, caches)).stream()
            .flatMap(List::stream)
            .collect(
                Collectors.groupingBy(
                    Miss::side,
                    Collectors.mapping(miss -> Math.abs(miss.error()), Collectors.toList())));
    var figures = new ArrayList<Figure>();
    new TreeMap<>(errors)
        .descendingMap()
        .forEach((side, all) -> {
          long close = all.stream().filter(error -> error <= TARGET).count();
          figures.add(
              new Figure(
                  "Misses within 25% of cachegrind's, " + side + " tiling",
                  close + " of " + all.size(),
                  "all",
                  close == all.size()));
          figures.add(Figure.informing("  the median error", Formats.percent(Figure.median(all))));
        });
    return figures;
  }

  private record Miss(String side, double error) {}

  private List<Miss> errors(String name, List<Machine.Cache> caches) {
    Path kernel = TilingSuite.kernel(name);
    TuningSuite.Search search = suite.search(kernel);
    JsonNode nest =
        search
            .report()
            .get("nests")
            .valueStream()
            .filter(row ->
                row.get("before").isObject() && !row.get("function").asString().equals("main"))
            .findFirst()
            .orElseThrow();
    Path folder = search.executable().getParent();
    var errors = new ArrayList<Miss>();
    for (String side :
        nest.get("after").isObject() ? List.of("before", "after") : List.of("before")) {
      Path source = side.equals("before") ? kernel : folder.resolve(kernel.getFileName());
      JsonNode simulated =
          TuningSuite.kept(
              folder.resolve(side + "-misses.json"),
              () ->
                  Arrays.toString(
                      simulate(source, nest.get("function").asString(), folder, caches)));
      for (int level = 0; level < 2; level++) {
        double predicted =
            nest.get(side).get("misses").get(level).asDouble() * nest.get("calls").asDouble();
        double counted = simulated.get(level).asDouble();
        errors.add(new Miss(side, predicted / counted - 1));
        System.out.printf(
            Locale.ROOT,
            "  %-20s %-6s L%d: predicted %.3g, simulated %.3g, %+.0f%%%n",
            name,
            side,
            level + 1,
            predicted,
            counted,
            100 * errors.getLast().error());
      }
    }
    return errors;
  }

  /** Read and write misses of one function. */
  private static long[] simulate(
      Path source, String function, Path folder, List<Machine.Cache> caches) {
    TilingSuite.run(
        folder,
        TilingSuite.clang()
            .with("-mno-avx512f", "-fno-inline", source.toString(), "-lm", "-o", "simulated"));
    TilingSuite.run(
        folder,
        Command.of(
            List.of(
                "valgrind",
                "--tool=cachegrind",
                "--cache-sim=yes",
                "--D1=" + geometry(caches.get(0)),
                "--LL=" + geometry(caches.get(1)),
                "--cachegrind-out-file=counts",
                "./simulated")));
    var misses = new long[2];
    List<String> events = List.of();
    boolean inside = false;
    for (String line : SourceText.lines(folder.resolve("counts"))) {
      List<String> fields = List.of(line.strip().split(" +", -1));
      if (line.startsWith("events:")) {
        events = fields;
      } else if (line.startsWith("fn=")) {
        inside = line.equals("fn=" + function);
      } else if (inside && line.matches("\\d.*")) {
        misses[0] +=
            Long.parseLong(fields.get(events.indexOf("D1mr")))
                + Long.parseLong(fields.get(events.indexOf("D1mw")));
        misses[1] +=
            Long.parseLong(fields.get(events.indexOf("DLmr")))
                + Long.parseLong(fields.get(events.indexOf("DLmw")));
      }
    }
    return misses;
  }

  private static String geometry(Machine.Cache cache) {
    return cache.bytes() + "," + cache.ways() + "," + cache.lineBytes();
  }
}
