package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.PlainCommand;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.toolchain.Diagnosis;
import dev.hotloop.core.toolchain.Doctor;
import picocli.CommandLine;

/** Lists the tools that Hotloop uses, and how to get those that are missing. */
@CommandLine.Command(
    name = "doctor",
    footer = {"", "Example:", "  hotloop doctor --json"},
    description = "Check the tools, and say how to mend what is missing.")
final class DoctorCommand implements PlainCommand {
  private record Shown(String text, Diagnosis json, int exitCode) implements Report {}

  @Override
  public Report run(Job job) {
    Diagnosis diagnosis = new Doctor(System.getenv()).examine(job);
    return new Shown(
        diagnosis.text(),
        diagnosis,
        diagnosis.ready() ? 0 : HotloopException.Kind.TOOL_MISSING.exitCode());
  }
}
