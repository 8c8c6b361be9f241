package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The memory and the disk that a search of very many candidates takes. */
final class LongSearchBenchmark {
  private static final int CANDIDATES = 2000;
  private static final long MOST_KILOBYTES = 1 << 20;

  /** The cap on candidates' builds, and room for one round, the cache and the store. */
  private static final long MOST_DISK_BYTES = 300L << 20;

  /** A held-out program that runs for milliseconds, so that the search ends in minutes. */
  private static final String PROGRAM = "strings/anagram-windows.c";

  private LongSearchBenchmark() {}

  static List<Figure> measure() throws IOException {
    Path corpus = Installation.home().resolve("training/corpus");
    try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
      Files.createDirectory(scratch.resolve("strings"));
      for (String file : List.of(PROGRAM, "support.c", "support.h")) {
        Files.copy(corpus.resolve(file), scratch.resolve(file));
      }
      Files.writeString(
          scratch.resolve("hotloop.toml"),
          "[build]\nsources = ['" + PROGRAM + "', 'support.c']\nlink = ['-lm']\n");
      Command tune =
          Command.of(
                  StartBenchmark.LAUNCHER,
                  "tune",
                  scratch.directory().toString(),
                  "--json",
                  "--budget",
                  "20m",
                  "--candidates",
                  "" + CANDIDATES)
              .limitedTo(Duration.ofHours(1));
      try (var memory = PeakWatcher.ofMemory();
          var disk = new PeakWatcher(() -> bytes(scratch.resolve(".hotloop").toFile()))) {
        JsonNode report =
            Json.MAPPER.readTree(Profiled.output(tune, PROGRAM + " could not be tuned."));
        int made = report.get("candidates").asInt();
        return List.of(
            new Figure(
                "Candidates of a long search",
                made + " in " + Formats.seconds(report.get("seconds").asDouble()),
                "" + CANDIDATES,
                made >= CANDIDATES),
            new Figure(
                "  peak resident memory, with the tools",
                (memory.peak() >> 10) + " MB",
                "under 1 GB",
                memory.peak() < MOST_KILOBYTES),
            new Figure(
                "  peak size of .hotloop",
                (disk.peak() >> 20) + " MB",
                "under 300 MB",
                disk.peak() < MOST_DISK_BYTES));
      }
    }
  }

  /** {@link File} takes what vanishes meanwhile as empty. */
  private static long bytes(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.length()
        : Arrays.stream(inside).mapToLong(LongSearchBenchmark::bytes).sum();
  }
}
