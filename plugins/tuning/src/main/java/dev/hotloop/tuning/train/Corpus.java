package dev.hotloop.tuning.train;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.BuildPlan;
import dev.hotloop.core.project.OutputCheck;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.core.project.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The training programs: {@code corpus/FAMILY/NAME.c} or {@code .cpp} under a training folder. */
public record Corpus(Path folder) {
  /** Never trained on, so that they can judge the predictor. */
  public static final Set<String> HELD_OUT =
      Set.of("statistics", "grid-solvers", "signal", "geometry", "strings", "trees");

  public record Program(String family, String name, Path source) {
    /** As in "stencils/heat". */
    public String id() {
      return family + "/" + name;
    }
  }

  public static Corpus under(Path training) {
    return new Corpus(training.resolve("corpus"));
  }

  /** By family, then by name. */
  public List<Program> programs() {
    return FileTrees.list(folder).stream()
        .filter(Files::isDirectory)
        .flatMap(family -> FileTrees.list(family).stream())
        .filter(file -> file.toString().matches(".*\\.c(pp)?"))
        .sorted()
        .map(file ->
            new Program(
                file.getName(file.getNameCount() - 2).toString(),
                file.getFileName().toString().replaceFirst("\\.\\w+$", ""),
                file))
        .toList();
  }

  /**
   * A program as a project whose root is a folder of its own, so the corpus is never written to.
   */
  public Project project(Program program, List<String> flags, Path root) {
    Path support = folder.resolve("support.c");
    List<String> supportFlags =
        Stream.concat(
                Stream.of("-O2"),
                flags.stream().filter(flag -> flag.matches("--(target|sysroot)=.*")))
            .toList();
    List<SourceUnit> units =
        Stream.of(program.source(), support)
            .map(source ->
                new SourceUnit(
                    source,
                    SourceUnit.Language.of(source).orElseThrow(),
                    folder,
                    "",
                    source.equals(support) ? supportFlags : flags))
            .toList();
    var executable =
        new Artifact(
            program.name(),
            Artifact.Kind.EXECUTABLE,
            units,
            folder,
            List.of(new Artifact.LinkArgument("-lm")));
    return new Project(
        program.id(),
        root,
        root,
        new BuildPlan.Compiled(List.of(executable)),
        Workload.plain(root),
        OutputCheck.EXACT,
        List.of());
  }
}
