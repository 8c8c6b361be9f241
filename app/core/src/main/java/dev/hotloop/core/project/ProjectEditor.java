package dev.hotloop.core.project;

import dev.hotloop.core.HotloopException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tomlj.MutableTomlArray;
import org.tomlj.MutableTomlTable;
import org.tomlj.Toml;
import org.tomlj.TomlComment;

/** Changes settings in an existing project file, and leaves all else in it as it was written. */
public final class ProjectEditor {
  private final Path file;
  private final String original;
  private final ProjectSettings settings;

  /** Reads the file, which must be valid. */
  public ProjectEditor(Path file) {
    this.file = file;
    original = ProjectFile.text(file);
    settings = ProjectFile.parse(file, original).settings();
  }

  public ProjectSettings settings() {
    return settings;
  }

  /** The file's text with other settings. */
  public String text(ProjectSettings changed) {
    MutableTomlTable document = Toml.parse(original);
    List<ProjectEntries.Entry> before = ProjectEntries.of(settings);
    List<ProjectEntries.Entry> after = ProjectEntries.of(changed);
    for (int i = 0; i < after.size(); i++) {
      ProjectEntries.Entry entry = after.get(i);
      if (!Objects.equals(before.get(i).value(), entry.value())) {
        put(document.getOrCreateTable(entry.table()), entry.key(), entry.value());
      }
    }
    return document.isModified() ? document.toToml() : original;
  }

  static void put(MutableTomlTable table, String key, @Nullable Object value) {
    List<String> path = List.of(key);
    switch (value) {
      case null -> remove(table, path);
      case List<?> items when table.get(path) instanceof MutableTomlArray array ->
          update(array, items);
      case List<?> items -> table.set(path, MutableTomlArray.copyOf(items));
      case Map<?, ?> variables -> {
        if (!table.contains(path)) {
          table.set(path, MutableTomlTable.createInline());
        }
        update(table.getOrCreateTable(path), variables);
      }
      default -> table.set(path, value);
    }
  }

  /** The comments on a key outlive it. */
  private static void remove(MutableTomlTable table, List<String> path) {
    List<String> comments =
        table.comments(path).stream().map(TomlComment::lines).flatMap(List::stream).toList();
    if (!comments.isEmpty()) {
      table.insertCommentBefore(path, comments);
    }
    table.remove(path);
  }

  /** Item by item, so that those which stay keep their spelling and comments. */
  private static void update(MutableTomlArray array, List<?> items) {
    for (int i = 0; i < items.size(); i++) {
      while (i < array.size() && !items.subList(i, items.size()).contains(array.get(i))) {
        array.remove(i);
      }
      if (i == array.size()) {
        array.add(items.get(i));
      } else if (!array.get(i).equals(items.get(i))) {
        array.insertBefore(i, items.get(i));
      }
    }
    while (array.size() > items.size()) {
      array.remove(items.size());
    }
  }

  private static void update(MutableTomlTable table, Map<?, ?> variables) {
    List.copyOf(table.keySet()).stream()
        .filter(name -> !variables.containsKey(name))
        .forEach(name -> remove(table, List.of(name)));
    variables.forEach((name, value) -> {
      if (!value.equals(table.get(List.of(name.toString())))) {
        table.set(List.of(name.toString()), value);
      }
    });
  }

  /** Replaces the file in one step, unless something else has changed it since it was read. */
  public void save(String text) {
    if (!ProjectFile.text(file).equals(original)) {
      throw HotloopException.badInput(
          file + " has changed since it was read, and was left as it is.",
          "Open it again, and repeat the edit.");
    }
    if (text.equals(original)) {
      return;
    }
    try {
      Path real = file.toRealPath();
      boolean crlf = Files.readString(real, StandardCharsets.ISO_8859_1).contains("\r\n");
      Path copy = Files.createTempFile(ProjectPaths.folderOf(real), ".hotloop-", ".toml");
      try {
        Files.writeString(copy, crlf ? text.replace("\n", "\r\n") : text);
        Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(real));
        Files.move(copy, real, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw HotloopException.io("write " + file, e);
    }
  }
}
