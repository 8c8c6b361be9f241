package dev.hotloop.tuning.recipe;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.tuning.passes.PassLists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Writes a recipe as the file that {@link RecipeReader} reads back to the same recipe. */
public final class RecipeWriter {
  private static final String HEADING = "# Use with: hotloop compare PATH --recipe FILE\n";

  private RecipeWriter() {}

  /** Whether a file starts as those do that are written here. */
  public static boolean wrote(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return HEADING.equals(new String(in.readNBytes(HEADING.length()), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
  }

  public static String text(Recipe recipe) {
    var text = new StringBuilder(HEADING);
    text.append("version = ").append(RecipeReader.VERSION).append('\n');
    text.append(keys(recipe.defaults()));
    new TreeMap<>(recipe.files())
        .forEach((name, own) ->
            text.append("\n[files.").append(quote(name)).append("]\n").append(keys(own)));
    return text.toString();
  }

  public static void write(Recipe recipe, Path file) {
    try {
      Files.writeString(file, text(recipe));
    } catch (IOException e) {
      throw HotloopException.io("write the recipe", e);
    }
  }

  private static String keys(Optimization optimization) {
    String passes = optimization.passes().isEmpty() ? PassLists.BASELINE : optimization.passes();
    return "passes = "
        + quote(passes)
        + "\nopt-options = "
        + list(optimization.optOptions())
        + "\ncodegen-options = "
        + list(optimization.codegenOptions())
        + "\n";
  }

  private static String list(List<String> values) {
    return values.stream().map(RecipeWriter::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quote(String value) {
    return "\"" + Toml.tomlEscape(value) + "\"";
  }
}
