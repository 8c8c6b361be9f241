package dev.hotloop.core.plugin;

import dev.hotloop.core.job.Job;

/**
 * A subcommand that needs no project. The shell adds {@code --json}, shows progress, and turns
 * failures into messages and exit codes.
 */
public interface PlainCommand {
  Report run(Job job);
}
