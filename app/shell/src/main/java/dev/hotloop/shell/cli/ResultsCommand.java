package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.history.History;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.optimize.OptimizeResult;
import dev.hotloop.core.optimize.Takeaway;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code hotloop results}. */
@CommandLine.Command(
    name = "results",
    footer = {
      "",
      "Examples:",
      "  hotloop results . --name latest before",
      "  hotloop results . --compare before latest"
    },
    description = "List, show, name, compare and delete a project's stored results.")
final class ResultsCommand implements ProjectCommand {

  static final class Action {
    @CommandLine.Option(
        names = "--show",
        paramLabel = "RESULT",
        description = "A result is given by its number, by its name, or as latest.")
    @Nullable String show;

    @CommandLine.Option(
        names = "--name",
        arity = "2",
        paramLabel = "RESULT NAME",
        hideParamSyntax = true,
        description = "Give it a name.")
    List<String> name = new ArrayList<>();

    @CommandLine.Option(
        names = "--compare",
        arity = "2",
        paramLabel = "A B",
        hideParamSyntax = true,
        description = "Set two results' figures side by side.")
    List<String> compare = new ArrayList<>();

    @CommandLine.Option(
        names = "--delete",
        paramLabel = "RESULT",
        description = "Delete it, with the code that only it annotates.")
    List<String> delete = new ArrayList<>();

    @CommandLine.Option(
        names = "--export",
        arity = "2",
        paramLabel = "RESULT DIR",
        hideParamSyntax = true,
        description = "Write the patch and the recipe of a result of Optimize.")
    List<String> export = new ArrayList<>();
  }

  @CommandLine.ArgGroup Action action = new Action();

  record Listed(List<StoredResult> results) {}

  record Shown(
      String headline,
      List<Summary.Figure> figures,
      List<Summary.Table> tables,
      List<Summary.Passage> passages,
      List<String> notes) {}

  @Override
  public Report run(Workspace workspace, Job job) {
    var history = new History(workspace);
    if (action.name.size() > 2 || action.compare.size() > 2 || action.export.size() > 2) {
      throw HotloopException.badInput("--name, --compare and --export can be given once.", "");
    }
    if (!action.export.isEmpty()) {
      return export(
          workspace, history.find(action.export.getFirst()), Path.of(action.export.getLast()), job);
    }
    if (action.show != null) {
      return shown(history.summary(history.find(action.show)));
    }
    if (!action.compare.isEmpty()) {
      return shown(
          history.difference(
              history.find(action.compare.getFirst()), history.find(action.compare.getLast())));
    }
    if (!action.name.isEmpty()) {
      history.rename(history.find(action.name.getFirst()), action.name.getLast());
    }
    action.delete.stream().map(history::find).toList().forEach(workspace.store()::delete);
    List<StoredResult> results = workspace.store().results();
    var table = new TextTable(">number", "made", "kind", "name");
    results.forEach(
        result -> table.add("" + result.id(), result.when(), result.kind(), result.title()));
    return Report.of(
        results.isEmpty() ? "This project has no stored result." : table.toString(),
        new Listed(results));
  }

  @Override
  public boolean followsTarget() {
    return true;
  }

  private static Report export(Workspace workspace, StoredResult result, Path folder, Job job) {
    if (!result.kind().equals(OptimizeResult.KIND)) {
      throw HotloopException.badInput(
          result.label() + " is no result of Optimize.",
          "`hotloop export` writes tuning's last winner.");
    }
    record Exported(List<String> steps) {}
    List<String> steps =
        Takeaway.write(
            workspace, workspace.store().payload(result, OptimizeResult.class), folder, job);
    return Report.of(
        steps.isEmpty()
            ? "It found no gain, so there is nothing to export."
            : String.join("\n", steps),
        new Exported(steps));
  }

  private static Report shown(Summary summary) {
    return Report.of(
        summary.text()
            + summary.passages().stream()
                .map(passage -> "\n\n" + passage.title() + "\n" + passage.text())
                .collect(Collectors.joining()),
        new Shown(
            summary.headline(),
            summary.figures(),
            summary.tables(),
            summary.passages(),
            summary.notes()));
  }
}
