package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;

/** A folder in which commands run, on this machine or on a target. */
public interface WorkFolder extends AutoCloseable {
  /**
   * The folder itself for this machine; for a target, a copy there that lasts until it is closed.
   */
  static WorkFolder on(Target target, Path folder, Toolchain toolchain, Job job) {
    return switch (target.access()) {
      case Target.Ssh ssh -> SshFolder.copyOf(folder, ssh.destination(), toolchain, job);
      case null, default -> {
        if (!target.equals(Target.LOCAL)) {
          throw HotloopException.badInput(
              "This needs a machine that is reached by SSH, and " + target.name() + " is not.",
              "Give the target `ssh = \"HOST\"`.");
        }
        yield new Local(folder);
      }
    };
  }

  /** Runs a command there, with its environment and its time limit. */
  ProcessResult run(Command command, Job job);

  /** One of its files as it is now, on this machine. */
  Path fetch(String name, Job job);

  @Override
  void close();

  record Local(Path folder) implements WorkFolder {
    @Override
    public ProcessResult run(Command command, Job job) {
      return Processes.run(command.in(folder), job);
    }

    @Override
    public Path fetch(String name, Job job) {
      return folder.resolve(name);
    }

    @Override
    public void close() {}
  }
}
