package dev.hotloop.core.measure;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Takes the files that a run writes into the run's folder, and puts the user's tree back as it was.
 * Every run thus starts from the same state, and a stale file never passes for a fresh one.
 */
final class WrittenFiles implements AutoCloseable {
  private record Earlier(Path copy, FileTime modified) {}

  private final List<Path> files;
  private final Path folder;
  private final Path shelf;
  private final Map<Path, Earlier> earlier = new HashMap<>();

  /** The caller holds the machine lock, so no other run has files on the shelf. */
  WrittenFiles(Project project, Path folder, Job job) {
    files = project.check().files();
    this.folder = folder;
    shelf = project.stateDirectory().resolve("earlier");
    rescue(job);
    for (Path file : files) {
      try {
        if (Files.isRegularFile(file)) {
          earlier.put(file, new Earlier(shelve(file), Files.getLastModifiedTime(file)));
        }
      } catch (IOException e) {
        throw HotloopException.io("keep a copy of " + file, e);
      }
    }
  }

  /** It is whole before it is on the shelf, which outlives a Hotloop that is killed. */
  private Path shelve(Path file) throws IOException {
    Path copy = Files.copy(file, folder.resolve("earlier-" + UUID.randomUUID()));
    return Files.move(
        copy, Files.createDirectories(shelf).resolve(UUID.randomUUID() + "-" + file.getFileName()));
  }

  /** Nothing is put back: the user may have changed the file since. */
  private void rescue(Job job) {
    for (Path copy : FileTrees.list(shelf)) {
      String name = copy.getFileName().toString().replaceFirst("^[-\\p{XDigit}]{37}", "");
      try {
        if (files.stream()
            .anyMatch(file -> file.endsWith(name) && FileTrees.sameContent(file, copy))) {
          Files.delete(copy);
        } else {
          Path kept =
              Files.move(
                  copy,
                  Files.createDirectories(shelf.resolveSibling("rescued"))
                      .resolve(copy.getFileName()));
          job.note(
              "A run that was killed may have overwritten "
                  + name
                  + ". What it held before is in "
                  + kept
                  + ".");
        }
      } catch (IOException e) {
        throw HotloopException.io("rescue " + copy, e);
      }
    }
  }

  static Path copyIn(Path runFolder, int index) {
    return runFolder.resolve("file-" + index);
  }

  @Override
  public void close() {
    HotloopException failure = null;
    for (int index = 0; index < files.size(); index++) {
      Path file = files.get(index);
      try {
        collect(file, copyIn(folder, index));
        Optional.ofNullable(earlier.remove(file)).map(Earlier::copy).ifPresent(FileTrees::delete);
      } catch (IOException e) {
        failure =
            HotloopException.io(
                "collect "
                    + file
                    + (earlier.containsKey(file) ? ", whose earlier content is in " + shelf : ""),
                e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void collect(Path file, Path collected) throws IOException {
    Earlier before = earlier.get(file);
    if (before == null) {
      if (Files.isRegularFile(file)) {
        Files.move(file.toRealPath(), collected);
      }
      return;
    }
    if (Files.isRegularFile(file)) {
      if (Files.getLastModifiedTime(file).equals(before.modified())
          && Files.mismatch(file, before.copy()) < 0) {
        return;
      }
      Files.copy(file, collected);
    }
    // Written in place, so that links and permissions stay.
    try (OutputStream out = Files.newOutputStream(file)) {
      Files.copy(before.copy(), out);
    }
    Files.setLastModifiedTime(file, before.modified());
  }
}
