package dev.hotloop.core.build.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A unified diff, as {@code diff -u} and {@code git diff} write it.
 *
 * @param files in the order of the text
 */
public record Patch(List<FilePatch> files) {
  private static final Pattern HUNK =
      Pattern.compile("@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+\\d{1,9}(?:,(\\d{1,9}))? @@.*");
  private static final String NO_FILE = "/dev/null";
  private static final String ADVICE =
      "Make it in the project's folder with `git diff --relative`, or with `diff -u a/FILE b/FILE`.";

  /**
   * The changes to one file.
   *
   * @param path relative to the project's root, with the first folder of the diff's name removed
   */
  public record FilePatch(String path, boolean creates, List<Hunk> hunks) {
    /** Applies every hunk, at its own line or the nearest place where its text matches exactly. */
    public List<String> applyTo(List<String> lines) {
      var result = new ArrayList<String>();
      int done = 0;
      int shift = 0;
      for (Hunk hunk : hunks) {
        int at = locate(hunk, lines, done, hunk.start() + shift);
        result.addAll(lines.subList(done, at));
        result.addAll(hunk.after());
        done = at + hunk.before().size();
        shift = at - hunk.start();
      }
      result.addAll(lines.subList(done, lines.size()));
      return result;
    }

    private int locate(Hunk hunk, List<String> lines, int earliest, int wanted) {
      int size = hunk.before().size();
      return IntStream.rangeClosed(earliest, lines.size() - size)
          .filter(at -> lines.subList(at, at + size).equals(hunk.before()))
          .boxed()
          .min(Comparator.comparingInt(at -> Math.abs(at - wanted)))
          .orElseThrow(() ->
              new HotloopException(
                  HotloopException.Kind.BAD_INPUT,
                  "The patch does not apply: "
                      + path
                      + " lacks the lines that it expects near line "
                      + (hunk.start() + 1)
                      + ".",
                  hunk.before().stream().limit(10).collect(Collectors.joining("\n")),
                  Collections.indexOfSubList(lines, hunk.after()) >= 0
                      ? "It seems to be applied already. Undo it in the source to compare."
                      : "Make the patch again from the sources as they are now."));
    }
  }

  /** Lines to replace, starting at an index from 0. Context stands in both lists. */
  public record Hunk(int start, List<String> before, List<String> after) {}

  public static Patch parse(String text) {
    List<String> lines = text.replaceFirst("^\\x{FEFF}", "").lines().toList();
    var files = new ArrayList<FilePatch>();
    int at = 0;
    while (at < lines.size()) {
      if (!lines.get(at).startsWith("--- ")
          || at + 1 == lines.size()
          || !lines.get(at + 1).startsWith("+++ ")) {
        if (lines.get(at).startsWith("@@ -")) {
          throw malformed(
              at, "this hunk follows no file header, or the one before it is longer than it says");
        }
        at++;
        continue;
      }
      String from = name(lines.get(at));
      String to = name(lines.get(at + 1));
      var hunks = new ArrayList<Hunk>();
      at += 2;
      do {
        at = readHunk(lines, at, hunks);
      } while (at < lines.size() && lines.get(at).startsWith("@@"));
      String name = to.equals(NO_FILE) ? from : to;
      files.add(
          new FilePatch(
              name.substring(name.indexOf('/') + 1),
              hunks.getFirst().before().isEmpty() && hunks.getFirst().start() == 0,
              List.copyOf(hunks)));
    }
    if (files.isEmpty() && !text.isBlank()) {
      throw HotloopException.badInput(
          "The patch is not a unified diff: it has no `---` and `+++` lines.", ADVICE);
    }
    return new Patch(List.copyOf(files));
  }

  /**
   * A patch's text for {@code patch -p1} in a folder: each file's part has that file's encoding.
   */
  public static byte[] bytes(String text, Path root) {
    var bytes = new ByteArrayOutputStream();
    for (String part : text.split("(?m)^(?=--- a/.*\\n\\+\\+\\+ b/)", -1)) {
      int body = Math.max(0, part.indexOf("\n@@"));
      Charset charset =
          parse(part).files().stream()
              .map(file -> root.resolve(file.path()))
              .filter(Files::isRegularFile)
              .map(file -> SourceText.read(file).charset())
              .findFirst()
              .orElse(UTF_8);
      bytes.writeBytes(part.substring(0, body).getBytes(UTF_8));
      bytes.writeBytes(part.substring(body).getBytes(charset));
    }
    return bytes.toByteArray();
  }

  /** The text of a patch that turns one version of a file into another. */
  public static String between(String path, List<String> before, List<String> after) {
    return com.github.difflib.UnifiedDiffUtils.generateUnifiedDiff(
            "a/" + path, "b/" + path, before, com.github.difflib.DiffUtils.diff(before, after), 3)
        .stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining());
  }

  private static int readHunk(List<String> lines, int first, List<Hunk> hunks) {
    Matcher header = HUNK.matcher(first < lines.size() ? lines.get(first) : "");
    if (!header.matches()) {
      throw malformed(first, "a hunk header such as `@@ -1,3 +1,4 @@` should stand here");
    }
    int oldSize = Integer.parseInt(Objects.requireNonNullElse(header.group(2), "1"));
    int newSize = Integer.parseInt(Objects.requireNonNullElse(header.group(3), "1"));
    var before = new ArrayList<String>();
    var after = new ArrayList<String>();
    int at = first + 1;
    for (;
        before.size() < oldSize
            || after.size() < newSize
            || (at < lines.size() && lines.get(at).startsWith("\\"));
        at++) {
      if (at == lines.size()) {
        throw malformed(first, "the text ends inside this hunk");
      }
      // Editors trim the one blank of an empty context line.
      String line = lines.get(at).isEmpty() ? " " : lines.get(at);
      char mark = line.charAt(0);
      if (" -+\\".indexOf(mark) < 0) {
        throw malformed(at, "the hunk is shorter than its header says");
      }
      String content = line.substring(1).replaceFirst("^\\x{FEFF}", "");
      if (mark == ' ' || mark == '-') {
        before.add(content);
      }
      if (mark == ' ' || mark == '+') {
        after.add(content);
      }
    }
    boolean overruns = at < lines.size() && lines.get(at).matches("(?!--- |-- ?$)[-+].*");
    if (before.size() != oldSize || after.size() != newSize || overruns) {
      throw malformed(first, "this hunk's lines do not add up to its header");
    }
    hunks.add(
        new Hunk(
            Math.max(0, Integer.parseInt(header.group(1)) - (oldSize == 0 ? 0 : 1)),
            before,
            after));
    return at;
  }

  /** The name in a header line: a tab starts the date, and git quotes unusual bytes in octal. */
  private static String name(String header) {
    String name = header.substring(4).replaceFirst("\t.*", "").strip();
    if (name.length() < 2 || !name.startsWith("\"") || !name.endsWith("\"")) {
      return name;
    }
    try {
      String bytes =
          new String(
                  name.substring(1, name.length() - 1).getBytes(UTF_8), StandardCharsets.ISO_8859_1)
              .translateEscapes();
      return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    } catch (IllegalArgumentException e) {
      throw HotloopException.badInput(
          "The patch names a file with a broken escape: " + name, ADVICE);
    }
  }

  private static HotloopException malformed(int index, String reason) {
    return HotloopException.badInput(
        "The patch is malformed at line " + (index + 1) + ": " + reason + ".", ADVICE);
  }
}
