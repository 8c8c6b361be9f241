package dev.hotloop.shell.window.workbench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Build;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.history.History;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.optimize.OptimizeResult;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.shell.window.job.JobQueue;
import dev.hotloop.shell.window.job.LogPane;
import dev.hotloop.shell.window.layout.DockLayout;
import dev.hotloop.shell.window.layout.DocumentTabs;
import dev.hotloop.shell.window.navigate.FileList;
import dev.hotloop.shell.window.navigate.Places;
import dev.hotloop.shell.window.navigate.SearchBox;
import dev.hotloop.shell.window.results.HistoryPane;
import dev.hotloop.shell.window.results.Optimizing;
import dev.hotloop.shell.window.setup.TargetsPage;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.SelectionModel;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.theme.Theme;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** One open project in the window, and what its plugins work with. */
public final class ProjectSession implements Workbench, TargetsPage.Owner {
  private final LiveWorkspace workspace;
  private final WindowServices window;
  private final Runnable editProject;
  private final JobQueue jobs;
  private final JobQueue besideJobs;

  /** Held by work beside the queue, under which the workspace must not be replaced or closed. */
  private final Lock inUse = new ReentrantLock(true);

  private final ShownCode code;
  private final DocumentTabs documents;
  private final FileList files;
  private final HistoryPane results;
  private final Optimizing optimizing = new Optimizing(this);
  private final SearchBox search;
  private final PluginViews plugins;
  private final List<PluginAction> actions;
  private final StackPane view = new StackPane();
  private Optional<DockLayout> layout = Optional.empty();
  private final StringProperty target = new SimpleStringProperty(Target.LOCAL.name());
  private Project known;

  /**
   * True while a plugin brings back a stored result. That needs no readable project file, and
   * leaves the docks open or shut as the user has them.
   */
  private boolean reopening;

  /** Takes over a workspace, which it closes in the end. */
  public ProjectSession(
      Workspace opened, List<PluginUi> uis, WindowServices window, Runnable editProject) {
    this.window = window;
    this.editProject = editProject;
    workspace = new LiveWorkspace(opened);
    known = opened.project();
    jobs = window.jobs().newQueue();
    besideJobs = window.jobs().newFrontQueue();
    jobs.atEnd(() ->
        exclusively(
            Job.silent(),
            _ -> {
              workspace.close();
              return true;
            }));
    code = new ShownCode(workspace);
    documents = new DocumentTabs(code.viewer());
    files = new FileList(file -> goTo(new Selection(Anchor.source(file, 1), null)));
    results = new HistoryPane(this, this::reopen);
    search = new SearchBox(this::goTo);
    code.shown().subscribe(_ -> listPlaces());
    setStatus("toolchain", "LLVM " + opened.toolchain().llvmVersion());
    plugins = new PluginViews(window.notices());
    plugins.open(uis, this);
    actions =
        Stream.concat(
                plugins.actions(),
                Stream.of(
                    optimizing.action(),
                    Controls.action(
                        "build",
                        "Build",
                        Feather.PACKAGE,
                        "Show the baseline's IR, assembly and remarks without running it",
                        "Shortcut+B",
                        this::build)))
            .toList();
    arrangeDocks();
  }

  private void arrangeDocks() {
    Stream<Dock> own =
        Stream.of(
            new Dock("files", "Files", Dock.Side.NAVIGATOR, files),
            new Dock("results", "Results", Dock.Side.NAVIGATOR, results),
            new Dock("log", "Log", Dock.Side.PANEL, new LogPane(window.log())));
    var docks =
        new DockLayout(documents, Stream.concat(plugins.docks(), own).toList(), window.settings());
    documents
        .documentInFront()
        .subscribe(inFront -> {
          if (inFront) {
            docks.makeRoomForDocument();
          } else {
            docks.makeRoomForCode();
          }
        });
    layout = Optional.of(docks);
    view.getChildren().add(docks);
  }

