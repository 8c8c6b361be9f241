package dev.hotloop.core.remote;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.process.Command;
import java.nio.file.Path;

/** A way to start Hotloop's helper on another machine. */
sealed interface Link permits SshClient, Cluster {

  /** As a triple names it. */
  String architecture(Job job);

  /**
   * Starts the helper, which is a file of this machine, with its streams connected to the
   * command's.
   */
  Command serve(Path agent);

  /** Mends what kept the helper from starting, as its last words tell. False if that is nothing. */
  boolean mend(Path agent, String lastWords, Job job);

  HotloopException unreachable(String evidence);
}
