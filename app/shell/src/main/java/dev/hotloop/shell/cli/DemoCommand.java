package dev.hotloop.shell.cli;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.ProjectCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Runs each plugin's demonstration on the PNG sample. */
@CommandLine.Command(
    name = "demo",
    footer = {"", "Example:", "  hotloop demo --text"},
    description = "Profile and compare a sample: in the window, or as text without a display.")
final class DemoCommand implements PlainCommand {
  @CommandLine.Option(names = "--text", description = "Print text even if there is a display.")
  boolean text;

  record Step(String command, Object result) {}

  record Steps(String project, List<Step> steps) {}

  private record Shown(String text, Steps json, int exitCode) implements Report {}

  private final Plugins plugins;

  DemoCommand(Plugins plugins) {
    this.plugins = plugins;
  }

  @Override
  public Report run(Job job) {
    Sample sample = Sample.named(Sample.DEMO);
    Path folder = sample.workingCopy(job);
    var page =
        new StringBuilder(
            sample.title() + ": " + sample.summary() + "\nYour copy is in " + folder + ".\n");
    var steps = new ArrayList<Step>();
    int exitCode = 0;
    try (Workspace workspace =
        Workspaces.open(ProjectLoader.open(folder, job), plugins.services())) {
      for (Plugin plugin : plugins.all()) {
        List<String> arguments = plugin.demoArguments();
        for (ProjectCommand command : plugin.commands()) {
          var parser = new CommandLine(command);
          if (!arguments.isEmpty() && parser.getCommandName().equals(arguments.getFirst())) {
            parser.parseArgs(arguments.stream().skip(1).toArray(String[]::new));
            Report report = command.run(workspace, job);
            String line =
                Command.of(List.of("hotloop"))
                    .with(arguments)
                    .with(folder.toString())
                    .asShellLine();
            page.append("\n$ ")
                .append(line)
                .append("\n\n")
                .append(report.text().stripTrailing())
                .append('\n');
            steps.add(new Step(line, report.json()));
            exitCode = Math.max(exitCode, report.exitCode());
          }
        }
      }
    }
    return new Shown(page.toString(), new Steps(folder.toString(), steps), exitCode);
  }
}
