package dev.hotloop.tuning.export;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RecipeExporter;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.recipe.RecipeWriter;
import java.nio.file.Path;

/** Exports recipes that others have put together. */
public final class WrapperExporter implements RecipeExporter {
  @Override
  public String text(Recipe recipe) {
    return RecipeWriter.text(recipe);
  }

  @Override
  public void requireWritable(Path folder) {
    Exports.requireWritable(folder);
  }

  @Override
  public void clear(Path folder) {
    Exports.clear(folder);
  }

  @Override
  public String export(Workspace workspace, Build build, Path folder, Job job) {
    Exports.writeForPatched(workspace, build, folder, job);
    return "Build afresh (make clean, or a new CMake folder), in one of these ways:\n"
        + Exports.uses(folder).indent(2).stripTrailing();
  }
}
