package dev.hotloop.core.profile;

import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;

/** A service that finds where a variant spends its cycles. */
public interface Profiler {
  Profile profile(Workspace workspace, Variant variant, Job job);

  /** A quicker profile, for those who need only the shares of the time. It may lack all counts. */
  default Profile sample(Workspace workspace, Variant variant, Job job) {
    return profile(workspace, variant, job);
  }
}
