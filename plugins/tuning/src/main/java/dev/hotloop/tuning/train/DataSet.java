package dev.hotloop.tuning.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.text.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JacksonException;

/** One platform's measurements: {@code data/PLATFORM/FAMILY.jsonl.gz}, a program a line. */
public record DataSet(Path folder) {
  private static final String ENDING = ".jsonl.gz";

  public static DataSet of(Path training, String platform) {
    return new DataSet(training.resolve("data").resolve(platform));
  }

  /** Those of every platform that was measured. */
  public static List<DataSet> all(Path training) {
    return FileTrees.list(training.resolve("data")).stream()
        .filter(Files::isDirectory)
        .sorted()
        .map(DataSet::new)
        .toList();
  }

  public String platform() {
    return folder.getFileName().toString();
  }

  public List<String> families() {
    return FileTrees.list(folder).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.endsWith(ENDING))
        .map(name -> name.substring(0, name.length() - ENDING.length()))
        .sorted()
        .toList();
  }

  public List<ProgramRuns> read(String family) {
    Path file = folder.resolve(family + ENDING);
    if (!Files.exists(file)) {
      return List.of();
    }
    try (var lines =
        new BufferedReader(
            new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), UTF_8))) {
      return lines.lines().map(line -> Json.MAPPER.readValue(line, ProgramRuns.class)).toList();
    } catch (IOException | UncheckedIOException | JacksonException e) {
      throw HotloopException.badInput(
          file + " is not a data set that Hotloop wrote: " + e.getMessage(),
          "Restore it, or delete it and collect that family again.");
    }
  }

  /** Adds a program's measurements, in place of any earlier ones. */
  public void put(ProgramRuns runs) {
    var programs = new TreeMap<String, ProgramRuns>();
    read(runs.family()).forEach(earlier -> programs.put(earlier.program(), earlier));
    programs.put(runs.program(), runs);
    var bytes = new ByteArrayOutputStream();
    try {
      try (var zipped = new GZIPOutputStream(bytes)) {
        for (ProgramRuns program : programs.values()) {
          zipped.write((Json.MAPPER.writeValueAsString(program) + "\n").getBytes(UTF_8));
        }
      }
      FileTrees.writeWhole(
          Files.createDirectories(folder).resolve(runs.family() + ENDING), bytes.toByteArray());
    } catch (IOException e) {
      throw HotloopException.io("write to " + folder, e);
    }
  }
}
