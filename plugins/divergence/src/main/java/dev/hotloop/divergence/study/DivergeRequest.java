package dev.hotloop.divergence.study;

import dev.hotloop.core.project.Target;
import dev.hotloop.divergence.kernel.Survey;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to find out.
 *
 * @param kernel the only one to look at; null for all
 * @param run whether to simulate the launches, of which there must be one
 * @param fuse whether to fuse branches; it simulates whatever launches there are
 * @param gpu the machine on whose NVIDIA GPU to run them too; null for none
 * @param everyLane whether the simulator computes uniform values in each lane
 * @param export a folder for IR and PTX
 * @param buffers a folder for the buffers as the launches leave them
 */
public record DivergeRequest(
    Survey.Settings settings,
    @Nullable String kernel,
    boolean run,
    boolean fuse,
    @Nullable Target gpu,
    boolean everyLane,
    @Nullable Path export,
    @Nullable Path buffers) {
  public static DivergeRequest of(boolean run, boolean fuse) {
    return new DivergeRequest(Survey.Settings.DEFAULT, null, run, fuse, null, false, null, null);
  }

  boolean needsLaunch() {
    return run || gpu != null || buffers != null;
  }
}
