package dev.hotloop.core.measure;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Json;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds files that the program writes and the check does not name. Many programs put their whole
 * result there and print only "done", so that a wrong variant would pass.
 */
final class UncheckedFiles {
  private static final int SEARCH_LIMIT = 10_000;
  private static final int NAMED = 5;

  /** File systems keep coarser time than the clock does. */
  private static final Duration SLACK = Duration.ofSeconds(3);

  private final Project project;
  private final Map<Path, String> stamps = new TreeMap<>();

  /** Made after one run; a file counts only if the next run writes it too. */
  UncheckedFiles(Project project, Instant lastStart) {
    this.project = project;
    Instant start = lastStart.minus(SLACK);
    Stream.concat(project.run().args().stream().flatMap(this::namedBy), nearby().stream())
        .filter(file -> file.toFile().lastModified() >= start.toEpochMilli())
        .filter(Files::isRegularFile)
        .filter(file -> project.check().files().stream().noneMatch(c -> FileTrees.same(c, file)))
        .forEach(file -> stamps.put(file, FileTrees.stamp(file)));
  }

  /** The warning, if the run since then wrote any. */
  Optional<String> note() {
    return note(
        project,
        stamps.entrySet().stream()
            .filter(entry -> !entry.getValue().equals(FileTrees.stamp(entry.getKey())))
            .map(Map.Entry::getKey)
            .toList());
  }

  static Optional<String> note(Project project, List<Path> written) {
    List<String> names =
        written.stream().map(file -> project.displayName(file.toString())).toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    List<String> shown = names.stream().limit(NAMED).toList();
    return Optional.of(
        "The program writes "
            + String.join(", ", shown)
            + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "")
            + ", which the check leaves out, so a wrong result there would pass. Put files = "
            + shown.stream()
                .map(Json.MAPPER::writeValueAsString)
                .collect(Collectors.joining(", ", "[", "]"))
            + " under [check] in hotloop.toml.");
  }

  /** As in {@code ../out.txt} or {@code --output=/tmp/out.txt}. */
  private Stream<Path> namedBy(String argument) {
    try {
      return Stream.of(
          project.run().directory().resolve(argument.replaceFirst("^-[^=]*=", "")).normalize());
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  /** What lies under the folder where the program runs, the nearest first. */
  private List<Path> nearby() {
    var found = new ArrayList<Path>();
    var folders = new ArrayDeque<>(List.of(project.run().directory()));
    while (!folders.isEmpty() && found.size() < SEARCH_LIMIT) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folders.remove(), "[!.]*")) {
        for (Path entry : entries) {
          if (found.size() == SEARCH_LIMIT) {
            break;
          }
          found.add(entry);
          if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            folders.add(entry);
          }
        }
      } catch (IOException | DirectoryIteratorException e) {
        // A folder that cannot be read holds no result that could be checked.
      }
    }
    return found;
  }
}
