package dev.hotloop.tuning.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.export.Exports;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeReader;
import dev.hotloop.tuning.search.Winners;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hotloop export}. */
@Command(
    name = "export",
    footer = {"", "Example:", "  hotloop export . --to tuned"},
    description =
        "Write a recipe as a compiler wrapper and Make and CMake snippets, which work without Hotloop.")
public final class ExportCommand implements ProjectCommand {
  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Passes and LLVM options, per file (default: the last search's winner).")
  @Nullable Path recipe;

  @Option(
      names = "--to",
      paramLabel = "DIR",
      description = "The folder to write; only an earlier export in it is replaced.")
  @Nullable Path folder;

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    if (folder == null) {
      throw HotloopException.badInput(
          "export needs --to.", "Name a folder, as in: hotloop export . --to tuned");
    }
    Exports.requireWritable(folder);
    Recipe read =
        recipe == null
            ? lastWinner(workspace, job)
            : RecipeReader.read(
                recipe, workspace.project(), new PassLists(workspace.toolchain()), job);
    Path absolute = folder.toAbsolutePath();
    return new Written(absolute, Exports.write(workspace, read, absolute, job));
  }

  private static Recipe lastWinner(Workspace workspace, Job job) {
    Winners.Last last =
        Winners.last(workspace, job)
            .orElseThrow(() ->
                HotloopException.badInput(
                    "No search of the sources as they are now has a winner to export.",
                    "Run `hotloop tune` first, or give --recipe. A search for a target needs the same --target here; one for a --platform exports with `tune --export`."));
    if (!last.confirmed()) {
      job.note(Exports.UNCHECKED);
    }
    return last.recipe();
  }

  private record Written(Path folder, List<Path> files) implements Report {
    record Json(String folder, List<String> files) {}

    @Override
    public String text() {
      return """
      Wrote %d files to %s. The recipe builds; the program was not run.
      Use it in a clean build, in one of these ways:
      """
              .formatted(files.size(), folder)
          + Exports.uses(folder).indent(2);
    }

    @Override
    public Object json() {
      return new Json(folder.toString(), files.stream().map(Path::toString).toList());
    }
  }
}
