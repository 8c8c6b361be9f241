package dev.hotloop.tuning.export;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Workshop;
import dev.hotloop.core.io.RealPaths;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.SourceUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes recipe.sh: all that the compiler wrapper knows of one project and recipe. */
final class RecipeScript {
  private static final String HEADING =
      """
      # shellcheck shell=sh disable=SC2034,SC2016,SC1003,SC1112 # data for hotloop-cc
      %s
      # Part of hotloop-cc: recipe.toml, as the shell reads it. After editing that, export again.
      """
          .formatted(Exports.MARK);

  private final Path root;
  private final Build build;
  private final StringBuilder text = new StringBuilder(HEADING);

  private RecipeScript(Path root, Build build) {
    this.root = root;
    this.build = build;
  }

  static String text(Workspace workspace, Build build, Path folder, Job job) {
    var script = new RecipeScript(workspace.project().root(), build);
    List<SourceUnit> units = workspace.project().build().units();
    String rootFromHere = folder.relativize(RealPaths.of(script.root)).toString();
    script.assign("\nllvm_version", workspace.toolchain().llvmVersion());
    script.assign("llvm_home", workspace.toolchain().llvmHome().toString());
    script.assign("root_from_here", rootFromHere.isEmpty() ? "." : rootFromHere);
    script.text.append(GccFlags.script(units));
    try (Workshop workshop = workspace.builder().workshop(build)) {
      script.entries(units, workshop, job);
    }
    return script.text.toString();
  }

  /** The recipe's defaults are spelled out by file, so that they reach none outside the project. */
  private void entries(List<SourceUnit> units, Workshop workshop, Job job) {
    var tuned = new TreeMap<String, SourceUnit>();
    for (SourceUnit unit : units) {
      String name = root.relativize(unit.source()).toString();
      if (unit.language() == SourceUnit.Language.IR) {
        job.note(
            name
                + " is IR, which the wrapper compiles as it stands: unlike Hotloop, it leaves the marks of -O0 in.");
      }
      if (unit.language() != SourceUnit.Language.ASSEMBLY
          && !optimizationOf(name).equals(Optimization.AS_CONFIGURED)) {
        tuned.putIfAbsent(name, unit);
      }
    }
    var index = new StringBuilder(tuned.isEmpty() ? "  :\n" : "");
    int count = 0;
    for (var file : tuned.entrySet()) {
      String function = "entry_" + ++count;
      entry(function, file.getKey(), file.getValue(), workshop);
      index.append("  \"$1\" " + function + " " + Command.quote(file.getKey()) + "\n");
    }
    text.append("\n# Calls a function with each entry and its file.\n")
        .append("tuned_files() {\n" + index + "}\n");
  }

  private void entry(String function, String name, SourceUnit unit, Workshop workshop) {
    Optimization optimization = optimizationOf(name);
    text.append("\n" + function + "() {\n");
    assign("  passes", optimization.passes());
    call("opt_options", optimization.optOptions());
    call("codegen_options", optimization.codegenOptions());
    call("tuned_with", unit.flags().stream().filter(flag -> flag.matches("-[Omf][^/]*")).toList());
    text.append("  tuned_text");
    Set<Path> read = Set.copyOf(workshop.sourcesOf(name));
    for (Build.SourceFile file : build.sources()) {
      if (file.path().equals(unit.source())
          || (read.contains(file.path()) && file.path().startsWith(root))) {
        text.append(" \\\n    " + sha256(file.content()) + " ")
            .append(Command.quote(root.relativize(file.path()).toString()));
      }
    }
    text.append("\n}\n");
  }

  private Optimization optimizationOf(String name) {
    Recipe recipe = build.variant().recipe();
    return recipe.files().getOrDefault(name, recipe.defaults());
  }

  private void assign(String variable, String value) {
    text.append(variable + "=" + Command.quote(value) + "\n");
  }

  private void call(String function, List<String> words) {
    text.append(
        words.stream()
            .map(word -> " " + Command.quote(word))
            .collect(Collectors.joining("", "  " + function, "\n")));
  }

  private static String sha256(Path file) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
