package dev.hotloop.shell.benchmark;

import dev.hotloop.core.process.Command;
import dev.hotloop.core.text.Formats;
import dev.hotloop.shell.benchmark.Peers.Peer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import tools.jackson.databind.JsonNode;

/**
 * What tiling gains beside the compilers and OpenBLAS, and how its search stands against a grid.
 */
record TilingBenchmark(TilingSuite suite) {
  private static final List<Peer> PEERS = List.of(Peer.CLANG, Peer.STRIPMINE, Peer.GCC);
  private static final List<String> GRIDDED = List.of("matrix-product", "relaxation-2d");

  List<Figure> gain() {
    var times = new ArrayList<Peers.Times>();
    for (Path kernel : TilingSuite.kernels()) {
      times.add(GainBenchmark.row(kernel, suite.search(kernel), PEERS));
    }
    TilingSuite.kernels().forEach(this::printFusion);
    return List.of(
        GainBenchmark.mean(
            "Tiled, over -polly with strip-mining", times, each -> each.over(Peer.STRIPMINE), 1.25),
        GainBenchmark.mean(
            "  over the best of clang, Polly and GCC", times, each -> each.overBest(PEERS), 1.2),
        GainBenchmark.mean("  over clang -O3", times, each -> each.over(Peer.CLANG), 1),
        GainBenchmark.worst(times, 0.97),
        GainBenchmark.wrong(times),
        againstBlas());
  }

  /**
   * What the nest gained from fusion alone, and from its best fused plan, in the search's own runs.
   */
  private void printFusion(Path kernel) {
    List<JsonNode> fused =
        suite
            .search(kernel)
            .report()
            .get("trials")
            .valueStream()
            .filter(trial ->
                trial.get("speedup").isNumber()
                    && trial.get("plan").asString().matches("fused.*|.*skewed.*"))
            .toList();
    OptionalDouble tiled =
        fused.stream()
            .filter(trial -> trial.get("plan").asString().contains("tiles"))
            .mapToDouble(trial -> trial.get("speedup").asDouble())
            .max();
    fused.stream()
        .filter(trial ->
            tiled.isPresent()
                && trial.get("plan").asString().matches("(?!.*(tiles|registers)).*one body.*"))
        .findFirst()
        .ifPresent(alone ->
            System.out.printf(
                Locale.ROOT,
                "  %-20s fused alone %.2fx, fused and tiled %.2fx%n",
                TuningSuite.name(kernel),
                alone.get("speedup").asDouble(),
                tiled.orElseThrow()));
  }

  private Figure againstBlas() {
    Path folder = suite.search(TilingSuite.kernel("matrix-product")).executable().getParent();
    TilingSuite.run(
        folder,
        TilingSuite.clang().with("-Dmain=unused", "-c", "matrix-product.c", "-o", "product.o"));
    TilingSuite.run(
        folder,
        TilingSuite.clang()
            .with(
                TilingSuite.FOLDER.resolve("peers/blas.c").toString(),
                "product.o",
                "-lopenblas",
                "-o",
                "blas"));
    double part =
        Figure.median(
            TilingSuite.output(
                    folder,
                    Command.of(folder.resolve("blas")).setting(Map.of("OPENBLAS_NUM_THREADS", "1")))
                .lines()
                .map(line -> line.split(" ", -1))
                .map(seconds -> Double.parseDouble(seconds[1]) / Double.parseDouble(seconds[0]))
                .toList());
    return new Figure(
        "The matrix product's speed, of OpenBLAS on one thread",
        Formats.percent(part),
        "at least 70%",
        part >= 0.7);
  }

  List<Figure> grid() {
    var figures = new ArrayList<Figure>();
    for (String name : GRIDDED) {
      Path kernel = TilingSuite.kernel(name);
      TuningSuite.Search guided = suite.search(kernel);
      TuningSuite.Search grid = new TilingSuite(suite.results(), "1h").search(kernel, "--grid");
      double behind = Peers.ratio(guided.executable(), grid.executable()) - 1;
      int timed = guided.report().get("measurements").asInt();
      int all = grid.report().get("measurements").asInt();
      figures.add(
          new Figure(
              name + ": time over the grid's winner",
              String.format(Locale.ROOT, "%+.1f%%", 100 * behind),
              "at most 5%",
              behind <= 0.05));
      figures.add(
          new Figure("  plans timed", timed + " of " + all, "at most a tenth", 10 * timed <= all));
    }
    return figures;
  }
}
