package dev.hotloop.shell.cli;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.TargetTrial;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.text.TextTable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Lists a project's targets, or tries one. */
@CommandLine.Command(
    name = "targets",
    footer = {"", "Example:", "  hotloop targets . --target pi"},
    description = "List the project's other machines; with --target, try that one.")
final class TargetsCommand implements ProjectCommand {

  record Row(String name, String description) {}

  /** The trial is null for a plain list. */
  record Listed(List<Row> targets, @Nullable String trial) implements Report {
    @Override
    public String text() {
      var table = new TextTable("target", "");
      targets.forEach(row -> table.add(row.name(), row.description()));
      return trial != null
          ? trial
          : table + (targets.size() > 1 ? "" : "\n[targets.NAME] in hotloop.toml adds a machine.");
    }

    @Override
    public Object json() {
      return this;
    }
  }

  @Override
  public boolean followsTarget() {
    return true;
  }

  @Override
  public Report run(Workspace workspace, Job job) {
    return new Listed(
        workspace
            .project()
            .allTargets()
            .map(target -> new Row(target.name(), target.describe()))
            .toList(),
        workspace.device().isEmpty() ? null : TargetTrial.run(workspace, job));
  }
}
