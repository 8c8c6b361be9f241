package dev.hotloop.core.plugin;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Installation;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.code.CodeReader;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.toolchain.NativeProgram;
import dev.hotloop.core.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.Optional;

/**
 * An open project with the services that work on it. Thread-safe. Opening one runs nothing of it.
 */
public interface Workspace extends AutoCloseable {
  Project project();

  Toolchain toolchain();

  Builder builder();

  CodeReader codeReader();

  Measurer measurer();

  Store store();

  Services services();

  /** The target that it builds for and measures on; empty for this machine. */
  default Optional<Device> device() {
    return Optional.empty();
  }

  /** One of Hotloop's helpers, built for the machine on which the program runs. */
  default Path helper(NativeProgram program, Job job) {
    return device()
        .map(device -> device.helper(program, job))
        .orElseGet(() -> program.executable(project(), toolchain(), job));
  }

  /** Whether it builds for x86-64, whose code alone is counted and diagnosed. */
  default boolean isX86() {
    return architecture().equals("x86_64");
  }

  /** The one that it builds for, as a triple names it. */
  default String architecture() {
    return device()
        .map(device -> device.processor().architecture())
        .orElse(Installation.ARCHITECTURE);
  }

  /** Refuses work that a target cannot do; {@code what} is as in "Functions are modelled". */
  default void requireThisMachine(String what) {
    device()
        .ifPresent(device -> {
          throw HotloopException.badInput(
              what + " on this machine only, not on " + device.target().name() + ".",
              "Pick this machine as the target.");
        });
  }

  @Override
  void close();
}
