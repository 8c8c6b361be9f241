package dev.hotloop.core.plugin;

import java.util.List;

/**
 * What a plugin adds, apart from its window parts. Found through {@link ServiceLoader}; making one
 * must be cheap and must not touch JavaFX.
 */
public interface Plugin {
  /** The newest contract that this Hotloop offers. */
  int API_LEVEL = 1;

  /** Stable and unique, as in "cpi". */
  String id();

  String name();

  /** The contract that the plugin was written for. */
  int apiLevel();

  /** Where it stands among the others, in menus and in the demo; lowest first. */
  default int order() {
    return 1000;
  }

  /** New instances of its subcommands, each annotated with picocli's {@code @Command}. */
  default List<ProjectCommand> commands() {
    return List.of();
  }

  /** The same for its subcommands that need no project. */
  default List<PlainCommand> plainCommands() {
    return List.of();
  }

  /** Its implementations of service interfaces, such as {@code Profiler}. */
  default List<Object> services() {
    return List.of();
  }

  /** The arguments that show it off in the text demo, less the PATH; empty for none. */
  default List<String> demoArguments() {
    return List.of();
  }
}
