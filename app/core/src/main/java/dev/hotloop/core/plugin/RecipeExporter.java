package dev.hotloop.core.plugin;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import java.nio.file.Path;

/** A service that writes what builds a recipe without Hotloop. */
public interface RecipeExporter {

  /** The recipe as a file would hold it. */
  String text(Recipe recipe);

  /** Refuses a folder that {@link #export} would refuse. */
  void requireWritable(Path folder);

  /** Deletes the files of an earlier export. */
  void clear(Path folder);

  /** Writes files for the sources with the build's patch applied, and says how to use them. */
  String export(Workspace workspace, Build build, Path folder, Job job);
}
