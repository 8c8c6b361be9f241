package dev.hotloop.core.plugin;

import dev.hotloop.core.build.Builder;
import dev.hotloop.core.build.CachedBuilder;
import dev.hotloop.core.code.CodeReader;
import dev.hotloop.core.code.LlvmCodeReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.DeviceMeasurer;
import dev.hotloop.core.measure.EmulatedMeasurer;
import dev.hotloop.core.measure.LocalMeasurer;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.store.SqliteStore;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.toolchain.Toolchain;
import java.util.Optional;

/** Puts the services of one project together. */
public final class Workspaces {
  private Workspaces() {}

  public static Workspace open(Project project, Services services) {
    return open(project, Toolchain.discover(), services);
  }

  public static Workspace open(Project project, Toolchain toolchain, Services services) {
    return open(project, Optional.empty(), toolchain, services);
  }

  /** For a target, which may have to be asked what it is. */
  public static Workspace open(
      Project project, Target target, Toolchain toolchain, Services services, Job job) {
    if (target.equals(Target.LOCAL)) {
      return open(project, toolchain, services);
    }
    var device = new Device(project, target, toolchain, job);
    return open(device.project(), Optional.of(device), toolchain, services);
  }

  private static Workspace open(
      Project project, Optional<Device> device, Toolchain toolchain, Services services) {
    var builder = new CachedBuilder(project, toolchain);
    var codeReader = new LlvmCodeReader(project, toolchain, builder);
    return new Assembled(
        project,
        toolchain,
        builder,
        codeReader,
        device
            .<Measurer>map(far ->
                far.target().access() == null
                    ? new EmulatedMeasurer(project, far, toolchain)
                    : new DeviceMeasurer(project, far))
            .orElseGet(() -> new LocalMeasurer(project, toolchain)),
        new SqliteStore(project),
        services,
        device,
        () -> {
          codeReader.close();
          device.ifPresent(Device::close);
        });
  }

  /** Another's services, with two replaced. It is the other that must be closed. */
  public static Workspace view(Workspace other, Builder builder, Store store) {
    return new Assembled(
        other.project(),
        other.toolchain(),
        builder,
        other.codeReader(),
        other.measurer(),
        store,
        other.services(),
        other.device(),
        () -> {});
  }

  private record Assembled(
      Project project,
      Toolchain toolchain,
      Builder builder,
      CodeReader codeReader,
      Measurer measurer,
      Store store,
      Services services,
      Optional<Device> device,
      Runnable ending)
      implements Workspace {
    @Override
    public void close() {
      ending.run();
    }
  }
}
