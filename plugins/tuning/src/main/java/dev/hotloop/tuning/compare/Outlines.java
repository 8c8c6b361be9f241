package dev.hotloop.tuning.compare;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.tuning.passes.PassLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Writes out a recipe with one pass or option a line, so that two can be diffed. */
public final class Outlines {
  private final Project project;
  private final PassLists passLists;

  public Outlines(Workspace workspace) {
    project = workspace.project();
    passLists = new PassLists(workspace.toolchain());
  }

  public List<String> of(Recipe recipe, Job job) {
    var lines = new ArrayList<>(of(recipe.defaults(), job));
    for (var entry : new TreeMap<>(recipe.files()).entrySet()) {
      lines.add("# for " + entry.getKey());
      lines.addAll(of(entry.getValue(), job));
    }
    return lines;
  }

  private List<String> of(Optimization optimization, Job job) {
    var lines = new ArrayList<String>();
    optimization.optOptions().forEach(option -> lines.add("# opt " + option));
    optimization.codegenOptions().forEach(option -> lines.add("# codegen " + option));
    Optional<String> passes =
        optimization.passes().isEmpty() ? ownLevel() : Optional.of(optimization.passes());
    lines.addAll(
        passes
            .map(list -> passLists.expand(list, job))
            .orElse(List.of("# each file at its own level")));
    return lines;
  }

  /** The level of the baseline, if all of its files share one. */
  private Optional<String> ownLevel() {
    List<String> levels = project.build().units().stream().map(Outlines::level).distinct().toList();
    return levels.size() == 1 ? Optional.of(levels.getFirst()) : Optional.empty();
  }

  /** The level that a file's own flags name. */
  public static String level(SourceUnit unit) {
    String flag =
        unit.flags().reversed().stream()
            .filter(each -> each.startsWith("-O"))
            .findFirst()
            .orElse("-O3");
    return switch (flag) {
      case "-O", "-Og", "-O1" -> "O1";
      case "-O2", "-Os", "-Oz" -> flag.substring(1);
      default -> "O3";
    };
  }
}
