package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;

/** The system's OpenSSH client, with the user's own configuration, aimed at one machine. */
record SshClient(Command ssh, String destination) {
  /** What the client ends with when the failure is its own. */
  static final int CONNECTION_FAILED = 255;

  static SshClient of(String destination, Toolchain toolchain) {
    Path client =
        toolchain
            .onPath("ssh")
            .orElseThrow(() ->
                HotloopException.toolMissing(
                    "ssh was not found on PATH.",
                    "Install it: sudo apt-get install openssh-client"));
    // In batch mode a host key that is unknown or has changed is refused, not asked about.
    return new SshClient(
        Command.of(
            client,
            "-T",
            "-o",
            "BatchMode=yes",
            "-o",
            "ConnectTimeout=20",
            "-o",
            "ServerAliveInterval=15",
            "--",
            destination),
        destination);
  }

  /** The login shell reads the line, so every word is quoted for it. */
  Command there(String... words) {
    return ssh.with(Command.of(List.of(words)).asShellLine());
  }

  ProcessResult require(Command command, String failure, Job job) {
    return connected(Processes.run(command, job))
        .orFail(HotloopException.Kind.PROGRAM_FAILED, failure, "");
  }

  ProcessResult connected(ProcessResult result) {
    if (result.exitCode() == CONNECTION_FAILED) {
      throw unreachable(result.stderr());
    }
    return result;
  }

  HotloopException unreachable(String evidence) {
    return new HotloopException(
        HotloopException.Kind.TOOL_MISSING,
        "Could not reach " + destination + ".",
        evidence.strip(),
        "`ssh " + Command.quote(destination) + " true` must work without a question.");
  }
}
