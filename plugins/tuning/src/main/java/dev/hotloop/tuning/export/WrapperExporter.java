package dev.hotloop.tuning.export;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RecipeExporter;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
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
    return "Build afresh (make clean, or a new CMake folder) with CC="
        + Command.quote(folder.resolve(Exports.C_WRAPPER).toString())
        + " (CXX: "
        + Exports.CXX_WRAPPER
        + " beside it), or include "
        + Exports.MAKE_SNIPPET
        + " or "
        + Exports.CMAKE_SNIPPET
        + " from there.";
  }
}
