package dev.hotloop.tuning.ui;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.toolchain.Toolchain;
import dev.hotloop.tuning.search.Steering;
import dev.hotloop.tuning.search.TuneRequest;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.Tuner;
import dev.hotloop.tuning.search.TuningListener;
import dev.hotloop.tuning.space.SearchSpace;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Background;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Starts one project's searches, and shows them and stored ones as tabs. */
final class Searches {
  /** The search itself, as {@link Tuner#tune}. */
  interface Engine {
    TuneResult tune(
        Workspace workspace,
        TuneRequest request,
        Steering steering,
        TuningListener listener,
        Job job);
  }

  private static final String DOCUMENT = "tuning";
  private static final String EARLIER_DOCUMENT = "tuning-earlier";

  /** A search that has not ended, and how to show its tab again. */
  private record Running(ShownSearch session, Runnable reveal) {}

  private final Workbench workbench;
  private final Engine engine;
  private final VariantActions actions;
  private final TuneMenu menu = new TuneMenu(() -> start(false));
  private final Bans bans = new Bans();
  private @Nullable Running running;

  Searches(Workbench workbench, Engine engine, VariantActions actions) {
    this.workbench = workbench;
    this.engine = engine;
    this.actions = actions;
    bans.banned()
        .subscribe(names -> {
          if (running != null) {
            running.session().ban(names);
          }
        });
  }

  PluginAction action() {
    return new PluginAction(
        "tune",
        "Tune",
        Feather.SLIDERS,
        "Search for the passes and options that make the hot files fastest",
        KeyCombination.keyCombination("F9"),
        () -> start(true),
        menu.items());
  }

  void reopen(StoredResult stored) {
    Workspace workspace = workbench.workspace();
    runNow(
        "Opening " + stored.title(),
        _ -> workspace.store().payload(stored, TuneResult.class),
        result -> {
          SessionDocument document = document(ShownSearch.of(result));
          workbench.openDocument(
              running == null ? DOCUMENT : EARLIER_DOCUMENT,
              result.title(),
              document,
              document::dispose);
        });
  }

  /** Runs work at once, even during a search, which waits for it. */
  @CanIgnoreReturnValue
  <T> CompletableFuture<T> runNow(String title, Function<Job, T> work, Consumer<T> onSuccess) {
    Running search = running;
    if (search == null) {
      return workbench.run(title, work, onSuccess);
    }
    CompletableFuture<T> done = workbench.runBeside(title, work, onSuccess);
    search.session().holdUntil(done);
    return done;
  }

  private void start(boolean resume) {
    if (running != null) {
      running.reveal().run();
      return;
    }
    TuneRequest request = menu.request(resume);
    var steering = new Steering();
    var session = new ShownSearch(request.measure(), steering);
    session.ban(bans.banned().get());
    SessionDocument document = document(session);
    // Nobody could resume a paused search whose tab is gone.
    Job tab = Job.silent();
    Runnable reveal =
        () ->
            workbench.openDocument(
                DOCUMENT,
                "Tuning",
                document,
                () -> {
                  tab.cancel();
                  document.dispose();
                });
    running =
        new Running(
            session,
            () -> {
              if (!tab.isCancelled()) {
                reveal.run();
              }
            });
    reveal.run();
    Workspace workspace = workbench.workspace();
    var _ =
        workbench
            .run(
                "Tune",
                job -> {
                  try (var _ = tab.onCancel(job::cancel)) {
                    return engine.tune(workspace, request, steering, session, job);
                  }
                },
                result -> {
                  if (!tab.isCancelled()) {
                    session.ended(result);
                  }
                })
            .whenComplete((_, failure) -> {
              running = null;
              if (failure != null && !tab.isCancelled()) {
                session.stopped(whyStopped(failure));
              }
            });
  }

  private SessionDocument document(ShownSearch session) {
    if (bans.names().get().isEmpty()) {
      readBannableNames(workbench.workspace().toolchain());
    }
    return new SessionDocument(session, workbench, actions, bans, () -> start(true));
  }

  private void readBannableNames(Toolchain toolchain) {
    // If opt cannot be asked, the search fails for the same reason, and the window shows that.
    var _ =
        CompletableFuture.supplyAsync(
                () -> SearchSpace.read(toolchain, Job.silent()), Background.thread("search-space"))
            .thenAcceptAsync(bans::setSpace, Platform::runLater);
  }

  private static String whyStopped(Throwable thrown) {
    Throwable failure =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    return switch (failure) {
      case CancellationException _ ->
          "Cancelled. The finished trials are kept for the next search.";
      case HotloopException known -> (known.summary() + " " + known.nextStep()).strip();
      default -> "The search failed; the log has the details.";
    };
  }
}
