package dev.hotloop.core.plugin;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import java.util.Optional;

/**
 * A subcommand that works on a project. It declares its own options with picocli's annotations. The
 * shell adds PATH, {@code --json}, {@code --target} and the arguments after {@code --}, shows
 * progress, and turns failures into messages and exit codes.
 */
public interface ProjectCommand {
  Report run(Workspace workspace, Job job);

  /** The command for another machine than this one; empty if it works only here. */
  default Optional<ProjectCommand> on(Target target) {
    return Optional.empty();
  }

  /** The project that its own options name. It is asked only if the user names no other. */
  default Optional<Project> impliedProject(Job job) {
    return Optional.empty();
  }
}
