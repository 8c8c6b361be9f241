package dev.hotloop.core.plugin;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;

/** A service that adds tables to the project file that {@code hotloop init} writes. */
public interface ProjectDrafter {
  /** The text to append for a project that has no file yet; empty if there is nothing to add. */
  String draft(Project project, Job job);
}
