package dev.hotloop.core.optimize;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RecipeExporter;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes an optimisation's patch and recipe, which work without Hotloop. */
public final class Takeaway {
  public static final String PATCH = "optimized.patch";

  private Takeaway() {}

  /** Said before the search, so that none is wasted. */
  public static void requireWritable(Workspace workspace, Path folder) {
    workspace
        .services()
        .first(RecipeExporter.class)
        .ifPresent(exporter -> exporter.requireWritable(folder));
  }

  /**
   * A gain replaces all of an earlier export; no gain leaves it. Returns what to do with the files,
   * a step a line.
   */
  public static List<String> write(
      Workspace workspace, OptimizeResult result, Path folder, Job job) {
    requireWritable(workspace, folder);
    if (!result.won()) {
      job.note("Nothing beat your build, so " + folder + " was left as it is.");
      return List.of();
    }
    if (!workspace.builder().build(Variant.BASELINE, job).key().equals(result.baselineKey())) {
      throw HotloopException.badInput(
          "The sources, flags, compiler or target have changed since, so this result is about other code.",
          "Undo the change, or optimize again.");
    }
    Path root = workspace.project().root();
    Path place = folder.toAbsolutePath().normalize();
    Optional<RecipeExporter> exporter = workspace.services().first(RecipeExporter.class);
    var steps = new ArrayList<String>();
    exporter.ifPresent(each -> each.clear(place));
    FileTrees.writeWhole(place.resolve(PATCH), Patch.bytes(result.variant().patch(), root));
    if (!result.variant().patch().isEmpty()) {
      steps.add(
          "In "
              + root
              + ": patch -p1 < "
              + Command.quote(workspace.project().displayName(place.resolve(PATCH).toString())));
    }
    if (!result.variant().recipe().equals(Recipe.BASELINE)) {
      steps.add(
          exporter
              .orElseThrow(
                  () -> HotloopException.toolMissing("No installed plugin exports recipes.", ""))
              .export(workspace, workspace.builder().build(result.variant(), job), place, job));
    }
    return steps;
  }
}
