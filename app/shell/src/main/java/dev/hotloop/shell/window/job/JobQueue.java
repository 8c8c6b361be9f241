package dev.hotloop.shell.window.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.job.Job;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;

/**
 * Runs jobs one after another. They share one platform thread that lives as long as the queue,
 * because the kernel ends a child when the thread that started it ends.
 */
public final class JobQueue {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Jobs jobs;
  private final boolean front;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("job").factory());
  private final List<QueuedJob<?>> unfinished = new CopyOnWriteArrayList<>();
  private final List<Runnable> lastActions = new CopyOnWriteArrayList<>();

  JobQueue(Jobs jobs, boolean front) {
    this.jobs = jobs;
    this.front = front;
  }

  /**
   * Queues work. Call it on the JavaFX thread, on which the result completes too.
   *
   * @param onSuccess not called once the job has been cancelled, even if its work is done
   */
  @CanIgnoreReturnValue
  public synchronized <T> CompletableFuture<T> run(
      String title, Function<Job, T> work, Consumer<T> onSuccess) {
    var queued = new QueuedJob<>(jobs, title, work, onSuccess);
    if (thread.isShutdown()) {
      queued.result().cancel(false);
    } else {
      unfinished.add(queued);
      thread.execute(() -> {
        Runnable ending = queued.perform();
        Platform.runLater(() -> {
          unfinished.remove(queued);
          ending.run();
          jobs.refresh();
        });
      });
      jobs.refresh();
    }
    return queued.result();
  }

  /** Cancels the running job and those that wait. */
  public void cancel() {
    unfinished.reversed().forEach(QueuedJob::cancel);
  }

  /** Registers what is to be done on the queue's thread once it is closed and its jobs are over. */
  public void atEnd(Runnable action) {
    lastActions.add(action);
  }

  /** Cancels everything and takes no more work. Does not wait. */
  public synchronized void close() {
    if (!thread.isShutdown()) {
      unfinished.reversed().forEach(QueuedJob::leave);
      lastActions.forEach(thread::execute);
      thread.shutdown();
    }
  }

  public boolean isClosed() {
    return thread.isShutdown();
  }

  public boolean isBusy() {
    return !unfinished.isEmpty();
  }

  boolean isFront() {
    return front;
  }

  boolean hasEnded() {
    return thread.isTerminated();
  }

  void awaitEnd() {
    try {
      if (!thread.awaitTermination(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        thread.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  Optional<Jobs.Status> status() {
    return unfinished.stream().findFirst().map(first -> first.status(unfinished.size() - 1));
  }
}
