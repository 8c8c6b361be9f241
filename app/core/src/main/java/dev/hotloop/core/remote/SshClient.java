package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.text.Digest;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;

/** The system's OpenSSH client, with the user's own configuration, aimed at one machine. */
record SshClient(Command ssh, String destination) implements Link {
  private static final String STORE =
      "store=\"${XDG_CACHE_HOME:-$HOME/.cache}/hotloop/device\"; agent=\"$store/files/$0\"";
  private static final String MISSING = "hotloop-agent-missing";

  /**
   * On one line, for login shells that allow no other. It clears away what has lain unused for two
   * weeks.
   */
  private static final String START =
      String.join(
          "; ",
          STORE,
          "test -x \"$agent\" || { echo " + MISSING + " >&2; exit 1; }",
          "touch \"$agent\"",
          "find \"$store/files\" -type f -mtime +14 -exec rm -f {} +",
          "find \"$store\" -maxdepth 1 -name \"session-*\" -mtime +14 -exec rm -rf {} +",
          "exec \"$agent\" \"$store\"");

  private static final String INSTALL =
      STORE
          + "; mkdir -p \"$store/files\" && cat >\"$agent.$$\" && chmod u+x \"$agent.$$\" && mv -f \"$agent.$$\" \"$agent\"";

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

  /** A login script may print too. */
  @Override
  public String architecture(Job job) {
    return require(
            there("sh", "-c", "echo; uname -m"), destination + " did not describe itself.", job)
        .stdout()
        .lines()
        .toList()
        .getLast();
  }

  @Override
  public Command serve(Path agent) {
    return there("sh", "-c", START, new Digest().addContent(agent).hex());
  }

  @Override
  public boolean mend(Path agent, String lastWords, Job job) {
    if (!lastWords.contains(MISSING)) {
      return false;
    }
    var _ =
        require(
            there("sh", "-c", INSTALL, new Digest().addContent(agent).hex()).readingFrom(agent),
            "Could not copy Hotloop's helper to " + destination + ".",
            job);
    return true;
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

  @Override
  public HotloopException unreachable(String evidence) {
    return new HotloopException(
        HotloopException.Kind.TOOL_MISSING,
        "Could not reach " + destination + ".",
        evidence.strip(),
        "`ssh " + Command.quote(destination) + " true` must work without a question.");
  }
}
