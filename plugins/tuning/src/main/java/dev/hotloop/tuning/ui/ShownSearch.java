package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.tuning.search.HotFile;
import dev.hotloop.tuning.search.Steering;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.TuningListener;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * One search as the window knows it. The search reports on its own threads; everything else is for
 * the JavaFX thread, which hears of trials in batches, and not while a program is being timed.
 */
final class ShownSearch implements TuningListener {
  enum Phase {
    SEARCHING,
    PAUSED,
    FINISHING,
    /** Cancelled or failed, and so without a result. */
    STOPPED,
    DONE;

    boolean isSteerable() {
      return this == SEARCHING || this == PAUSED;
    }
  }

  private static final long BATCH_MILLIS = 500;
  private static final long RETRY_MILLIS = 100;

  private final boolean measures;
  private final Steering steering;
  private final Map<Integer, Trial> arrived = new ConcurrentHashMap<>();
  private final AtomicBoolean batchDue = new AtomicBoolean();
  private final Map<Integer, Trial> known = new TreeMap<>();

  /** Pins show at once, although the search takes them only between its steps. */
  private final Map<Integer, Boolean> pins = new HashMap<>();

  private final ObjectProperty<List<Trial>> trials = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<HotFile>> files = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.SEARCHING);
  private @Nullable TuneResult result;
  private String whyStopped = "";
  private int holds;
  private boolean closed;
  private volatile long batchMillis = BATCH_MILLIS;

  ShownSearch(boolean measures, Steering steering) {
    this.measures = measures;
    this.steering = steering;
  }

  static ShownSearch of(TuneResult result) {
    var session = new ShownSearch(result.outcome() != TuneResult.Outcome.PREDICTED, new Steering());
    session.ended(result);
    return session;
  }

  @Override
  public void aimed(List<HotFile> chosen) {
    Platform.runLater(() -> {
      if (!closed) {
        files.set(chosen);
      }
    });
  }

  @Override
  public void trial(Trial trial) {
    arrived.put(trial.number(), trial);
    if (batchDue.compareAndSet(false, true)) {
      takeBatchIn(batchMillis);
    }
  }

  @Override
  public void finishing() {
    Platform.runLater(() -> {
      if (phase.get().isSteerable() && !closed) {
        phase.set(Phase.FINISHING);
        applyPause();
      }
    });
  }

  boolean measures() {
    return measures;
  }

  /** In the order of their numbers. */
  ObservableValue<List<Trial>> trials() {
    return trials;
  }

  ObservableValue<List<HotFile>> files() {
    return files;
  }

  ObservableValue<Phase> phase() {
    return phase;
  }

  Optional<TuneResult> result() {
    return Optional.ofNullable(result);
  }

  String whyStopped() {
    return whyStopped;
  }

  boolean isRunning() {
    return phase.get() != Phase.STOPPED && phase.get() != Phase.DONE;
  }

  /** The figure that this search goes by; null for a trial that has none, or is ruled out. */
  @Nullable Double score(Trial trial) {
    if (measures) {
      return trial.speedup();
    }
    return trial.forecast() == null || TrialWording.isRuledOut(trial)
        ? null
        : trial.forecast().speedup();
  }

  /** Those with a score, best first. */
  Stream<Trial> ranking() {
    return trials.get().stream()
        .filter(trial -> score(trial) != null)
        .sorted(Comparator.comparingDouble(trial -> -Objects.requireNonNull(score(trial))));
  }

  boolean isPinned(Trial trial) {
    return pins.getOrDefault(trial.number(), trial.pinned());
  }

  void togglePin(Trial trial) {
    if (phase.get().isSteerable()) {
      boolean on = !isPinned(trial);
      pins.put(trial.number(), on);
      steering.pin(trial.number(), on);
    }
  }

  void togglePause() {
    if (phase.get().isSteerable()) {
      phase.set(phase.get() == Phase.PAUSED ? Phase.SEARCHING : Phase.PAUSED);
      applyPause();
    }
  }

  /** Pauses the search until other work has ended, so that the work costs none of its budget. */
  void holdUntil(CompletableFuture<?> work) {
    holds++;
    applyPause();
    var _ =
        work.whenComplete((_, _) -> {
          holds--;
          applyPause();
        });
  }

  void finish() {
    if (phase.get().isSteerable()) {
      steering.finish();
      phase.set(Phase.FINISHING);
    }
  }

  void ban(Set<String> names) {
    steering.ban(names);
  }

  boolean takesProposals() {
    return measures && phase.get().isSteerable();
  }

  void propose(Recipe recipe) {
    steering.propose(recipe);
  }

  void ended(TuneResult finished) {
    result = finished;
    arrived.clear();
    finished.trials().forEach(trial -> known.put(trial.number(), trial));
    files.set(finished.files());
    trials.set(List.copyOf(known.values()));
    phase.set(Phase.DONE);
  }

  void stopped(String why) {
    whyStopped = why;
    takeBatch();
    phase.set(Phase.STOPPED);
  }

  /** Its views are gone, and must hear of nothing more. */
  void close() {
    closed = true;
  }

  private void applyPause() {
    steering.pause(phase.get() == Phase.PAUSED || holds > 0);
  }

  private void takeBatchIn(long millis) {
    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS)
        .execute(() -> {
          if (MachineLock.isTiming()) {
            takeBatchIn(RETRY_MILLIS);
          } else {
            Platform.runLater(this::takeBatch);
          }
        });
  }

  private void takeBatch() {
    batchDue.set(false);
    Map<Integer, Trial> batch = Map.copyOf(arrived);
    batch.forEach(arrived::remove);
    if (!batch.isEmpty() && !closed) {
      known.putAll(batch);
      // A redraw takes longer with more trials, and takes its time from the search.
      batchMillis = BATCH_MILLIS + Math.min(known.size() / 2, 3000);
      trials.set(List.copyOf(known.values()));
    }
  }
}
