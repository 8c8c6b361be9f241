package dev.hotloop.model.language;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.io.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code .pam} files, with those that they include. */
public final class ModelFiles {
  public static final String ENDING = ".pam";
  public static final Set<String> KEYWORDS = Parser.KEYWORDS;
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_FILES = 32;

  private final Set<Path> read = new HashSet<>();
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();

  private ModelFiles() {}

  /** What a machine's file defines takes the place of the program's own definition of that name. */
  public static Model read(Path program, @Nullable Path machine) {
    var declarations = declared(program);
    if (machine != null) {
      declarations.putAll(declared(machine));
    }
    return new Elaborator(declarations).model(String.valueOf(program.getFileName()));
  }

  /** A model that includes no file. */
  public static Model parse(String name, String text) {
    var files = new ModelFiles();
    files.add(Path.of(name), text.lines().toList());
    return new Elaborator(files.declarations).model(name);
  }

  /** The parameters that a file gives values to. */
  public static Map<String, Double> values(Path file) {
    return new Elaborator(declared(file)).values();
  }

  private static Map<String, Declaration> declared(Path file) {
    var files = new ModelFiles();
    files.include(file);
    return files.declarations;
  }

  private void include(Path file) {
    if (!read.add(RealPaths.of(file))) {
      return;
    }
    if (!Files.isRegularFile(file)) {
      throw HotloopException.badInput(
          file + (Files.exists(file) ? " is not a file." : " does not exist."), "");
    }
    if (file.toFile().length() > MOST_BYTES || read.size() > MOST_FILES) {
      throw HotloopException.badInput(
          file + " is too much: a model has at most " + MOST_FILES + " files of 1 MiB each.",
          "Loops and named processes say the same in less.");
    }
    add(file, SourceText.lines(file));
  }

  private void add(Path file, List<String> lines) {
    for (Declaration declaration :
        new Parser(Lexer.tokens(String.valueOf(file.getFileName()), lines)).declarations()) {
      Token name = declaration.name();
      if (declaration instanceof Declaration.Include) {
        if (name.text().contains("\0") || !Files.isRegularFile(file.resolveSibling(name.text()))) {
          throw name.error("There is no file " + name.quoted() + " beside this one.", "");
        }
        include(file.resolveSibling(name.text()));
        continue;
      }
      Declaration earlier = declarations.get(name.text());
      // A program may name the parameters that its machine gives values to.
      if (earlier == null
          || (earlier instanceof Declaration.Param(var _, Node value)
              && value == null
              && declaration instanceof Declaration.Param)) {
        declarations.put(name.text(), declaration);
      } else if (!(earlier instanceof Declaration.Param
          && declaration instanceof Declaration.Param(var _, Node own)
          && own == null)) {
        throw name.error(
            name.quoted() + " is defined already, at " + earlier.name().place() + ".", "");
      }
    }
  }
}
