package dev.hotloop.shell.cli;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Report;
import picocli.CommandLine;

/** Prints the script with which bash and zsh complete Hotloop's commands and options. */
@CommandLine.Command(
    name = "completion",
    footer = {
      "",
      "Example:",
      "  hotloop completion > ~/.local/share/bash-completion/completions/hotloop"
    },
    description = "Print a completion script for bash or zsh.")
final class CompletionCommand implements PlainCommand {
  private final CommandLine parser;

  record Script(String script) {}

  CompletionCommand(CommandLine parser) {
    this.parser = parser;
  }

  @Override
  public Report run(Job job) {
    String script = picocli.AutoComplete.bash("hotloop", parser);
    return Report.of(script, new Script(script));
  }
}
