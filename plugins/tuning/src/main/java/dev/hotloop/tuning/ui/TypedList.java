package dev.hotloop.tuning.ui;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.text.ShellWords;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.OptionRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A pass list and its options, as they stand in the editor. */
record TypedList(String file, String passes, String optOptions, String codegenOptions) {
  static TypedList of(ListSource source) {
    Optimization optimization = source.optimization();
    return new TypedList(
        source.file(),
        String.join("\n", PassLists.editable(optimization.passes())),
        quoted(optimization.optOptions(), "\n"),
        quoted(optimization.codegenOptions(), " "));
  }

  /** Checks it by the rules of a recipe. It asks opt, so keep it off the JavaFX thread. */
  Optimization resolve(Workspace workspace, Job job) {
    boolean tolerant = workspace.project().check().tolerance() > 0;
    List<String> forOpt = checked(optOptions, tolerant);
    List<String> forCodegen = checked(codegenOptions, tolerant);
    return new Optimization(
        new PassLists(workspace.toolchain()).resolve("Your list", passes, job).passes(),
        forOpt,
        forCodegen);
  }

  Variant variant(Workspace workspace, Job job) {
    return new ListSource("your list", file, resolve(workspace, job), null).variant();
  }

  private static String quoted(List<String> options, String between) {
    return options.stream().map(Command::quote).collect(Collectors.joining(between));
  }

  private static List<String> checked(String line, boolean tolerant) {
    List<String> options = ShellWords.split(line.replace('\n', ' '));
    for (String option : options) {
      Optional<OptionRules.Refusal> refusal = OptionRules.judge(option, options, tolerant);
      if (refusal.isPresent()) {
        throw HotloopException.badInput(refusal.get().reason(), refusal.get().nextStep());
      }
    }
    return options;
  }
}
