package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What to build, how to run it and how to check it. All paths are absolute.
 *
 * @param root the folder that holds {@code .hotloop/}, and in which patches apply
 * @param origin the PATH that opens this project again
 * @param launches the workloads of its GPU kernels
 * @param targets other machines that it can run on
 * @param notes what the user should know of how it was read, such as flags that were dropped
 */
public record Project(
    String name,
    Path root,
    Path origin,
    BuildPlan build,
    Workload run,
    OutputCheck check,
    List<KernelLaunch> launches,
    List<Target> targets,
    List<String> notes) {

  /** A project without kernel launches or other machines. */
  public Project(
      String name,
      Path root,
      Path origin,
      BuildPlan build,
      Workload run,
      OutputCheck check,
      List<String> notes) {
    this(name, root, origin, build, run, check, List.of(), List.of(), notes);
  }

  /** Hotloop's own folder, created on first use. It ignores itself in git. */
  public Path stateDirectory() {
    Path folder = root.resolve(".hotloop");
    try {
      Path ignore = Files.createDirectories(folder).resolve(".gitignore");
      if (!Files.exists(ignore)) {
        Files.writeString(ignore, "*\n");
      }
    } catch (IOException e) {
      throw HotloopException.badInput(
          HotloopException.io("create " + folder, e).summary(),
          "Hotloop keeps its builds and results there. Work in a folder that you can write to, or on a copy.");
    }
    return folder.toString().contains("%") ? plainlyNamed(folder) : folder;
  }

  /** LLVM's tools take a % in an output's path for the pattern of a temporary name. */
  private static Path plainlyNamed(Path folder) {
    Path link =
        Installation.cacheDirectory()
            .resolve("links")
            .resolve(new Digest().add(folder.toString()).hex());
    try {
      if (!Files.isSymbolicLink(link)) {
        Files.createDirectories(link.resolveSibling(""));
        Files.createSymbolicLink(link, folder);
      }
    } catch (IOException e) {
      // Another process may have been first.
      if (!Files.isSymbolicLink(link)) {
        throw HotloopException.io("create " + link, e);
      }
    }
    return link;
  }

  /** The same project, with other sources or flags. */
  public Project withUnits(UnaryOperator<SourceUnit> change) {
    BuildPlan changed =
        build instanceof BuildPlan.Compiled compiled
            ? new BuildPlan.Compiled(
                compiled.artifacts().stream()
                    .map(each ->
                        new Artifact(
                            each.fileName(),
                            each.kind(),
                            each.units().stream().map(change).toList(),
                            each.directory(),
                            each.link()))
                    .toList())
            : build;
    return new Project(name, root, origin, changed, run, check, launches, targets, notes);
  }

  /** This machine, then the others. */
  public Stream<Target> allTargets() {
    return Stream.concat(Stream.of(Target.LOCAL), targets.stream());
  }

  public Optional<Target> target(String wanted) {
    return allTargets().filter(each -> each.name().equals(wanted)).findFirst();
  }

  public Project withRun(Workload workload) {
    return new Project(name, root, origin, build, workload, check, launches, targets, notes);
  }

  /**
   * Tells apart the projects that share a root, and so a store: the file's name for one that is a
   * lone source or program, else empty.
   */
  public String scope() {
    String file = String.valueOf(origin.getFileName());
    return Files.isDirectory(origin) || ProjectFile.isToml(file) || file.endsWith(".json")
        ? ""
        : file;
  }

  /** A file's name for people: relative to the root where it lies under it. */
  public String displayName(String file) {
    String prefix = root + "/";
    return file.startsWith(prefix) ? file.substring(prefix.length()) : file;
  }
}
