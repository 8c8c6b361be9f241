package dev.hotloop.core.measure;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The shared libraries that were built with a program. A library path ranks above its run path, and
 * may lead to the user's own copies: then every variant would run the same code.
 */
public final class OwnLibraries {
  public static final String PATH = "LD_LIBRARY_PATH";

  /** The runner does it, since only that sees the variables of a device or a node. */
  private static final String PUT_FIRST = "HOTLOOP_ORIGIN_FIRST";

  private OwnLibraries() {}

  /** False for a program that Hotloop did not build. */
  public static boolean exist(Project project, Path executable) {
    return executable.startsWith(project.stateDirectory()) && !beside(executable).isEmpty();
  }

  static List<Path> beside(Path executable) {
    return FileTrees.list(requireNonNull(executable.getParent())).stream()
        .filter(file -> !file.equals(executable) && Artifact.isSharedLibrary(file))
        .toList();
  }

  /** The variables that make the runner put them first. A launch that sets the path keeps it. */
  static Map<String, String> environment(Project project, Launch launch) {
    return !launch.environment().containsKey(PATH) && exist(project, launch.executable())
        ? Map.of(PUT_FIRST, "1")
        : Map.of();
  }
}
