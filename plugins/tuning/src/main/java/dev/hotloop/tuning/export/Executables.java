package dev.hotloop.tuning.export;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Copies a built program out of the cache. A slip in its name must not cost the user a file. */
final class Executables {
  private static final int ELF_MAGIC = 0x7f454c46;
  private static final int ELF_TYPE_AT = 16;
  private static final List<Integer> LINKED_ELF_TYPES = List.of(2, 3);
  private static final Pattern LIBRARY_OR_HEADER =
      Pattern.compile("(?s).*\\.(so(\\.\\d+)*|h|hh|hpp|hxx)");

  private Executables() {}

  static void copy(Build build, Path file) {
    List<String> libraries = build.sharedLibraries().stream().map(Executables::name).toList();
    requireWritable(file, libraries, build.sources().stream().map(Build.SourceFile::path).toList());
    // The program goes last, so that it is never there without its libraries.
    build.sharedLibraries().forEach(library -> copy(library, file.resolveSibling(name(library))));
    copy(build.executable(), file);
  }

  private static void copy(Path module, Path file) {
    Destinations.replace(file, true, partial -> Files.copy(module, partial));
  }

  static void requireWritable(Project project, Path file) {
    requireWritable(
        file,
        project.build().artifacts().stream()
            .filter(artifact -> artifact.kind() == Artifact.Kind.SHARED_LIBRARY)
            .map(Artifact::fileName)
            .toList(),
        project.build().units().stream().map(SourceUnit::source).toList());
  }

  private static void requireWritable(Path file, List<String> libraries, List<Path> sources) {
    if (Files.isDirectory(file)) {
      throw HotloopException.badInput(
          file + " is a folder.",
          "Name the executable itself, as in " + file.resolve("tuned") + ".");
    }
    if (SourceUnit.Language.of(file).isPresent()
        || LIBRARY_OR_HEADER.matcher(name(file)).matches()
        || libraries.contains(name(file))
        || sources.stream().anyMatch(source -> FileTrees.same(source, file))) {
      throw HotloopException.badInput(
          file + " is the name of a source or a library.", "Give the executable another name.");
    }
    Destinations.requireFolder(Destinations.folderOf(file));
    requireReplaceable(file, "an executable");
    libraries.forEach(
        library -> requireReplaceable(file.resolveSibling(library), "a shared library"));
  }

  private static void requireReplaceable(Path file, String kind) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isEmptyOrLinked(file)) {
      throw HotloopException.badInput(
          "The output would replace " + file + ", which is not " + kind + " that a linker made.",
          "Name another place, or delete that file first.");
    }
  }

  /** An empty file is what {@code mktemp} gives. */
  private static boolean isEmptyOrLinked(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    byte[] head = Destinations.head(file, ELF_TYPE_AT + 2);
    // One of the type's two bytes is zero, in either byte order.
    return head.length == 0
        || (head.length == ELF_TYPE_AT + 2
            && ByteBuffer.wrap(head).getInt() == ELF_MAGIC
            && LINKED_ELF_TYPES.contains(head[ELF_TYPE_AT] + head[ELF_TYPE_AT + 1]));
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
