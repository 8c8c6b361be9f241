package dev.hotloop.tuning.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.Project;
import dev.hotloop.tuning.recipe.RecipeWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes what a user takes away from tuning. None of it needs Hotloop. */
public final class Exports {
  public static final String RECIPE = "recipe.toml";
  public static final String C_WRAPPER = "hotloop-cc";
  public static final String CXX_WRAPPER = "hotloop-c++";
  public static final String MAKE_SNIPPET = "hotloop.mk";
  public static final String CMAKE_SNIPPET = "hotloop.cmake";

  /** For an export of what a search only predicted. */
  public static final String UNCHECKED =
      "The search did not run the program, so this is predicted and unchecked. Compare it with your build first.";

  /** Near the top of each file but the recipe, which has a heading of its own. */
  static final String MARK = "# Exported by Hotloop; the next export replaces this file.";

  private static final int MARK_WITHIN_BYTES = 400;
  private static final String RECIPE_SCRIPT = "recipe.sh";
  private static final List<String> RESOURCES =
      List.of(C_WRAPPER, CXX_WRAPPER, MAKE_SNIPPET, CMAKE_SNIPPET, "arguments.sh", "tuned-file.sh");

  private Exports() {}

  /**
   * Writes the recipe, the compiler wrappers and the Make and CMake snippets, for the sources as
   * they are now. The recipe is built first, but the program is not run.
   *
   * @return the files
   */
  public static List<Path> write(Workspace workspace, Recipe recipe, Path folder, Job job) {
    requireWritable(folder);
    return write(
        workspace, workspace.builder().build(new Variant("export", recipe, ""), job), folder, job);
  }

  /**
   * The same for the recipe of one of this workspace's builds. The wrapper warns of any text but
   * the one that went into that build.
   */
  public static List<Path> write(Workspace workspace, Build build, Path folder, Job job) {
    if (!build.variant().patch().isEmpty()) {
      throw HotloopException.badInput(
          build.variant().name() + " holds a patch, and a compiler wrapper changes no source.",
          "Apply the patch, then export the recipe.");
    }
    return writeForPatched(workspace, build, folder, job);
  }

  /** For a user who is told to apply the build's patch first. */
  @CanIgnoreReturnValue
  static List<Path> writeForPatched(Workspace workspace, Build build, Path folder, Job job) {
    requireWritable(folder);
    job.progress("Writing " + folder);
    String script = RecipeScript.text(workspace, build, RealPaths.of(folder), job);
    for (String name : RESOURCES) {
      Destinations.replace(
          folder.resolve(name),
          name.equals(C_WRAPPER) || name.equals(CXX_WRAPPER),
          file -> Files.write(file, resource(name)));
    }
    Destinations.replace(
        folder.resolve(RECIPE_SCRIPT), false, file -> Files.writeString(file, script));
    Destinations.replace(
        folder.resolve(RECIPE), false, file -> RecipeWriter.write(build.variant().recipe(), file));
    return filesIn(folder);
  }

  /** Refuses a folder that {@link #write} would refuse. It creates nothing. */
  public static void requireWritable(Path folder) {
    Destinations.requireFolder(folder);
    for (Path file : filesIn(folder)) {
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isEarlierExport(file)) {
        throw HotloopException.badInput(
            "The export would replace " + file + ", which Hotloop did not write.",
            "Name another folder, or move that file away.");
      }
    }
  }

  static void clear(Path folder) {
    filesIn(folder).stream().filter(Exports::isEarlierExport).forEach(FileTrees::delete);
  }

  /** Copies a build's program to a file, and the project's shared libraries beside it. */
  public static void executable(Build build, Path file) {
    Executables.copy(build, file);
  }

  /** Refuses a file that {@link #executable} would refuse. It builds and creates nothing. */
  public static void requireWritableExecutable(Project project, Path file) {
    Executables.requireWritable(project, file);
  }

  private static List<Path> filesIn(Path folder) {
    return Stream.of(List.of(RECIPE), RESOURCES, List.of(RECIPE_SCRIPT))
        .flatMap(List::stream)
        .map(folder::resolve)
        .toList();
  }

  private static boolean isEarlierExport(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    return file.endsWith(RECIPE)
        ? RecipeWriter.wrote(file)
        : new String(Destinations.head(file, MARK_WITHIN_BYTES), UTF_8).contains(MARK);
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Exports.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    }
  }

  /** The commands that build with an export, a line each. Make would split a CC at its spaces. */
  public static String uses(Path folder) {
    return """
    %s FLAGS... SOURCES...
    make -f %s -f Makefile
    cmake -DCMAKE_PROJECT_INCLUDE=%s ...
    """
        .formatted(
            word(folder, C_WRAPPER), word(folder, MAKE_SNIPPET), word(folder, CMAKE_SNIPPET));
  }

  private static String word(Path folder, String file) {
    return Command.quote(folder.resolve(file).toString());
  }
}