  /** Shows the sources, then either runs the demo or brings back the latest result of each kind. */
  public void start(boolean demo) {
    known.notes().forEach(window.notices()::note);
    code.noticeEdits();
    plugins.start();
    if (demo) {
      plugins.demo();
    } else {
      jobs.run(
          "Opening " + known.name(),
          _ -> workspace.store().results(),
          stored -> {
            results.show(stored);
            workspace.store().takeNotices().forEach(window.notices()::note);
            History.latestOfEachKind(stored).reversed().forEach(this::reopen);
          });
    }
  }

  public Node view() {
    return view;
  }

  public Node searchBox() {
    return search;
  }

  /** What the toolbar offers: the plugins' actions, then the window's. */
  public List<PluginAction> actions() {
    return actions;
  }

  /** What only keys offer. */
  public List<PluginAction> viewActions() {
    return List.of(
        key("Go to file, function or loop", "Shortcut+K", search::requestFocus),
        key("Show or hide the navigator", "Shortcut+1", () -> toggle(Dock.Side.NAVIGATOR)),
        key("Show or hide the panel", "Shortcut+2", () -> toggle(Dock.Side.PANEL)),
        key("Show or hide the inspector", "Shortcut+3", () -> toggle(Dock.Side.INSPECTOR)),
        key("Show the log", "Shortcut+L", () -> reveal("log")),
        key("Close the document", "Shortcut+W", documents::closeCurrent));
  }

  private static PluginAction key(String label, String keys, Runnable run) {
    return Controls.action(keys, label, Feather.LAYOUT, label, keys, run);
  }

  private void toggle(Dock.Side side) {
    layout.ifPresent(docks -> docks.toggle(side));
  }

  private void build() {
    run(
        "Build",
        job -> {
          Build build = workspace.builder().build(Variant.BASELINE, job);
          build.notes().forEach(job::note);
          return new AnnotatedCode(
              "Build of baseline",
              workspace.codeReader().read(build, job).snapshot(),
              Annotations.NONE);
        },
        built -> {
          Anchor before = selection().current().anchor();
          show(built);
          if (before != null && before.layer() == Layer.SOURCE) {
            selection().moveTo(new Selection(before, null));
          } else {
            Places.entryOf(built.code()).ifPresent(selection()::moveTo);
          }
        });
  }

  private void reopen(StoredResult result) {
    whileReopening(() ->
        plugins.reopen(
            result,
            result.kind().equals(OptimizeResult.KIND)
                ? () -> optimizing.reopen(result)
                : () -> results.showSummary(result)));
  }

  private void whileReopening(Runnable action) {
    reopening = true;
    try {
      action.run();
    } finally {
      reopening = false;
    }
  }

  /** Looks for what was edited outside the window. */
  public void noticeEdits() {
    code.noticeEdits();
  }

  /** Follows a project file that the form has written. */
  @Override
  @CanIgnoreReturnValue
  public CompletableFuture<?> reloadFrom(Path origin) {
    return jobs.run("Reading the project", job -> reload(origin, job), _ -> followProject());
  }

  public void showTargets() {
    var page = new TargetsPage(this, this);
    openDocument("targets", "Targets", page, page::dispose);
  }

  @Override
  public ObservableValue<String> target() {
    return target;
  }

  /** Later work builds for this target and measures there. */
  @Override
  public void chooseTarget(String name) {
    jobs.run(
        "Picking " + name,
        job -> {
          exclusively(job, _ -> workspace.reload(workspace.project().origin(), name, job));
          workspace
              .device()
              .ifPresent(device -> job.note("Programs are now built for " + device.title() + "."));
          return name;
        },
        _ -> followProject());
  }

  private void followProject() {
    target.set(workspace.targetName());
    if (!known.equals(workspace.project())) {
      known = workspace.project();
      known.notes().forEach(window.notices()::note);
      listPlaces();
    }
    code.noticeEdits();
  }

