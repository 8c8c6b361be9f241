package dev.hotloop.core.plugin;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.Optional;

/**
 * A subcommand that works on a project. It declares its own options with picocli's annotations. The
 * shell adds PATH, {@code --json}, {@code --target} and the arguments after {@code --}, shows
 * progress, and turns failures into messages and exit codes.
 */
public interface ProjectCommand {
  Report run(Workspace workspace, Job job);

  /** Whether it can be given a workspace that builds for a target and measures there. */
  default boolean followsTarget() {
    return false;
  }

  /** The target that its own options describe. It is asked only if the user names no other. */
  default Optional<Target> impliedTarget(Toolchain toolchain, Job job) {
    return Optional.empty();
  }

  /** The project that its own options name. It is asked only if the user names no other. */
  default Optional<Project> impliedProject(Job job) {
    return Optional.empty();
  }
}
