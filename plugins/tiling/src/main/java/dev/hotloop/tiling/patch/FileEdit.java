package dev.hotloop.tiling.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.io.FileTrees;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A file before and after. Both texts are its bytes as Latin-1, so that nothing outside the nests
 * changes, whatever the encoding and the line ends.
 *
 * @param path relative to the project's root
 */
public record FileEdit(String path, String before, String after) {
  private static final String NO_NEWLINE = "\n\\ No newline at end of file";

  /** Replaces the bytes from {@code begin} up to but without {@code end}. */
  public record Splice(int begin, int end, String text) {}

  /** Splices at one place keep their order. */
  public static FileEdit of(String path, String before, List<Splice> splices) {
    var after = new StringBuilder();
    int done = 0;
    for (Splice splice :
        splices.stream()
            .sorted(Comparator.comparingInt(Splice::begin).thenComparingInt(Splice::end))
            .toList()) {
      after.append(before, done, splice.begin()).append(splice.text());
      done = splice.end();
    }
    return new FileEdit(path, before, after.append(before, done, before.length()).toString());
  }

  /** For {@code patch -p1}. */
  public static byte[] patchBytes(List<FileEdit> edits) {
    return edits.stream()
        .map(edit ->
            diff(new String(edit.path.getBytes(UTF_8), ISO_8859_1), edit.before, edit.after))
        .collect(Collectors.joining())
        .getBytes(ISO_8859_1);
  }

  /** The same as text, for a variant and for people. */
  public static String patchText(List<FileEdit> edits) {
    return edits.stream()
        .map(edit -> diff(edit.path, decoded(edit.before), decoded(edit.after)))
        .collect(Collectors.joining());
  }

  /** As UTF-8, if it is that. */
  public static String decoded(String bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      return bytes;
    }
  }

  public static Listing listing(String name, String bytes) {
    return new Listing(
        Layer.SOURCE,
        name,
        decoded(bytes).replaceFirst("^\\x{FEFF}", "").lines().map(Listing.Line::plain).toList(),
        List.of());
  }

  /** A tab ends a name that holds a blank. */
  private static String diff(String name, String before, String after) {
    return Patch.between(name.contains(" ") ? name + "\t" : name, lines(before), lines(after));
  }

  private static List<String> lines(String text) {
    var lines = new ArrayList<>(List.of(text.split("\n", -1)));
    String last = lines.removeLast();
    if (!last.isEmpty()) {
      lines.add(last + NO_NEWLINE);
    }
    return lines;
  }

  public FileEdit reversed() {
    return new FileEdit(path, after, before);
  }

  /**
   * Writes all the edits, or none.
   *
   * @throws HotloopException if a file is not as it was when its edit was made
   */
  public static void apply(Path root, List<FileEdit> edits) {
    for (FileEdit edit : edits) {
      if (!edit.fits(root)) {
        throw HotloopException.badInput(
            edit.path + " has changed meanwhile, so nothing was written.",
            "Run Tile again on the file as it is now.");
      }
    }
    var done = new ArrayList<FileEdit>();
    try {
      for (FileEdit edit : edits) {
        edit.write(root);
        done.add(edit);
      }
    } catch (HotloopException e) {
      done.forEach(edit -> edit.reversed().write(root));
      throw e;
    }
  }

  /** Whether the file is as it was before this edit. */
  public boolean fits(Path root) {
    try {
      return Files.readString(root.resolve(path), ISO_8859_1).equals(before);
    } catch (IOException e) {
      return false;
    }
  }

  /** Through any link, and with the file's permissions. */
  private void write(Path root) {
    try {
      Path file = root.resolve(path).toRealPath();
      if (!Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
      FileTrees.writeWhole(file, after.getBytes(ISO_8859_1));
      Files.setPosixFilePermissions(file, permissions);
    } catch (IOException e) {
      throw HotloopException.io("write " + path, e);
    }
  }
}
