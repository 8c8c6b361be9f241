package dev.hotloop.core.measure;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.project.Workload;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a workload needs on a device, and its words as they must read there. */
final class Shipment {
  static final int MOST_FILES = 2_000;
  private static final long MOST_BYTES = 4L << 30;
  private static final Pattern OF_THE_SYSTEM = Pattern.compile("/(dev|proc|sys)(/.*)?");

  private final Project project;
  private final Target target;
  private final Set<Path> files = new LinkedHashSet<>();
  private final Set<Path> folders = new LinkedHashSet<>();
  private long bytes;

  Shipment(Project project, Target target) {
    this.project = project;
    this.target = target;
    Workload run = project.run();
    for (String name : target.files()) {
      if (!Files.exists(project.root().resolve(name))) {
        throw HotloopException.badInput(
            "The target " + target.name() + " lists " + name + " in `files`, which does not exist.",
            "");
      }
      add(project.root().resolve(name));
    }
    if (target.files().isEmpty()) {
      add(run.directory());
    }
    Stream.ofNullable(run.stdin()).forEach(this::add);
    Stream.concat(run.args().stream(), run.env().values().stream())
        .flatMap(word -> named(word).stream())
        .filter(path -> target.files().isEmpty() || !Files.isDirectory(path))
        .forEach(this::add);
    // These are put back before every run.
    project.check().files().forEach(files::remove);
    project.check().files().stream()
        .map(file -> file.resolveSibling(""))
        .filter(Files::isDirectory)
        .forEach(folders::add);
  }

  Set<Path> folders() {
    return folders;
  }

  Set<Path> files() {
    return files;
  }

  /** The workload's variables, as they must read there. */
  Map<String, String> environment() {
    var environment = new TreeMap<>(project.run().env());
    environment.replaceAll((_, value) -> translate(value));
    return environment;
  }

  /**
   * A path to a file of this machine becomes one from the program's folder, which is the same for
   * every connection: the program may print it.
   */
  String translate(String word) {
    String path = pathIn(word);
    return named(word)
        .filter(_ -> path.startsWith("/"))
        .map(file ->
            word.substring(0, word.length() - path.length())
                + "./"
                + project.run().directory().relativize(file)
                + (path.endsWith("/") ? "/" : ""))
        .orElse(word);
  }

  /** As in {@code in.txt} or {@code --input=/data/in.txt}. */
  private static String pathIn(String word) {
    return word.replaceFirst("^-[^=]*=", "");
  }

  /** Empty for a word that names nothing here, or one of the device's own folders. */
  private Optional<Path> named(String word) {
    String text = pathIn(word);
    try {
      Path path = project.run().directory().resolve(text).normalize();
      boolean ours =
          path.startsWith(project.root())
              || project.check().files().contains(path)
              || Files.isRegularFile(path)
              || (!text.startsWith("/") && Files.exists(path));
      return Optional.of(path)
          .filter(
              _ -> ours && !text.isEmpty() && !OF_THE_SYSTEM.matcher(path.toString()).matches());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private void add(Path top) {
    var visited = new HashSet<Path>();
    var waiting = new ArrayDeque<>(List.of(top.normalize()));
    while (!waiting.isEmpty()) {
      Path path = waiting.remove();
      if (Files.isRegularFile(path) && files.add(path)) {
        bytes += path.toFile().length();
      } else if (Files.isDirectory(path) && visited.add(RealPaths.of(path))) {
        folders.add(path);
        FileTrees.list(path).stream()
            .filter(entry -> !entry.getFileName().toString().startsWith("."))
            .forEach(waiting::add);
      }
      if (files.size() + folders.size() > MOST_FILES || bytes > MOST_BYTES) {
        throw HotloopException.badInput(
            top
                + " is too much to copy to "
                + target.name()
                + ": the limit is 2,000 files and 4 GiB.",
            "List what the program reads under [targets."
                + target.name()
                + "], as in files = [\"data/small\"].");
      }
    }
  }
}
