package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.history.History;
import dev.hotloop.core.history.Reports;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code hotloop report}. */
@CommandLine.Command(
    name = "report",
    footer = {"", "Example:", "  hotloop report . --html report.html"},
    description = "Write stored results to a file that can be handed on. Nothing is run.")
final class ReportCommand implements ProjectCommand {
  @CommandLine.Option(
      names = "--html",
      paramLabel = "FILE",
      description = "One page with annotated code and charts.")
  @Nullable Path html;

  @CommandLine.Option(names = "--csv", paramLabel = "FILE", description = "The results' figures.")
  @Nullable Path csv;

  @CommandLine.Option(
      names = "--result",
      paramLabel = "RESULT",
      description = "By number or name; may be repeated (default: the latest of each kind).")
  List<String> named = new ArrayList<>();

  @CommandLine.Option(names = "--all", description = "Every stored result.")
  boolean all;

  record Written(List<String> files, List<StoredResult> results) {}

  @Override
  public Report run(Workspace workspace, Job job) {
    if (html == null && csv == null) {
      throw HotloopException.badInput(
          "report needs --html FILE or --csv FILE.",
          "`hotloop results --show latest` prints a result.");
    }
    var history = new History(workspace);
    List<StoredResult> results =
        all
            ? workspace.store().results()
            : named.isEmpty()
                ? history.latestOfEachKind()
                : named.stream().map(history::find).toList();
    if (html != null) {
      Reports.html(workspace, results, html, job);
    }
    if (csv != null) {
      Reports.csv(workspace, results, csv);
    }
    List<String> files = Stream.of(html, csv).filter(Objects::nonNull).map(Path::toString).toList();
    return Report.of(
        "Wrote "
            + Formats.counted(results.size(), "result", "results")
            + " to "
            + String.join(" and ", files)
            + ".",
        new Written(files, results));
  }
}
