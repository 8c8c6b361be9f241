package dev.hotloop.tuning.export;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.RealPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Files in the user's own folders. */
final class Destinations {
  /** Makes a file that does not exist yet. */
  interface Content {
    void writeTo(Path file) throws IOException;
  }

  private Destinations() {}

  /** Refuses a folder in which no file could be made, even after making the folder. */
  static void requireFolder(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing)) {
      throw HotloopException.badInput(existing + " is not a folder.", "Name another place.");
    }
    if (!Files.isWritable(existing)) {
      throw HotloopException.badInput(
          "You cannot write in " + existing + ".", "Name another place.");
    }
    if ((RealPaths.of(folder) + "/").contains("/.hotloop/cache/")) {
      throw HotloopException.badInput(
          folder + " is in Hotloop's cache.", "Name a place outside .hotloop.");
    }
  }

  /** In one step, so that a program that is running, or a crash, never meets part of the file. */
  static void replace(Path file, boolean executable, Content content) {
    Path partial = file.resolveSibling(".hotloop-" + UUID.randomUUID());
    try {
      Files.createDirectories(folderOf(file));
      try {
        content.writeTo(partial);
        if (executable && !partial.toFile().setExecutable(true, false)) {
          throw new IOException("it cannot be made executable");
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw HotloopException.io("write " + file, e);
    }
  }

  static Path folderOf(Path file) {
    Path absolute = file.toAbsolutePath();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  /** A file's first bytes, or fewer where it is shorter. */
  static byte[] head(Path file, int bytes) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(bytes);
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
  }
}
