package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.io.SourceText;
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
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The memory and the disk that a search of very many candidates takes. */
final class LongSearchBenchmark {
  private static final int CANDIDATES = 2000;
  private static final long MOST_MEGABYTES = 1 << 10;
  private static final Pattern BEFORE_COLLECTION = Pattern.compile("(\\d+)M->");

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
              .setting(Map.of("_JAVA_OPTIONS", "-Xlog:gc:file=" + scratch.resolve("gc-%p.log")))
              .limitedTo(Duration.ofHours(1));
      try (var memory = PeakWatcher.ofMemory();
          var disk = new PeakWatcher(() -> bytes(scratch.resolve(".hotloop").toFile()))) {
        JsonNode report =
            Json.MAPPER.readTree(Profiled.output(tune, PROGRAM + " could not be tuned."));
        int made = report.get("candidates").asInt();
        long heap = peakHeap(scratch.directory());
        return List.of(
            new Figure(
                "Candidates of a long search",
                made + " in " + Formats.seconds(report.get("seconds").asDouble()),
                "" + CANDIDATES,
                made >= CANDIDATES),
            new Figure("  peak heap", heap + " MB", "under 1 GB", heap < MOST_MEGABYTES),
            new Figure(
                "  peak resident memory, with the tools", (memory.peak() >> 10) + " MB", "", true),
            new Figure(
                "  peak size of .hotloop",
                (disk.peak() >> 20) + " MB",
                "under 300 MB",
                disk.peak() < MOST_DISK_BYTES));
      }
    }
  }

  /** The most that any collection found in use, garbage included. */
  private static long peakHeap(Path logs) {
    return FileTrees.list(logs).stream()
        .filter(file -> file.toString().endsWith(".log"))
        .flatMap(file -> SourceText.lines(file).stream())
        .flatMap(line -> BEFORE_COLLECTION.matcher(line).results())
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .max()
        .orElseThrow();
  }

  /** {@link File} takes what vanishes meanwhile as empty. */
  private static long bytes(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.length()
        : Arrays.stream(inside).mapToLong(LongSearchBenchmark::bytes).sum();
  }
}
