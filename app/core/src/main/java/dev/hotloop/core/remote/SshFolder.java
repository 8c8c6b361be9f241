package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A temporary folder on another machine, through the system's OpenSSH client and its configuration.
 */
final class SshFolder implements WorkFolder {
  /** What the client ends with when the failure is its own. */
  private static final int CONNECTION_FAILED = 255;

  /** Ends the command once its input does, which is when the client or the connection is gone. */
  private static final String WATCHED =
      "exec 3<&0; \"$@\" </dev/null & child=$!; (cat; kill -9 $child) <&3 >/dev/null 2>&1 & wait $child";

  private final Command ssh;
  private final String destination;
  private final Path local;
  private final String remote;

  private SshFolder(Command ssh, String destination, Path local, Job job) {
    this.ssh = ssh;
    this.destination = destination;
    this.local = local;
    // A login script may print too.
    remote = require(there("mktemp", "-d"), job).stdout().lines().toList().getLast();
  }

  static SshFolder copyOf(Path folder, String destination, Toolchain toolchain, Job job) {
    Path client =
        toolchain
            .onPath("ssh")
            .orElseThrow(() ->
                HotloopException.toolMissing(
                    "ssh was not found on PATH.",
                    "Install it: sudo apt-get install openssh-client"));
    var copy =
        new SshFolder(
            Command.of(
                client, "-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=20", "--", destination),
            destination,
            folder,
            job);
    try {
      for (Path file : FileTrees.list(folder)) {
        copy.require(
            copy.there(
                    "sh",
                    "-c",
                    "cat >\"$1\" && chmod u+x \"$1\"",
                    "sh",
                    copy.remote + "/" + file.getFileName())
                .readingFrom(file),
            job);
      }
      return copy;
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  /** The login shell reads the line, so every word is quoted for it. */
  private Command there(String... words) {
    return ssh.with(Command.of(List.of(words)).asShellLine());
  }

  private ProcessResult require(Command command, Job job) {
    return connected(Processes.run(command, job))
        .orFail(
            HotloopException.Kind.PROGRAM_FAILED,
            "A file could not be copied to or from " + destination + ".",
            "");
  }

  private ProcessResult connected(ProcessResult result) {
    return result.exitCode() != CONNECTION_FAILED
        ? result
        : result.orFail(
            HotloopException.Kind.TOOL_MISSING,
            "Could not reach " + destination + ".",
            "`ssh " + Command.quote(destination) + " true` must work without a question.");
  }

  @Override
  public ProcessResult run(Command command, Job job) {
    var words =
        new ArrayList<>(List.of("sh", "-c", "cd \"$0\" || exit; " + WATCHED, remote, "env"));
    command.environment().forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(command.arguments());
    return connected(
        Processes.runWithOpenInput(
            there(words.toArray(String[]::new)).limitedTo(command.timeout().plusSeconds(20)), job));
  }

  @Override
  public Path fetch(String name, Job job) {
    require(there("cat", remote + "/" + name).writingTo(local.resolve(name)), job);
    return local.resolve(name);
  }

  @Override
  public void close() {
    Processes.run(there("rm", "-rf", "--", remote).limitedTo(Duration.ofSeconds(30)), Job.silent());
  }
}
