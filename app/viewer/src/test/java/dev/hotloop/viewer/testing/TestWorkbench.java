package dev.hotloop.viewer.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.CodeViewer;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.SelectionModel;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.theme.Theme;
import dev.hotloop.viewer.theme.Themes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.ToolBar;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * A plain window for one plugin's tests: its buttons, its docks around the middle, and real jobs.
 * Use it on the JavaFX thread: {@code Fx.show(1000, 800, () -> bench.install(new MyUi()))}.
 */
public final class TestWorkbench implements Workbench, AutoCloseable {
  private final Workspace workspace;
  private final SelectionModel selection = new SelectionModel();
  private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.LIGHT);
  private final Map<String, String> status = new LinkedHashMap<>();
  private final Map<String, Tab> tabs = new HashMap<>();
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private final List<Job> jobs = new CopyOnWriteArrayList<>();
  private final ExecutorService worker = Executors.newSingleThreadExecutor();
  private final ExecutorService besideWorker = Executors.newSingleThreadExecutor();
  private TabPane documents;
  private CodeViewer viewer;
  private PluginView view;
  private AnnotatedCode shown;

  public TestWorkbench(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Opens the plugin and lays out its parts. */
  public Parent install(PluginUi plugin) {
    viewer = new CodeViewer(selection);
    documents = new TabPane(addTab("code", "Code", viewer));
    view = plugin.open(this);
    var toolbar = new ToolBar();
    for (PluginAction action : view.actions()) {
      var button = new Button(action.label(), new FontIcon(action.icon()));
      button.setId(action.id());
      button.setOnAction(_ -> action.run().run());
      toolbar.getItems().add(button);
      if (!action.more().isEmpty()) {
        var more = new MenuButton();
        more.setId(action.id() + "-more");
        more.getItems().setAll(action.more());
        toolbar.getItems().add(more);
      }
    }
    return new BorderPane(
        documents,
        toolbar,
        docks(Dock.Side.INSPECTOR),
        docks(Dock.Side.PANEL),
        docks(Dock.Side.NAVIGATOR));
  }

  public CodeViewer viewer() {
    return viewer;
  }

  public PluginView view() {
    return view;
  }

  /** What the plugin last put in the viewer. */
  public Optional<AnnotatedCode> shown() {
    return Optional.ofNullable(shown);
  }

  public Map<String, String> status() {
    return status;
  }

  /** What the window would have shown as errors. */
  public List<Throwable> failures() {
    return failures;
  }

  public boolean isIdle() {
    return jobs.isEmpty();
  }

  public void cancel() {
    jobs.forEach(Job::cancel);
  }

  public void setTheme(Theme next) {
    Themes.apply(documents.getScene(), next);
    theme.set(next);
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public SelectionModel selection() {
    return selection;
  }

  @Override
  public ObservableValue<Theme> theme() {
    return theme;
  }

  @Override
  public void show(AnnotatedCode code) {
    shown = code;
    viewer.show(code);
    reveal("code");
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean shows(Annotations annotations) {
    return shown != null && shown.annotations() == annotations;
  }

  @Override
  public CodeSnapshot shownCode() {
    return shown == null
        ? new CodeSnapshot(List.of(), List.of(), List.of(), List.of())
        : shown.code();
  }

  @Override
  public void goTo(Selection place) {
    reveal("code");
    selection.select(place);
  }

  @Override
  public void openDocument(String id, String title, Node content, Runnable onClose) {
    Tab old = tabs.get(id);
    if (old != null && old.getTabPane() != null && content.equals(old.getContent())) {
      reveal(id);
      return;
    }
    if (old != null && documents.getTabs().remove(old)) {
      old.getOnClosed().handle(null);
    }
    Tab tab = addTab(id, title, content);
    tab.setClosable(true);
    tab.setOnClosed(_ -> onClose.run());
    documents.getTabs().add(tab);
    reveal(id);
  }

  @Override
  public void reveal(String dockId) {
    Tab tab = Objects.requireNonNull(tabs.get(dockId), dockId);
    tab.getTabPane().getSelectionModel().select(tab);
  }

  @Override
  public void setStatus(String id, String text) {
    status.put(id, text);
  }

  @Override
  @CanIgnoreReturnValue
  public <T> CompletableFuture<T> run(String title, Function<Job, T> work, Consumer<T> onSuccess) {
    return runOn(worker, work, onSuccess);
  }

  @Override
  @CanIgnoreReturnValue
  public <T> CompletableFuture<T> runBeside(
      String title, Function<Job, T> work, Consumer<T> onSuccess) {
    return runOn(besideWorker, work, onSuccess);
  }

  private <T> CompletableFuture<T> runOn(
      ExecutorService thread, Function<Job, T> work, Consumer<T> onSuccess) {
    Job job = Job.silent();
    jobs.add(job);
    return CompletableFuture.supplyAsync(() -> work.apply(job), thread)
        .thenApplyAsync(
            result -> {
              onSuccess.accept(result);
              return result;
            },
            Platform::runLater)
        .whenCompleteAsync(
            (_, failure) -> {
              if (failure != null && !job.isCancelled()) {
                failures.add(failure.getCause());
              }
              jobs.remove(job);
            },
            Platform::runLater);
  }

  /** Cancels what runs and closes the plugin's parts; the workspace is the caller's to close. */
  @Override
  public void close() {
    cancel();
    worker.close();
    besideWorker.close();
    if (view != null) {
      Fx.run(view::close);
      Fx.run(viewer::dispose);
    }
  }

  private TabPane docks(Dock.Side side) {
    var pane = new TabPane();
    for (Dock dock : view.docks()) {
      if (dock.side() == side) {
        pane.getTabs().add(addTab(dock.id(), dock.title(), dock.content()));
      }
    }
    pane.setPrefSize(300, 240);
    return pane.getTabs().isEmpty() ? null : pane;
  }

  private Tab addTab(String id, String title, Node content) {
    var tab = new Tab(title, content);
    tab.setClosable(false);
    tabs.put(id, tab);
    return tab;
  }

  @Override
  public void optimize(SourceLocation loop) {
    setStatus("optimize", loop.shortName());
  }
}
