package dev.hotloop.core.project;

import java.nio.file.Path;
import java.util.List;

/**
 * An executable or library that the project builds.
 *
 * @param fileName as in "libgeometry.so"
 * @param directory where the link command runs
 * @param link what follows its own objects on the link command, in order
 */
public record Artifact(
    String fileName, Kind kind, List<SourceUnit> units, Path directory, List<LinkItem> link) {
  /** By its name, as in "libz.so" or "libz.so.1". */
  public static boolean isSharedLibrary(Path file) {
    return String.valueOf(file.getFileName()).matches(".*\\.so(\\..*)?");
  }

  public enum Kind {
    EXECUTABLE,
    STATIC_LIBRARY,
    SHARED_LIBRARY
  }

  /** One word of a link command. */
  public sealed interface LinkItem {}

  /** Passed on as it is. */
  public record LinkArgument(String text) implements LinkItem {}

  /** Stands for the rebuilt copy of an earlier artifact. */
  public record LinkArtifact(String fileName) implements LinkItem {}
}
