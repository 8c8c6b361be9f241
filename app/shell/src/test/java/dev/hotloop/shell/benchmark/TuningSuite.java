package dev.hotloop.shell.benchmark;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Scratch;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * Tunes the fixed programs of {@code benchmarks/tuning} through the command line. Each search's
 * report and executable are kept in a folder, so an interrupted benchmark goes on where it was.
 */
record TuningSuite(Path results, String budget) {
  record Search(JsonNode report, Path executable) {
    boolean keptTheBaseline() {
      return report.has("passes")
          ? report.get("passes").asString().equals("baseline")
          : report.get("patch").asString().isEmpty();
    }
  }

  static List<Path> programs(String set) {
    return FileTrees.list(Installation.home().resolve("benchmarks/tuning").resolve(set)).stream()
        .filter(file -> file.toString().matches(".*\\.c(pp)?"))
        .sorted()
        .toList();
  }

  static String name(Path program) {
    return program.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }

  /** In a new folder each time, so that no search learns from another. */
  Search search(Path program, String... options) {
    Path folder = results.resolve(name(program)).resolve(budget + String.join("", options));
    Path executable = folder.resolve("tuned");
    JsonNode report =
        kept(
            folder.resolve("report.json"),
            () -> {
              try (Scratch scratch = Scratch.in(Installation.dataDirectory())) {
                Path copy = Files.copy(program, scratch.resolve(program.getFileName().toString()));
                return Profiled.output(
                    Command.of(
                            StartBenchmark.LAUNCHER,
                            "tune",
                            copy.toString(),
                            "--json",
                            "--budget",
                            budget,
                            "--output",
                            executable.toString())
                        .with(options)
                        .limitedTo(Duration.ofHours(2)),
                    name(program) + " could not be tuned.");
              } catch (IOException e) {
                throw HotloopException.io("copy " + program, e);
              }
            });
    return new Search(report, executable);
  }

  /** The JSON in a file, which is made if it is missing. */
  static JsonNode kept(Path file, Supplier<String> make) {
    try {
      if (!Files.exists(file)) {
        Files.createDirectories(file.getParent());
        Files.writeString(file, make.get());
      }
      return Json.MAPPER.readTree(Files.readString(file));
    } catch (IOException e) {
      throw HotloopException.io("keep " + file, e);
    }
  }
}
