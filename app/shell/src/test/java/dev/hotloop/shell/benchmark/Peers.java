package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.core.measure.Launch;
import dev.hotloop.core.measure.LocalMeasurer;
import dev.hotloop.core.measure.Run;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times a tuned program beside the compilers' own builds of it, in runs that no search has seen.
 */
final class Peers {
  private static final int ROUNDS = 5;

  /** Each with -O3 and -march=native. */
  enum Peer {
    CLANG(),
    POLLY("-mllvm", "-polly"),
    STRIPMINE("-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine"),
    GCC();

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> flags;

    Peer(String... flags) {
      this.flags = List.of(flags);
    }
  }

  /**
   * Median seconds.
   *
   * @param right whether the tuned program's output was clang's in every run
   */
  record Times(double tuned, Map<Peer, Double> peers, boolean right) {
    double over(Peer peer) {
      return peers.get(peer) / tuned;
    }

    double overBest(List<Peer> among) {
      return among.stream().filter(peers::containsKey).mapToDouble(this::over).min().orElseThrow();
    }
  }

  private Peers() {}

  static Times time(Path program, TuningSuite.Search search, List<Peer> peers) {
    return Json.MAPPER.treeToValue(
        TuningSuite.kept(
            search.executable().resolveSibling("times.json"),
            () -> Json.MAPPER.writeValueAsString(race(program, search, peers))),
        Times.class);
  }

  private static Times race(Path program, TuningSuite.Search search, List<Peer> peers) {
    Toolchain toolchain = Toolchain.discover();
    Job job = Job.silent();
    try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
      List<Path> builds = Parallel.map(peers, peer -> build(toolchain, program, peer, scratch));
      List<Path> all = Stream.concat(builds.stream(), Stream.of(search.executable())).toList();
      Path clang = builds.get(peers.indexOf(Peer.CLANG));
      var measurer =
          new LocalMeasurer(
              ProjectLoader.prebuilt(List.of(clang.toString()), scratch.directory()), toolchain);
      var seconds = new HashMap<Path, List<Double>>();
      boolean right = true;
      try (Run expected = measurer.run(launch(clang), job).requireCompleted()) {
        for (int round = 0; round < ROUNDS; round++) {
          for (Path executable : round % 2 == 0 ? all : all.reversed()) {
            try (Run run = measurer.run(launch(executable), job)) {
              seconds.computeIfAbsent(executable, _ -> new ArrayList<>()).add(run.seconds());
              right &=
                  !executable.equals(search.executable())
                      || measurer.difference(expected, run, job).isEmpty();
            }
          }
        }
      }
      var medians = new EnumMap<Peer, Double>(Peer.class);
      peers.forEach(
          peer -> medians.put(peer, Figure.median(seconds.get(builds.get(peers.indexOf(peer))))));
      // A search that keeps the baseline has gained exactly nothing, whatever the noise says.
      return new Times(
          search.keptTheBaseline()
              ? medians.get(Peer.CLANG)
              : Figure.median(seconds.get(search.executable())),
          medians,
          right);
    }
  }

  /** The median of one program's time over another's, in interleaved runs. */
  static double ratio(Path first, Path second) {
    var measurer =
        new LocalMeasurer(
            ProjectLoader.prebuilt(List.of(first.toString()), first.getParent()),
            Toolchain.discover());
    var ratios = new ArrayList<Double>();
    for (int round = 0; round < 5 * ROUNDS; round++) {
      try (Run one = measurer.run(launch(first), Job.silent());
          Run other = measurer.run(launch(second), Job.silent())) {
        ratios.add(one.seconds() / other.seconds());
      }
    }
    return Figure.median(ratios);
  }

  private static Launch launch(Path executable) {
    return new Launch(executable, List.of(), Map.of(), 1);
  }

  private static Path build(Toolchain toolchain, Path program, Peer peer, Scratch scratch) {
    boolean cxx = program.toString().endsWith(".cpp");
    Path executable = scratch.resolve(peer.name());
    Command compiler =
        peer == Peer.GCC
            ? Command.of(List.of(cxx ? "g++" : "gcc"))
            : toolchain.command(cxx ? Tool.CLANGXX : Tool.CLANG);
    Profiled.output(
        compiler
            .with("-O3", "-march=native")
            .with(peer.flags)
            .with(program.toString(), "-lm", "-o", executable.toString()),
        peer + " could not build " + program + ".");
    return executable;
  }
}
