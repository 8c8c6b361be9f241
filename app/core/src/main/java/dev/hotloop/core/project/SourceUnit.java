package dev.hotloop.core.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One translation unit.
 *
 * @param directory where the compiler runs; relative flags are read from there
 * @param compiler the user's own compiler as they name it; empty if they name none
 * @param flags the user's flags as clang takes them, without input, output and dependency-file
 *     options
 * @param ownFlags the same for the user's own compiler, with those that clang does not take
 */
public record SourceUnit(
    Path source,
    Language language,
    Path directory,
    String compiler,
    List<String> flags,
    List<String> ownFlags) {
  public enum Language {
    C("c"),
    CXX("cpp", "cc", "cxx", "c++", "cp", "C", "CPP"),
    CUDA("cu"),
    OPENCL("cl"),
    IR("ll", "bc"),
    ASSEMBLY("s", "S");

    private final String endings;

    Language(String... endings) {
      this.endings = "/" + String.join("/", endings) + "/";
    }

    public boolean isForGpus() {
      return this == CUDA || this == OPENCL;
    }

    /** The name, as for clang's {@code -x}, under which its flags are tried. */
    String probedAs() {
      return switch (this) {
        case C, IR -> "c";
        case CXX, CUDA -> "c++";
        case OPENCL -> "cl";
        case ASSEMBLY -> "assembler-with-cpp";
      };
    }

    /** The language that a file's name implies. */
    public static Optional<Language> of(Path file) {
      String name = String.valueOf(file.getFileName());
      int dot = name.lastIndexOf('.');
      String ending = "/" + name.substring(dot + 1) + "/";
      return Stream.of(values())
          .filter(language -> dot > 0 && language.endings.contains(ending))
          .findFirst();
    }
  }

  /** A unit whose flags suit both compilers. */
  public SourceUnit(
      Path source, Language language, Path directory, String compiler, List<String> flags) {
    this(source, language, directory, compiler, flags, flags);
  }
}
