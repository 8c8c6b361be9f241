package dev.hotloop.viewer.plugin;

import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.SelectionModel;
import dev.hotloop.viewer.theme.Theme;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** What the window offers a plugin. Call it on the JavaFX thread only. */
public interface Workbench {
  /** The open project. Ask each time: it is opened anew when its project file changes. */
  Workspace workspace();

  SelectionModel selection();

  ObservableValue<Theme> theme();

  /** Puts code in the shared viewer, brings that to the front, and selects the hottest place. */
  void show(AnnotatedCode code);

  /**
   * Whether the viewer still shows these very annotations; if not, the selection is in other code.
   */
  boolean shows(Annotations annotations);

  /** The code in the shared viewer, to which the selection refers. */
  CodeSnapshot shownCode();

  /** Brings the shared viewer to the front and selects a place in it. */
  void goTo(Selection selection);

  /**
   * Opens a closable tab in the middle of the window, or replaces the one with this id. The side
   * docks make room for it.
   */
  void openDocument(String id, String title, Node content, Runnable onClose);

  /** Starts Optimize on the loop that holds this line. */
  void optimize(SourceLocation loop);

  /** Brings one of the plugin's docks to the front. */
  void reveal(String dockId);

  /** Sets a lasting remark at the right of the status bar, such as where cycles come from. */
  void setStatus(String id, String text);

  /**
   * Queues work off the JavaFX thread, with progress and Cancel. The window shows any failure.
   *
   * @param onSuccess called on the JavaFX thread, unless the work failed or was cancelled
   * @return completes on the JavaFX thread, after {@code onSuccess}; callers may ignore it
   */
  @com.google.errorprone.annotations.CanIgnoreReturnValue
  <T> CompletableFuture<T> run(String title, Function<Job, T> work, Consumer<T> onSuccess);

  /**
   * As {@link #run}, but beside a long job and not after it. The status bar and Cancel then belong
   * to this work until it ends. The machine lock keeps the two from disturbing each other's timing.
   */
  @com.google.errorprone.annotations.CanIgnoreReturnValue
  <T> CompletableFuture<T> runBeside(String title, Function<Job, T> work, Consumer<T> onSuccess);
}
