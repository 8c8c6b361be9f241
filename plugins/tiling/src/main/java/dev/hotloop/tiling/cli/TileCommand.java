package dev.hotloop.tiling.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.search.TileRequest;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.tiling.search.Tiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop tile}. */
@Command(
    name = "tile",
    footer = {"", "Example:", "  hotloop tile . --budget 2m --patch tiled.patch"},
    description = {
      "Fuse, reorder and tile the hot loop nests, and hand back a patch.",
      "A cache model proposes plans, each is timed and checked, and the winner is confirmed."
    })
public final class TileCommand implements ProjectCommand {
  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "How long to search, as in 30s or 5m (default: 60s).")
  @Nullable String budget;

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description = "Write the patch, for `patch -p1`. It is empty if nothing won.")
  @Nullable Path patch;

  @Option(names = "--apply", description = "Change the source files.")
  boolean apply;

  @Option(
      names = "--no-measure",
      description = "Never run the program. The answer is predicted and unchecked.")
  boolean noMeasure;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "With --no-measure, the value of a size that is not a constant.")
  Map<String, Long> sizes = new LinkedHashMap<>();

  @Option(
      names = "--openmp",
      description =
          "Also share a parallel loop over tiles among threads. Its gain is reported apart.")
  boolean openMp;

  @Option(
      names = "--machine",
      paramLabel = "FILE",
      description = "Plan for the caches in this file, in place of this machine's.")
  @Nullable Path machine;

  @Option(
      names = "--grid",
      description = "Time every combination of tile sizes, in place of the model's picks.")
  boolean grid;

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    if (noMeasure ? openMp || grid : !sizes.isEmpty()) {
      throw HotloopException.badInput(
          noMeasure
              ? "--openmp and --grid need runs of the program."
              : "--set needs --no-measure, since a run shows the real sizes.",
          "Leave one of them out.");
    }
    if (sizes.values().stream().anyMatch(size -> size < 0 || size > Integer.MAX_VALUE)) {
      throw HotloopException.badInput("--set takes sizes from 0 to " + Integer.MAX_VALUE + ".", "");
    }
    if (patch != null) {
      requireWritable(patch);
    }
    Duration time = budget == null ? TileRequest.DEFAULT_BUDGET : TimeLimits.budget(budget);
    TileResult result =
        Tiler.tile(
                workspace,
                new TileRequest(time, !noMeasure, openMp, grid, machine, sizes, null),
                _ -> {},
                job)
            .result();
    if (patch != null) {
      try {
        Files.write(patch, FileEdit.patchBytes(result.edits()));
      } catch (IOException e) {
        throw HotloopException.io("write " + patch, e);
      }
    }
    if (apply && !result.edits().isEmpty()) {
      FileEdit.apply(workspace.project().root(), result.edits());
      job.note(
          "Changed "
              + result.edits().stream().map(FileEdit::path).collect(Collectors.joining(", "))
              + ".");
    }
    return new TileReport(result, patch != null || apply);
  }

  /** Said before the search, so that none is wasted, and no source is lost to a slip. */
  private static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    boolean writable =
        Files.exists(file)
            ? Files.isWritable(file) && !Files.isDirectory(file)
            : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
    if (!writable) {
      throw HotloopException.badInput(
          "The patch cannot be written to " + file + ".",
          "Name a file in a folder that exists and that you may write to.");
    }
    if (Files.isRegularFile(file)
        && SourceText.lines(file).stream()
            .findFirst()
            .filter(first -> !first.matches("(--- |diff ).*"))
            .isPresent()) {
      throw HotloopException.badInput(file + " exists and is not a patch.", "Name another file.");
    }
  }
}
