package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.project.Workload;
import dev.hotloop.core.text.Digest;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names what a measured time depends on, so that a search resumes only from times that still hold.
 */
final class Setting {
  private static final long MOST_BYTES_READ = 64L << 20;

  private Setting() {}

  /** Times on a target are kept apart from this machine's, even for the same processor. */
  static String of(Workspace workspace, Build baseline, String platform) {
    return of(
        workspace.project(),
        baseline,
        platform
            + workspace
                .device()
                .map(device -> " " + machines(device.target().access()))
                .orElse(""));
  }

  /** How many nodes are used, and on whose account, changes no time. */
  private static String machines(Target.@Nullable Access access) {
    return access instanceof Target.Slurm slurm
        ? slurm.partition()
            + slurm.options().stream()
                .filter(option -> option.matches("--(constraint|nodelist).*"))
                .toList()
        : String.valueOf(access);
  }

  static String of(Project project, Build baseline, String platform) {
    Workload run = project.run();
    var digest =
        new Digest()
            .add(baseline.key())
            .add(platform)
            .addAll(run.args())
            .add(new TreeMap<>(run.env()).toString())
            .add(run.directory().toString())
            .add(project.check().toString());
    Stream.concat(
            Stream.ofNullable(run.stdin()),
            run.args().stream()
                .flatMap(argument ->
                    Stream.of(argument, argument.substring(argument.indexOf('=') + 1)).distinct())
                .flatMap(argument -> input(project, argument)))
        .forEach(file -> digest.add(state(file)));
    return digest.hex();
  }

  /** By content, because the file may be an output that every run writes again. */
  private static String state(Path file) {
    return Files.isRegularFile(file)
            && Files.isReadable(file)
            && file.toFile().length() <= MOST_BYTES_READ
        ? new Digest().addContent(file).hex()
        : FileTrees.stamp(file);
  }

  /** An argument that names an input file. One that the check names is an output. */
  private static Stream<Path> input(Project project, String argument) {
    try {
      Path file = project.run().directory().resolve(argument).normalize();
      return Files.isRegularFile(file) && !project.check().files().contains(file)
          ? Stream.of(file)
          : Stream.empty();
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }
}
