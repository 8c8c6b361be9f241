package dev.hotloop.shell.benchmark;

import dev.hotloop.core.Installation;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Tiles the fixed kernels of {@code benchmarks/tiling} through the command line, and builds each
 * patched source as a user would. All is kept in a folder, so an interrupted benchmark goes on.
 */
record TilingSuite(Path results, String budget) {
  static final Path FOLDER = Installation.home().resolve("benchmarks/tiling");

  static List<Path> kernels() {
    return FileTrees.list(FOLDER).stream()
        .filter(file -> file.toString().endsWith(".c"))
        .sorted()
        .toList();
  }

  static Path kernel(String name) {
    return FOLDER.resolve(name + ".c");
  }

  /** The patched source lies beside the executable. */
  TuningSuite.Search search(Path kernel, String... options) {
    Path folder =
        results
            .resolve("tiling")
            .resolve(TuningSuite.name(kernel))
            .resolve(budget + String.join("", options));
    String source = kernel.getFileName().toString();
    JsonNode report =
        TuningSuite.kept(
            folder.resolve("report.json"),
            () -> {
              FileTrees.delete(folder);
              FileTrees.copy(
                  FOLDER, folder, file -> file.equals(kernel) || file.endsWith("support.h"));
              String json =
                  output(
                      folder,
                      Command.of(
                              StartBenchmark.LAUNCHER,
                              "tile",
                              source,
                              "--json",
                              "--budget",
                              budget,
                              "--patch",
                              "tiled.patch")
                          .with(options));
              run(folder, Command.of(List.of("patch", "-p1", "-i", "tiled.patch")));
              run(folder, clang().with(source, "-lm", "-o", "tiled"));
              FileTrees.delete(folder.resolve(".hotloop"));
              return json;
            });
    return new TuningSuite.Search(report, folder.resolve("tiled"));
  }

  static Command clang() {
    return Toolchain.discover().command(Tool.CLANG, "-O3", "-march=native");
  }

  static void run(Path folder, Command command) {
    var _ = output(folder, command);
  }

  static String output(Path folder, Command command) {
    return Profiled.output(
        command.in(folder).limitedTo(Duration.ofHours(2)), "A step failed in " + folder + ".");
  }
}
