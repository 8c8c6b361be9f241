package dev.hotloop.core.build;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A variant, built. Its files are in the project's cache and never change.
 *
 * @param key names the build by its inputs: sources, headers, flags, recipe and compiler
 * @param codeDigest equal for two builds exactly if they load the same code and data
 * @param directory this build's own folder in the cache
 * @param sharedLibraries those that the project builds; found in {@code $ORIGIN} at run time
 * @param sources each source and header as it was compiled
 * @param compiler as in "clang 19.1.7"
 * @param notes what the user should know, such as a raised optimisation level
 */
public record Build(
    Variant variant,
    String key,
    String codeDigest,
    Path directory,
    Path executable,
    List<Path> sharedLibraries,
    List<SourceFile> sources,
    String compiler,
    List<String> notes) {

  /**
   * A file that went into the build.
   *
   * @param path where the user has it, as debug information names it (absolute and normalised)
   * @param content a file with the text that was compiled, patch included
   */
  public record SourceFile(Path path, Path content) {}

  /** The executable, then its shared libraries. */
  public List<Path> modules() {
    return Stream.concat(Stream.of(executable), sharedLibraries.stream()).toList();
  }
}