  private void listPlaces() {
    AnnotatedCode shown = code.shown().getValue();
    List<String> names =
        Stream.concat(
                Sources.names(known).stream(), shown.code().sources().stream().map(Listing::name))
            .distinct()
            .toList();
    documents.setCodeTitle(shown.title());
    files.show(known, names);
    search.setPlaces(new Places(known, names, shown));
  }

  /** Cancels the project's jobs. The workspace is closed once they have ended. */
  public void close() {
    besideJobs.close();
    jobs.close();
    window.notices().clear();
    window.status().clearRemarks();
    documents.closeAll();
    plugins.close();
    code.dispose();
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public SelectionModel selection() {
    return code.selection();
  }

  @Override
  public ObservableValue<Theme> theme() {
    return window.theme();
  }

  @Override
  public void show(AnnotatedCode shown) {
    documents.showCode();
    layout.ifPresent(DockLayout::makeRoomForCode);
    code.showResult(shown);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing every cell would take too long.
  public boolean shows(Annotations annotations) {
    return code.shown().getValue().annotations() == annotations;
  }

  @Override
  public CodeSnapshot shownCode() {
    return code.shown().getValue().code();
  }

  @Override
  public void goTo(Selection selection) {
    documents.showCode();
    code.goTo(selection);
  }

  @Override
  public void openDocument(String id, String title, Node content, Runnable onClose) {
    documents.open(id, title, content, onClose);
    layout.ifPresent(DockLayout::makeRoomForDocument);
  }

  @Override
  public void optimize(SourceLocation loop) {
    optimizing.start(loop);
  }

  @Override
  public void reveal(String dockId) {
    layout.ifPresent(docks -> docks.select(dockId, !reopening));
  }

  @Override
  public void setStatus(String id, String text) {
    window.status().setRemark(id, text);
  }

  @Override
  @CanIgnoreReturnValue
  public <T> CompletableFuture<T> run(String title, Function<Job, T> work, Consumer<T> onSuccess) {
    if (reopening) {
      return jobs.run(title, work, value -> whileReopening(() -> onSuccess.accept(value)));
    }
    // They are about earlier work, and would be taken for remarks on this.
    window.notices().dismissNotes();
    var unreadable = new AtomicBoolean(true);
    CompletableFuture<T> result =
        jobs.run(
            title,
            job -> {
              reload(workspace.project().origin(), job);
              unreadable.set(false);
              try {
                return work.apply(job);
              } finally {
                listResults();
              }
            },
            onSuccess);
    var _ =
        result.whenComplete((_, failure) -> {
          if (failure instanceof HotloopException && unreadable.get()) {
            window.notices().offer("Project settings", editProject);
          }
          if (!jobs.isClosed()) {
            followProject();
          }
        });
    return result;
  }

  @Override
  @CanIgnoreReturnValue
  public <T> CompletableFuture<T> runBeside(
      String title, Function<Job, T> work, Consumer<T> onSuccess) {
    if (!jobs.isBusy()) {
      return run(title, work, onSuccess);
    }
    return besideJobs.run(
        title,
        job ->
            exclusively(
                job,
                _ -> {
                  try {
                    return work.apply(job);
                  } finally {
                    listResults();
                  }
                }),
        onSuccess);
  }

  @CanIgnoreReturnValue
  private boolean reload(Path origin, Job job) {
    return exclusively(job, _ -> workspace.reload(origin, job));
  }

  @CanIgnoreReturnValue
  private <T> T exclusively(Job job, Function<Job, T> work) {
    job.acquire(inUse);
    try {
      return work.apply(job);
    } finally {
      inUse.unlock();
    }
  }

  private void listResults() {
    try {
      List<StoredResult> stored = workspace.store().results();
      List<String> notices = workspace.store().takeNotices();
      Platform.runLater(() -> {
        results.show(stored);
        notices.forEach(window.notices()::note);
      });
    } catch (HotloopException e) {
      // The job's own outcome matters more, and must not be replaced by this.
      Platform.runLater(() -> window.notices().note(e.summary()));
    }
  }
}
