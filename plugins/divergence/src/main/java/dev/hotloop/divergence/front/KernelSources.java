package dev.hotloop.divergence.front;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files of a project that may hold kernels. */
public final class KernelSources {
  private static final int DEEPEST_FOLDER = 4;
  private static final Set<SourceUnit.Language> LANGUAGES =
      Set.of(SourceUnit.Language.CUDA, SourceUnit.Language.OPENCL, SourceUnit.Language.IR);

  private KernelSources() {}

  /** A host program loads its OpenCL at run time, so its build does not name those files. */
  public static List<SourceUnit> of(Project project) {
    List<SourceUnit> all = project.build().units();
    List<SourceUnit> named =
        all.stream().filter(unit -> LANGUAGES.contains(unit.language())).toList();
    if (!named.isEmpty() || !project.scope().isEmpty()) {
      return named;
    }
    return openClUnder(project.root(), DEEPEST_FOLDER)
        .map(file ->
            all.isEmpty()
                ? new SourceUnit(file, SourceUnit.Language.OPENCL, project.root(), "", List.of())
                : new SourceUnit(
                    file,
                    SourceUnit.Language.OPENCL,
                    all.getFirst().directory(),
                    "",
                    all.getFirst().flags()))
        .toList();
  }

  private static Stream<Path> openClUnder(Path folder, int depth) {
    return FileTrees.list(folder).stream()
        .filter(entry -> !entry.getFileName().toString().startsWith(".") && Files.isReadable(entry))
        .flatMap(entry -> {
          if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            return depth == 0 ? Stream.empty() : openClUnder(entry, depth - 1);
          }
          return Stream.of(entry)
              .filter(file -> file.toString().endsWith(".cl") && Files.isRegularFile(file));
        });
  }
}
