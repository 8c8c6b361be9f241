package dev.hotloop.core.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Json;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Files that a compiler should read in place of the user's, under the user's names.
 *
 * @param contents by the user's path, each a copy in the source archive
 */
record Overlay(Map<Path, Path> contents) {
  static final Overlay NONE = new Overlay(Map.of());

  private record Entry(
      String type,
      String name,
      @com.fasterxml.jackson.annotation.JsonProperty("external-contents") String contents) {}

  private record Description(
      int version,
      @com.fasterxml.jackson.annotation.JsonProperty("use-external-names") boolean useExternalNames,
      List<Entry> roots) {}

  static Overlay of(Project project, String patch) {
    var archive = new SourceArchive(project);
    var contents = new TreeMap<Path, Path>();
    for (Patch.FilePatch change : Patch.parse(patch).files()) {
      Path file = resolve(project, change.path());
      Path current = contents.getOrDefault(file, file);
      boolean exists = Files.isRegularFile(current);
      if (!exists && !change.creates()) {
        throw HotloopException.badInput(
            "The patch changes " + change.path() + ", which is not in " + project.root() + ".",
            "It must apply there with `patch -p1`, so its names need one leading folder, as in a/src/main.c.");
      }
      SourceText before = exists ? SourceText.read(current) : new SourceText(List.of(), UTF_8);
      contents.put(
          file,
          archive.keep(new SourceText(change.applyTo(before.lines()), before.charset()).bytes()));
    }
    return new Overlay(contents);
  }

  private static Path resolve(Project project, String path) {
    try {
      return project.root().resolve(path).normalize();
    } catch (InvalidPathException e) {
      throw HotloopException.badInput("The patch names an impossible file: " + e.getMessage(), "");
    }
  }

  /** Also covers the other names, through links, by which these files reach a replaced one. */
  Overlay withAliasesAmong(List<Path> files) {
    var all = new TreeMap<>(contents);
    contents.forEach((replaced, content) ->
        files.stream()
            .filter(file -> FileTrees.same(file, replaced))
            .forEach(file -> all.putIfAbsent(file, content)));
    return new Overlay(all);
  }

  /** The flags that make clang read through the overlay; their file goes into the folder. */
  List<String> clangFlags(Path folder) {
    if (contents.isEmpty()) {
      return List.of();
    }
    Path file = folder.resolve("overlay.json");
    FileTrees.writeWhole(
        file,
        Json.MAPPER.writeValueAsBytes(
            new Description(
                0,
                false,
                contents.entrySet().stream()
                    .map(entry ->
                        new Entry("file", entry.getKey().toString(), entry.getValue().toString()))
                    .toList())));
    return List.of("-ivfsoverlay", file.toString());
  }
}
