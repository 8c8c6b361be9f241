package dev.hotloop.tuning.recipe;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.core.text.TomlText;
import dev.hotloop.tuning.passes.PassList;
import dev.hotloop.tuning.passes.PassLists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads a recipe file for one project. Its pipelines come out nested and confirmed by opt. */
public final class RecipeReader {
  static final long VERSION = 1;
  private static final int MAX_BYTES = 1 << 20;
  private static final List<String> FILE_KEYS = List.of("passes", "opt-options", "codegen-options");
  private static final List<String> TOP_KEYS =
      List.of("version", "passes", "opt-options", "codegen-options", "files");

  private final Path file;
  private final Project project;
  private final PassLists passLists;
  private final Job job;

  private RecipeReader(Path file, Project project, PassLists passLists, Job job) {
    this.file = file;
    this.project = project;
    this.passLists = passLists;
    this.job = job;
  }

  public static Recipe read(Path file, Project project, PassLists passLists, Job job) {
    return new RecipeReader(file, project, passLists, job).read();
  }

  private Recipe read() {
    TomlTable top = parse();
    checkVersion(top);
    checkKeys(top, TOP_KEYS);
    Optimization defaults = optimization(top, Optimization.AS_CONFIGURED);
    var files = new TreeMap<String, Optimization>();
    if (top.contains("files")) {
      TomlTable entries = table(top, "files");
      for (String key : entries.keySet()) {
        String source = sourceName(entries, key);
        TomlTable entry = table(entries, key);
        checkKeys(entry, FILE_KEYS);
        if (files.put(source, optimization(entry, defaults)) != null) {
          throw fault(entries, key, source + " has two entries.", "Keep one.");
        }
      }
    }
    return new Recipe(defaults, files);
  }

  private TomlTable parse() {
    try {
      if (Files.size(file) > MAX_BYTES || !Files.isRegularFile(file)) {
        throw HotloopException.badInput(
            file + " is not a recipe.", "A recipe is a TOML file of at most 1 MiB.");
      }
    } catch (IOException e) {
      throw HotloopException.io("read the recipe", e);
    }
    TomlParseResult result = TomlText.parse(file, String.join("\n", SourceText.lines(file)));
    if (result.hasErrors()) {
      TomlParseError error = result.errors().getFirst();
      throw HotloopException.badInput(
          place(error.position()) + ": " + error.getMessage() + ".",
          "A recipe is TOML, as in\n  version = 1\n  passes = \"O3\"");
    }
    return result;
  }

  private void checkVersion(TomlTable top) {
    if (!(top.get("version") instanceof Long version) || version < 1) {
      throw fault(
          top, "version", "A recipe must name its version.", "Begin it with: version = " + VERSION);
    }
    if (version > VERSION) {
      throw fault(
          top,
          "version",
          "This recipe is of version "
              + version
              + ", and this Hotloop reads version "
              + VERSION
              + ".",
          "Use a newer Hotloop.");
    }
  }

  private void checkKeys(TomlTable table, List<String> known) {
    for (String key : table.keySet()) {
      if (!known.contains(key)) {
        throw fault(
            table,
            key,
            "Unknown key `" + key + "`.",
            "Did you mean `" + Spelling.nearest(key, known).orElseThrow() + "`?");
      }
    }
  }

  private String sourceName(TomlTable entries, String key) {
    List<String> sources =
        project.build().units().stream()
            .map(unit -> project.root().relativize(unit.source()).toString())
            .toList();
    String name =
        key.contains("\0")
            ? key
            : project.root().relativize(project.root().resolve(key).normalize()).toString();
    if (!sources.contains(name)) {
      throw fault(
          entries,
          key,
          "The project compiles no file " + key + ".",
          Spelling.nearest(key, sources)
              .map(near -> "Did you mean [files.\"" + near + "\"]?")
              .orElse(""));
    }
    return name;
  }

  /** A key that the table lacks keeps the inherited value. */
  private Optimization optimization(TomlTable table, Optimization inherited) {
    return new Optimization(
        table.contains("passes") ? passes(table) : inherited.passes(),
        options(table, "opt-options", inherited.optOptions()),
        options(table, "codegen-options", inherited.codegenOptions()));
  }

  private String passes(TomlTable table) {
    if (!(table.get("passes") instanceof String text)) {
      throw fault(
          table, "passes", "`passes` must be a string.", "Write it as in passes = \"sroa,gvn\".");
    }
    String where = place(table.inputPositionOf("passes")) + ", in `passes`";
    PassList list = passLists.resolve(where, text, job);
    list.repairs().forEach(job::note);
    return list.passes();
  }

  private List<String> options(TomlTable table, String key, List<String> inherited) {
    if (!table.contains(key)) {
      return inherited;
    }
    if (!(table.get(key) instanceof TomlArray array)
        || !array.toList().stream().allMatch(String.class::isInstance)) {
      throw fault(
          table,
          key,
          "`" + key + "` must be a list of strings.",
          "Write it as in " + key + " = [\"-inline-threshold=500\"].");
    }
    List<String> options = array.toList().stream().map(String.class::cast).toList();
    for (String option : options) {
      Optional<OptionRules.Refusal> refusal =
          OptionRules.judge(option, options, project.check().tolerance() > 0);
      if (refusal.isPresent()) {
        throw fault(table, key, refusal.get().reason(), refusal.get().nextStep());
      }
    }
    return options;
  }

  private TomlTable table(TomlTable parent, String key) {
    if (parent.get(List.of(key)) instanceof TomlTable table) {
      return table;
    }
    throw fault(
        parent, key, "`" + key + "` must be a table.", "Write it as in [files.\"src/main.c\"].");
  }

  private HotloopException fault(TomlTable table, String key, String summary, String nextStep) {
    return HotloopException.badInput(
        place(table.inputPositionOf(List.of(key))) + ": " + summary, nextStep);
  }

  private String place(@Nullable TomlPosition position) {
    return position == null ? file.toString() : file + ":" + position.line();
  }
}
