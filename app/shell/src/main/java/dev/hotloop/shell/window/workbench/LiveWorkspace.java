package dev.hotloop.shell.window.workbench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.code.CodeReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectLoader;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A workspace that follows its project's files. A plugin that took it before queueing a job thus
 * works on the project as it is when the job starts.
 */
final class LiveWorkspace implements Workspace {
  private volatile Workspace current;

  /** As its files describe it, before it is adapted to a target. */
  private Project loaded;

  private volatile String targetName = Target.LOCAL.name();

  LiveWorkspace(Workspace first) {
    current = first;
    loaded = first.project();
  }

  String targetName() {
    return targetName;
  }

  /**
   * Reads the project again, and says whether it has changed. Only for the thread of the project's
   * jobs, between two of them. After a failure the workspace is as it was.
   */
  @CanIgnoreReturnValue
  boolean reload(Path origin, Job job) {
    return reload(origin, targetName, job);
  }

  /** The same, for another target. */
  @CanIgnoreReturnValue
  boolean reload(Path origin, String name, Job job) {
    Workspace before = current;
    Project project = ProjectLoader.open(origin, job);
    if (project.equals(loaded) && name.equals(targetName)) {
      return false;
    }
    Target target =
        project
            .target(name)
            .orElseThrow(() ->
                HotloopException.badInput(
                    "The project has no target named " + name + " any more.",
                    "Pick another in the toolbar."));
    current = Workspaces.open(project, target, Toolchain.discover(), before.services(), job);
    loaded = project;
    targetName = name;
    before.close();
    return true;
  }

  @Override
  public Project project() {
    return current.project();
  }

  @Override
  public Toolchain toolchain() {
    return current.toolchain();
  }

  @Override
  public Builder builder() {
    return current.builder();
  }

  @Override
  public CodeReader codeReader() {
    return current.codeReader();
  }

  @Override
  public Measurer measurer() {
    return current.measurer();
  }

  @Override
  public Store store() {
    return current.store();
  }

  @Override
  public Services services() {
    return current.services();
  }

  @Override
  public Optional<Device> device() {
    return current.device();
  }

  @Override
  public void close() {
    current.close();
  }
}
