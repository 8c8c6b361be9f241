package dev.hotloop.core.testing;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.OutputCheck;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Small projects for tests, built with the real toolchain. */
public final class TestProjects {
  public static final Toolchain TOOLCHAIN = Toolchain.discover();

  private TestProjects() {}

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes one source file into a folder and returns the project that builds it. */
  public static Project single(Path folder, String fileName, String source, String... flags) {
    return of(folder, List.of(write(folder.resolve(fileName), source)), flags);
  }

  public static Project of(Path folder, List<Path> sources, String... flags) {
    List<SourceUnit> units =
        sources.stream()
            .map(file -> new SourceUnit(file, language(file), folder, "", List.of(flags)))
            .toList();
    var program =
        new Artifact(
            "program",
            Artifact.Kind.EXECUTABLE,
            units,
            folder,
            List.of(new Artifact.LinkArgument("-lm")));
    return new Project(
        "test",
        folder,
        folder,
        new BuildPlan.Compiled(List.of(program)),
        Workload.plain(folder),
        OutputCheck.EXACT,
        List.of());
  }

  /**
   * A program that prints what its library k.c returns, with a stale build of that on the library
   * path.
   */
  public static Project withStaleLibrary(Path folder) {
    library(write(folder.resolve("stale/k.c"), "int k(void) { return 0; }\n"));
    BiFunction<String, String, List<SourceUnit>> unit =
        (name, text) -> single(folder, name, text, "-O1", "-fPIC").build().units();
    var plan =
        new BuildPlan.Compiled(
            List.of(
                new Artifact(
                    "k.c.so",
                    Artifact.Kind.SHARED_LIBRARY,
                    unit.apply("k.c", "int k(void) { return 1; }\n"),
                    folder,
                    List.of()),
                new Artifact(
                    "app",
                    Artifact.Kind.EXECUTABLE,
                    unit.apply(
                        "main.c",
                        "#include <stdio.h>\nint k(void);\nint main(void) { printf(\"%d\\n\", k()); }\n"),
                    folder,
                    List.of(new Artifact.LinkArtifact("k.c.so")))));
    var run =
        new Workload(
            List.of(), null, Map.of("LD_LIBRARY_PATH", "stale"), folder, Workload.DEFAULT_TIMEOUT);
    return new Project("test", folder, folder, plan, run, OutputCheck.EXACT, List.of());
  }

  /** Compiles a file into a shared library beside it, outside Hotloop. */
  public static Path library(Path source, String... flags) {
    Path library = source.resolveSibling(source.getFileName() + ".so");
    var _ =
        Processes.run(
                TOOLCHAIN
                    .command(Tool.CLANG, flags)
                    .with("-shared", "-fPIC", source.toString(), "-o", library.toString()),
                Job.silent())
            .orFail(HotloopException.Kind.BAD_INPUT, "Could not compile " + source + ".", "");
    return library;
  }

  private static SourceUnit.Language language(Path file) {
    return switch (file.toString().replaceFirst(".*\\.", "")) {
      case "c" -> SourceUnit.Language.C;
      case "ll", "bc" -> SourceUnit.Language.IR;
      case "s", "S" -> SourceUnit.Language.ASSEMBLY;
      default -> SourceUnit.Language.CXX;
    };
  }
}
