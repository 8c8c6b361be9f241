package dev.hotloop.shell.window.job;

import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.ProcessResult;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;

/**
 * Every job of one window. Jobs report as often as they like; the screen follows a few times a
 * second, and hardly at all while a program is being timed, which drawing would disturb.
 */
public final class Jobs {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final Duration TICK_WHILE_TIMING = Duration.ofSeconds(2);

  /**
   * The job that is running.
   *
   * @param fraction from 0 to 1, or negative where unknown
   * @param waiting how many are queued behind it
   */
  record Status(String title, String step, double fraction, long seconds, int waiting) {}

  private final Log log;
  private final Consumer<String> onNote;
  private final BiConsumer<String, Throwable> onFailure;
  private final List<JobQueue> queues = new CopyOnWriteArrayList<>();
  private final Deque<String> notes = new java.util.concurrent.ConcurrentLinkedDeque<>();
  private final ReadOnlyObjectWrapper<Optional<Status>> status =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyStringWrapper outcome = new ReadOnlyStringWrapper("");
  private boolean ticking;
  private volatile boolean closed;

  /** Both listeners are called on the JavaFX thread; a failure comes with its job's title. */
  public Jobs(Log log, Consumer<String> onNote, BiConsumer<String, Throwable> onFailure) {
    this.log = log;
    this.onNote = onNote;
    this.onFailure = onFailure;
  }

  public JobQueue newQueue() {
    queues.removeIf(JobQueue::hasEnded);
    var queue = new JobQueue(this, false);
    queues.add(queue);
    return queue;
  }

  /** A queue whose jobs are shown, and cancelled, in front of those of the others. */
  public JobQueue newFrontQueue() {
    var queue = new JobQueue(this, true);
    queues.addFirst(queue);
    return queue;
  }

  /** Cancels the jobs of a front queue if there are any, and otherwise all. */
  public void cancelShown() {
    queues.stream()
        .filter(queue -> queue.isFront() && queue.isBusy())
        .findFirst()
        .ifPresentOrElse(JobQueue::cancel, this::cancel);
    refresh();
  }

  public void cancel() {
    queues.forEach(JobQueue::cancel);
    refresh();
  }

  /** Cancels everything and takes no more work. For any thread. */
  public void close() {
    closed = true;
    queues.forEach(JobQueue::close);
  }

  public void closeAndWait() {
    close();
    queues.forEach(JobQueue::awaitEnd);
  }

  ObservableValue<Optional<Status>> status() {
    return status.getReadOnlyProperty();
  }

  /** How the last job ended. */
  ObservableValue<String> outcome() {
    return outcome.getReadOnlyProperty();
  }

  void note(String text) {
    notes.add(text);
  }

  void ran(ProcessResult result) {
    log.add(LogEntry.of(result));
  }

  void ended(String how) {
    outcome.set(how);
  }

  void failed(String title, Throwable failure) {
    onFailure.accept(title, failure);
  }

  /** Brings the screen up to date, and keeps it so until no job is left. */
  void refresh() {
    if (closed) {
      return;
    }
    boolean timing = MachineLock.isTiming();
    status.set(queues.stream().flatMap(queue -> queue.status().stream()).findFirst());
    if (!timing || status.get().isEmpty()) {
      for (String note = notes.poll(); note != null; note = notes.poll()) {
        onNote.accept(note);
      }
      log.flush();
    }
    if (status.get().isPresent() && !ticking) {
      ticking = true;
      CompletableFuture.delayedExecutor(
              (timing ? TICK_WHILE_TIMING : TICK).toMillis(),
              TimeUnit.MILLISECONDS,
              Platform::runLater)
          .execute(() -> {
            ticking = false;
            refresh();
          });
    }
  }
}
