package dev.hotloop.shell.benchmark;

import dev.hotloop.core.text.Formats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How soon the guided search reaches what random and genetic searches of the same space find. */
record SearchCostBenchmark(TuningSuite suite, int every, int seeds) {
  private static final double PART_OF_GAIN = 0.95;
  private static final double TARGET = 0.16;

  List<Figure> measure() {
    List<Path> programs = TuningSuite.programs("loops");
    var shares = new TreeMap<String, List<Double>>();
    var strict = new TreeMap<String, List<Double>>();
    for (int seed = 1; seed <= seeds; seed++) {
      for (int at = 0; at < programs.size(); at += every) {
        Path program = programs.get(at);
        JsonNode guided = search(program, seed);
        for (String strategy : List.of("random", "genetic")) {
          JsonNode blind = search(program, seed, "--strategy", strategy);
          double found = blind.get("speedup").asDouble();
          double goal = 1 + PART_OF_GAIN * (found - 1);
          double whole =
              blind
                  .get("trials")
                  .valueStream()
                  .mapToDouble(trial -> trial.get("seconds").asDouble())
                  .max()
                  .orElseThrow();
          double reached = secondsUntil(guided, goal);
          System.out.printf(
              Locale.ROOT,
              "  %-20s seed %d: %-7s found %.2fx in %.0f s; the model had %.2fx after %.1f s, and ended at %.2fx%n",
              TuningSuite.name(program),
              seed,
              strategy,
              found,
              whole,
              goal,
              reached,
              guided.get("speedup").asDouble());
          // Where there is no gain, there is nothing to reach.
          if (found > 1) {
            shares.computeIfAbsent(strategy, _ -> new ArrayList<>()).add(reached / whole);
            strict
                .computeIfAbsent(strategy, _ -> new ArrayList<>())
                .add(reached / Math.min(whole, secondsUntil(blind, goal)));
          }
        }
      }
    }
    var figures = new ArrayList<Figure>();
    shares.forEach((strategy, parts) -> {
      double median = Figure.median(parts);
      figures.add(
          new Figure(
              "Time to 95% of the " + strategy + " search's gain, of its time",
              percent(median),
              "at most 16%",
              median <= TARGET));
      figures.add(
          Figure.informing(
              "  of the time that it took to get there itself",
              percent(Figure.median(strict.get(strategy)))));
    });
    return figures;
  }

  /** The first seed is the default, so the search of the gain's benchmark serves here too. */
  private JsonNode search(Path program, int seed, String... options) {
    Stream<String> seeded = seed == 1 ? Stream.of() : Stream.of("--seed", Integer.toString(seed));
    return suite
        .search(program, Stream.concat(seeded, Stream.of(options)).toArray(String[]::new))
        .report();
  }

  /** A trial counts for no more than the search's confirmed result, lest a lucky run count. */
  private static double secondsUntil(JsonNode report, double goal) {
    return report.get("speedup").asDouble() < goal
        ? Double.POSITIVE_INFINITY
        : report
            .get("trials")
            .valueStream()
            .filter(
                trial -> trial.get("speedup").isNumber() && trial.get("speedup").asDouble() >= goal)
            .mapToDouble(trial -> trial.get("seconds").asDouble())
            .min()
            .orElse(report.get("seconds").asDouble());
  }

  private static String percent(double part) {
    return Double.isFinite(part) ? Formats.percent(part) : "never";
  }
}
