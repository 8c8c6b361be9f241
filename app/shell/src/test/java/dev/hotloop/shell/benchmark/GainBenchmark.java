package dev.hotloop.shell.benchmark;

import dev.hotloop.shell.benchmark.Peers.Peer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** What tuning gains on the fixed programs, each beside clang, Polly and GCC. */
record GainBenchmark(TuningSuite suite) {
  private static final List<Peer> ALL = List.of(Peer.values());

  List<Figure> loops() {
    List<Peers.Times> times = table("loops", ALL);
    return List.of(
        mean("Loop-heavy, over clang -O3", times, each -> each.over(Peer.CLANG), 2.41),
        mean("  over -O3 with -polly", times, each -> each.over(Peer.POLLY), 1.10),
        mean("  over -polly with strip-mining", times, each -> each.over(Peer.STRIPMINE), 1.10),
        Figure.informing(
            "  over the best of clang, Polly and GCC",
            times(mean(times, each -> each.overBest(ALL)))),
        worst(times, 1),
        wrong(times));
  }

  List<Figure> withoutPolly() {
    List<Peers.Times> times = table("loops", List.of(Peer.CLANG), "--no-polly");
    return List.of(
        mean(
            "Loop-heavy with --no-polly, over clang -O3",
            times,
            each -> each.over(Peer.CLANG),
            1.15),
        worst(times, 0),
        wrong(times));
  }

  List<Figure> branchy() {
    List<Peers.Times> times = table("branchy", ALL);
    return List.of(
        mean("Branchy, over clang -O3", times, each -> each.over(Peer.CLANG), 1.05),
        Figure.informing(
            "  over the best of clang, Polly and GCC",
            times(mean(times, each -> each.overBest(ALL)))),
        worst(times, 0),
        wrong(times));
  }

  List<Figure> unmeasured() {
    List<Peers.Times> times = table("loops", List.of(Peer.CLANG), "--no-measure");
    return List.of(
        mean(
            "Loop-heavy with --no-measure, over clang -O3",
            times,
            each -> each.over(Peer.CLANG),
            1.5),
        worst(times, 0),
        wrong(times));
  }

  private List<Peers.Times> table(String set, List<Peer> peers, String... options) {
    var all = new ArrayList<Peers.Times>();
    for (Path program : TuningSuite.programs(set)) {
      all.add(row(program, suite.search(program, options), peers));
    }
    return all;
  }

  /** Times one program beside its peers, and prints its line. */
  static Peers.Times row(Path program, TuningSuite.Search search, List<Peer> peers) {
    Peers.Times times = Peers.time(program, search, peers);
    System.out.printf(
        Locale.ROOT,
        "  %-20s %-13s said %6s in %3.0f s, %3d of %3d measured; %s%s%n",
        TuningSuite.name(program),
        search.report().get("verdict").asString(),
        times(search.report().get("speedup").asDouble()),
        search.report().get("seconds").asDouble(),
        search.report().get("measurements").asInt(),
        search.report().get("trials").size(),
        peers.stream()
            .map(peer -> peer.name().toLowerCase(Locale.ROOT) + " " + times(times.over(peer)))
            .collect(Collectors.joining(", ")),
        peers.size() > 1 ? ", best " + times(times.overBest(peers)) : "");
    return times;
  }

  static Figure mean(
      String name, List<Peers.Times> times, ToDoubleFunction<Peers.Times> ratio, double target) {
    double mean = mean(times, ratio);
    return new Figure(name, times(mean), "at least " + times(target), mean >= target);
  }

  private static double mean(List<Peers.Times> times, ToDoubleFunction<Peers.Times> ratio) {
    return Math.exp(times.stream().mapToDouble(ratio).map(Math::log).average().orElseThrow());
  }

  static Figure worst(List<Peers.Times> times, double target) {
    double worst = times.stream().mapToDouble(each -> each.over(Peer.CLANG)).min().orElseThrow();
    return new Figure(
        "  the worst program, over clang -O3",
        times(worst),
        target > 0 ? "at least " + times(target) : "",
        worst >= target);
  }

  static Figure wrong(List<Peers.Times> times) {
    long wrong = times.stream().filter(each -> !each.right()).count();
    return new Figure(
        "  programs with other output than clang's", Long.toString(wrong), "none", wrong == 0);
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }
}
