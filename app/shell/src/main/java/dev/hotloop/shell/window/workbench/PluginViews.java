package dev.hotloop.shell.window.workbench;

import dev.hotloop.core.store.StoredResult;
import dev.hotloop.shell.window.job.Notices;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;

/** The plugins' parts for one project. A plugin that fails is reported, and costs only itself. */
final class PluginViews {
  private record Opened(String id, PluginView view, List<PluginAction> actions, List<Dock> docks) {}

  private final List<Opened> opened = new ArrayList<>();
  private final Notices notices;

  PluginViews(Notices notices) {
    this.notices = notices;
  }

  void open(List<PluginUi> uis, Workbench workbench) {
    for (PluginUi ui : uis) {
      guarded(
          "Starting the plugin " + ui.pluginId(),
          () -> {
            PluginView view = ui.open(workbench);
            opened.add(
                new Opened(
                    ui.pluginId(), view, List.copyOf(view.actions()), List.copyOf(view.docks())));
          });
    }
  }

  Stream<PluginAction> actions() {
    return opened.stream().flatMap(plugin -> plugin.actions().stream());
  }

  Stream<Dock> docks() {
    return opened.stream().flatMap(plugin -> plugin.docks().stream());
  }

  /** Hands a result to the plugin whose kind it is. */
  void reopen(StoredResult result, Runnable otherwise) {
    guarded(
        "Opening " + result.title(),
        () -> {
          if (opened.stream().noneMatch(plugin -> plugin.view().reopen(result))) {
            otherwise.run();
          }
        });
  }

  void start() {
    opened.forEach(plugin -> guarded("Starting the plugin " + plugin.id(), plugin.view()::start));
  }

  /** Runs each plugin's demo after the one before. A failure or Cancel ends it. */
  void demo() {
    CompletableFuture<?> done = CompletableFuture.completedFuture(true);
    for (Opened plugin : opened) {
      done = done.thenComposeAsync(_ -> startDemo(plugin), Platform::runLater);
    }
  }

  private CompletableFuture<?> startDemo(Opened plugin) {
    try {
      return plugin.view().demo();
    } catch (RuntimeException | Error e) {
      notices.fail("The demo of the plugin " + plugin.id(), e);
      return CompletableFuture.failedFuture(e);
    }
  }

  void close() {
    opened.forEach(plugin -> guarded("Closing the plugin " + plugin.id(), plugin.view()::close));
  }

  private void guarded(String title, Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      notices.fail(title, e);
    }
  }
}
