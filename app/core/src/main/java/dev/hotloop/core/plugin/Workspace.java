package dev.hotloop.core.plugin;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Builder;
import dev.hotloop.core.code.CodeReader;
import dev.hotloop.core.measure.Measurer;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.remote.Device;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.toolchain.Toolchain;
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

  /** Refuses work that a target cannot do; {@code what} is as in "Profiles are taken". */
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
