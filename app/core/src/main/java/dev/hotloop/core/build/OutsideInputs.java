package dev.hotloop.core.build;

import dev.hotloop.core.Installation;
import dev.hotloop.core.project.Artifact;
import dev.hotloop.core.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Libraries and objects that the project links but does not build. */
public final class OutsideInputs {
  private OutsideInputs() {}

  /** The shared libraries among them that lie in the project's folder. */
  public static List<Path> sharedLibrariesIn(Project project) {
    return project.build().artifacts().stream()
        .flatMap(artifact -> among(artifact.directory(), words(artifact)))
        .map(Path::normalize)
        .filter(file -> file.startsWith(project.root()) && Artifact.isSharedLibrary(file))
        .distinct()
        .toList();
  }

  private static List<String> words(Artifact artifact) {
    return artifact.link().stream()
        .flatMap(item ->
            item instanceof Artifact.LinkArgument argument
                ? Stream.of(argument.text())
                : Stream.empty())
        .toList();
  }

  static Stream<Path> among(Path directory, List<String> arguments) {
    List<String> words =
        arguments.stream()
            .filter(word -> !word.equals("-Xlinker"))
            .flatMap(
                word -> word.startsWith("-Wl,") ? Stream.of(word.split("[,=]")) : Stream.of(word))
            .toList();
    List<String> joined =
        IntStream.range(0, words.size())
            .mapToObj(at ->
                words.get(at).matches("-[Ll]") && at + 1 < words.size()
                    ? words.get(at) + words.get(at + 1)
                    : words.get(at))
            .toList();
    List<Path> folders =
        Stream.concat(
                joined.stream()
                    .filter(word -> word.startsWith("-L"))
                    .map(word -> word.substring(2)),
                defaultLibraryFolders())
            .map(directory::resolve)
            .toList();
    Stream<Path> searched =
        joined.stream()
            .filter(word -> word.startsWith("-l"))
            .flatMap(word ->
                word.startsWith("-l:")
                    ? Stream.of(word.substring(3))
                    : Stream.of(".a", ".so").map(ending -> "lib" + word.substring(2) + ending))
            .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)));
    Stream<Path> named =
        joined.stream()
            .map(word -> word.replaceFirst("^-T", ""))
            .filter(word -> !word.startsWith("-"))
            .map(directory::resolve);
    return Stream.concat(named, searched).filter(Files::isRegularFile);
  }

  /** A static library that is installed anew there must be linked anew. */
  private static Stream<String> defaultLibraryFolders() {
    return Stream.concat(
        Stream.of(Objects.requireNonNullElse(System.getenv("LIBRARY_PATH"), "").split(":"))
            .filter(folder -> !folder.isEmpty()),
        Stream.of(
            "/usr/local/lib",
            "/usr/lib",
            "/usr/lib64",
            "/usr/lib/" + Installation.ARCHITECTURE + "-linux-gnu"));
  }
}
