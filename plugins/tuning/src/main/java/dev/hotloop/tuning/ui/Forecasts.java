package dev.hotloop.tuning.ui;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.search.Forecast;
import dev.hotloop.tuning.search.Forecaster;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Predicts for the list that is being typed, on a thread of its own: the window's jobs would queue
 * behind the search. Only the latest question is answered.
 */
final class Forecasts {
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("forecast").factory());

  /** Opening is not cancelled by each key, or it would never end under a steady typist. */
  private final Job opening = Job.silent();

  private Job pending = Job.silent();

  // These two belong to the thread.
  private @Nullable Forecaster forecaster;
  private String buildKey = "";

  /** One of the two listeners is called on the JavaFX thread, unless the question is dropped. */
  void ask(
      Workspace workspace, TypedList list, Consumer<Forecast> onAnswer, Consumer<String> onFault) {
    drop();
    Job job = Job.silent();
    pending = job;
    thread.execute(() -> {
      Runnable answer = answer(workspace, list, job, onAnswer, onFault);
      Platform.runLater(() -> {
        if (!job.isCancelled()) {
          answer.run();
        }
      });
    });
  }

  void drop() {
    pending.cancel();
  }

  void close() {
    drop();
    opening.cancel();
    thread.execute(this::closeForecaster);
    thread.shutdown();
  }

  private Runnable answer(
      Workspace workspace,
      TypedList list,
      Job job,
      Consumer<Forecast> onAnswer,
      Consumer<String> onFault) {
    try {
      job.checkCancelled();
      Optimization optimization = list.resolve(workspace, job);
      Forecast forecast = current(workspace).forecast(list.file(), optimization, job);
      return () -> onAnswer.accept(forecast);
    } catch (HotloopException e) {
      return () -> onFault.accept(e.summary() + " " + e.nextStep() + "\n" + e.detail());
    } catch (CancellationException e) {
      return () -> {};
    }
  }

  /** A forecaster knows one version of the sources, and the user may have saved another. */
  private Forecaster current(Workspace workspace) {
    String key = workspace.builder().build(Variant.BASELINE, opening).key();
    if (forecaster == null || !key.equals(buildKey)) {
      closeForecaster();
      forecaster = Forecaster.open(workspace, opening);
      buildKey = key;
    }
    return forecaster;
  }

  private void closeForecaster() {
    if (forecaster != null) {
      forecaster.close();
      forecaster = null;
    }
  }
}
