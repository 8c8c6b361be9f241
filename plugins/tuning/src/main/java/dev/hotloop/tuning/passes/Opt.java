package dev.hotloop.tuning.passes;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Tool;
import dev.hotloop.core.toolchain.Toolchain;
import java.time.Duration;
import java.util.Optional;

/** Asks the installed opt about pipelines. It never runs a pass. */
record Opt(Toolchain toolchain) {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  String listPasses(Job job) {
    return output(
        toolchain.command(Tool.OPT, "--print-passes"), "opt could not list its passes.", job);
  }

  String listOptions(Job job) {
    return output(
        toolchain.command(Tool.OPT, "--help-list-hidden"), "opt could not list its options.", job);
  }

  /** The pipeline with every level and default parameter written out. */
  String spellOut(String pipeline, Job job) {
    return output(parseOnly(pipeline), "opt could not print " + pipeline + ".", job).strip();
  }

  /**
   * Why opt rejects a pipeline; empty if it accepts it. Some passes need a target even to be named.
   */
  Optional<String> objection(String pipeline, Job job) {
    ProcessResult result =
        Processes.run(parseOnly(pipeline).with("-mtriple=" + Installation.ARCHITECTURE), job);
    if (result.succeeded()) {
      return Optional.empty();
    }
    return Optional.of(
        result
            .stderr()
            .lines()
            .findFirst()
            .map(line -> line.replace(toolchain.require(Tool.OPT) + ": ", "").strip())
            .orElse("exit code " + result.exitCode()));
  }

  // Polly's passes print under names that do not parse, so opt must not read its own output back.
  private Command parseOnly(String pipeline) {
    return toolchain
        .command(
            Tool.OPT,
            "-passes=" + pipeline,
            "-print-pipeline-passes",
            "-disable-pipeline-verification",
            "-disable-verify",
            "-disable-output")
        .limitedTo(LIMIT);
  }

  private static String output(Command command, String failure, Job job) {
    return Processes.run(command.limitedTo(LIMIT), job)
        .orFail(HotloopException.Kind.TOOL_MISSING, failure, "Run `hotloop doctor`.")
        .stdout();
  }
}
