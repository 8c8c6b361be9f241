package dev.hotloop.core.remote;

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

  /** Ends the command once its input does, which is when the client or the connection is gone. */
  private static final String WATCHED =
      "exec 3<&0; \"$@\" </dev/null & child=$!; (cat; kill -9 $child) <&3 >/dev/null 2>&1 & wait $child";

  private final SshClient client;
  private final Path local;
  private final String remote;

  private SshFolder(SshClient client, Path local, Job job) {
    this.client = client;
    this.local = local;
    // A login script may print too.
    remote = require(client.there("mktemp", "-d"), job).stdout().lines().toList().getLast();
  }

  static SshFolder copyOf(Path folder, String destination, Toolchain toolchain, Job job) {
    var copy = new SshFolder(SshClient.of(destination, toolchain), folder, job);
    try {
      for (Path file : FileTrees.list(folder)) {
        copy.require(
            copy.client
                .there(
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

  private ProcessResult require(Command command, Job job) {
    return client.require(
        command, "A file could not be copied to or from " + client.destination() + ".", job);
  }

  @Override
  public ProcessResult run(Command command, Job job) {
    var words =
        new ArrayList<>(List.of("sh", "-c", "cd \"$0\" || exit; " + WATCHED, remote, "env"));
    command.environment().forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(command.arguments());
    return client.connected(
        Processes.runWithOpenInput(
            client.there(words.toArray(String[]::new)).limitedTo(command.timeout().plusSeconds(20)),
            job));
  }

  @Override
  public Path fetch(String name, Job job) {
    require(client.there("cat", remote + "/" + name).writingTo(local.resolve(name)), job);
    return local.resolve(name);
  }

  @Override
  public void close() {
    Processes.run(
        client.there("rm", "-rf", "--", remote).limitedTo(Duration.ofSeconds(30)), Job.silent());
  }
}
