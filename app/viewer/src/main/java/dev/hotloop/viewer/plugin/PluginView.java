package dev.hotloop.viewer.plugin;

import dev.hotloop.core.store.StoredResult;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A plugin's parts for one open project. Every method is called on the JavaFX thread. */
public interface PluginView {
  List<PluginAction> actions();

  List<Dock> docks();

  /** Its docks are in place, and no stored result is shown yet. */
  default void start() {}

  /** Shows a stored result if its kind is this plugin's, and says whether it was. */
  default boolean reopen(StoredResult result) {
    return false;
  }

  /** Does the plugin's part of {@code hotloop demo}; the next plugin waits for it. */
  default CompletableFuture<?> demo() {
    return CompletableFuture.completedFuture(true);
  }

  /** The project is being closed. */
  default void close() {}
}
