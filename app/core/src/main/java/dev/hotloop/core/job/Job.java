package dev.hotloop.core.job;

import dev.hotloop.core.process.ProcessResult;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One piece of long work: its progress, its log and its cancellation. Long operations take a job as
 * their last argument and throw {@link CancellationException} once it is cancelled. Thread-safe.
 */
public final class Job {
  /** Undoes a registration. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private record Whole(Supplier<String> heading, DoubleSupplier fraction) {}

  private final JobListener listener;
  private final Set<Runnable> cancelActions = ConcurrentHashMap.newKeySet();
  private final Set<String> noted = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;
  private volatile boolean left;
  private volatile @Nullable Whole whole;

  public Job(JobListener listener) {
    this.listener = listener;
  }

  /** A job that nobody watches. */
  public static Job silent() {
    return new Job(JobListener.SILENT);
  }

  public void progress(String step) {
    progress(step, -1);
  }

  public void progress(String step, double fraction) {
    checkCancelled();
    Whole outer = whole;
    if (outer == null) {
      listener.progress(step, fraction);
    } else {
      listener.progress(outer.heading().get() + step, Math.min(1, outer.fraction().getAsDouble()));
    }
  }

  /** Until closed, steps are parts of a larger whole: they get its heading and its fraction. */
  public Registration within(Supplier<String> heading, DoubleSupplier fraction) {
    Whole before = whole;
    whole = new Whole(heading, fraction);
    return () -> whole = before;
  }

  /** Tells the user something, once per job however often it is said. */
  public void note(String text) {
    if (noted.add(text)) {
      listener.note(text);
    }
  }

  public void log(ProcessResult result) {
    listener.ran(result);
  }

  public void cancel() {
    cancelled = true;
    cancelActions.forEach(Runnable::run);
  }

  /** Cancels it because Hotloop is closing. What it has queued on a cluster goes on. */
  public void leave() {
    if (!cancelled) {
      left = true;
    }
    cancel();
  }

  public boolean isLeft() {
    return left;
  }

  /** Waits, unless it is cancelled meanwhile. */
  public void sleep(Duration time) {
    var ended = new CountDownLatch(1);
    try (var _ = onCancel(ended::countDown)) {
      var _ = ended.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled.");
    }
    checkCancelled();
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void checkCancelled() {
    if (cancelled) {
      throw new CancellationException("Cancelled.");
    }
  }

  /** Takes a lock that another job may hold for long, unless this one is cancelled meanwhile. */
  public void acquire(Lock lock) {
    try {
      while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
        checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled.");
    }
  }

  /** Runs a quick, repeatable action on cancellation, or now if that has happened. */
  public Registration onCancel(Runnable action) {
    cancelActions.add(action);
    if (cancelled) {
      action.run();
    }
    return () -> cancelActions.remove(action);
  }
}
