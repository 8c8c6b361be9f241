package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.Json;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a profile costs apart from the build and the program's runs, as the profile reports it. */
final class AnalysisBenchmark {
  private static final String SAMPLE = "png-codec";
  private static final double SAMPLE_SECONDS = 3;
  private static final List<Double> MEGABYTES = List.of(2.5, 5.0, 10.0);
  private static final double LARGE_SECONDS = 20;
  private static final long LARGE_KILOBYTES = 2 << 20;

  /** For noise in the ratio of two times. */
  private static final double GROWTH_MARGIN = 1.1;

  private record Reading(double seconds, long peakKilobytes) {}

  private AnalysisBenchmark() {}

  static List<Figure> measure(int repeats) {
    var figures = new ArrayList<>(sample(repeats));
    try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
      var generator = new LargeProgram(scratch.directory(), Toolchain.discover());
      var plain = new ArrayList<Path>();
      var relocatable = new ArrayList<Path>();
      for (double size : MEGABYTES) {
        plain.add(generator.withCode(size, "plain-" + size, List.of()));
        relocatable.add(
            generator.withCode(size, "relocatable-" + size, List.of("-Wl,--emit-relocs")));
      }
      figures.addAll(large("callgrind", plain));
      figures.addAll(large("bolt", relocatable));
    }
    return figures;
  }

  /** The first profile of a build also compiles its IR, which is kept. */
  private static List<Figure> sample(int repeats) {
    Path project = Sample.named(SAMPLE).workingCopy(Job.silent());
    FileTrees.delete(project.resolve(".hotloop"));
    double first = profile(project, project.toString()).seconds();
    List<Double> later =
        Stream.generate(() -> profile(project, project.toString()).seconds())
            .limit(repeats)
            .toList();
    return List.of(
        Figure.seconds("Analysis of " + SAMPLE, Figure.median(later), SAMPLE_SECONDS),
        Figure.informing("  with the compiling of its IR", Formats.seconds(first)));
  }

  private static List<Figure> large(String counter, List<Path> programs) {
    List<Reading> readings =
        programs.stream()
            .map(program ->
                profile(program.getParent(), "--counter", counter, "--", program.toString()))
            .toList();
    var figures = new ArrayList<Figure>();
    for (int i = 0; i < readings.size(); i++) {
      String subject = MEGABYTES.get(i) + " MB of code, " + counter;
      long peak = readings.get(i).peakKilobytes();
      figures.add(
          Figure.seconds("Analysis of " + subject, readings.get(i).seconds(), LARGE_SECONDS));
      figures.add(
          new Figure(
              "  peak resident memory",
              (peak >> 10) + " MB",
              "under 2 GB",
              peak < LARGE_KILOBYTES));
    }
    double growth = readings.getLast().seconds() / readings.getFirst().seconds();
    double linear = MEGABYTES.getLast() / MEGABYTES.getFirst();
    figures.add(
        new Figure(
            "Growth of the time for " + Math.round(linear) + "x the code, " + counter,
            Formats.ratio(growth) + "x",
            "at most linear",
            growth <= GROWTH_MARGIN * linear));
    return figures;
  }

  private static Reading profile(Path folder, String... arguments) {
    Command command =
        Command.of(StartBenchmark.LAUNCHER, "profile", "--json").with(arguments).in(folder);
    var memory = PeakWatcher.ofMemory();
    JsonNode profile;
    try (memory) {
      profile =
          Json.MAPPER.readTree(
              Processes.run(command, Job.silent())
                  .orFail(
                      HotloopException.Kind.PROGRAM_FAILED,
                      "The program could not be profiled.",
                      "")
                  .stdout());
    }
    if (!profile.required("loops").required(0).hasNonNull("iterations")) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "The profile has no counts.",
          profile.path("notes").toString(),
          "");
    }
    return new Reading(profile.required("timings").required("analysis").asDouble(), memory.peak());
  }
}
