package dev.hotloop.core.code.worker;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs native libraries in a child JVM, since they abort on some input and cannot be interrupted.
 * The child starts on first use, and again after a crash or a cancellation. Thread-safe; requests
 * take turns.
 */
public final class NativeWorker implements AutoCloseable {
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(5);

  private final ReentrantLock turn = new ReentrantLock();
  private final Duration limit;
  private @Nullable WorkerProcess current;
  private volatile boolean closed;

  public NativeWorker() {
    this(DEFAULT_LIMIT);
  }

  NativeWorker(Duration limit) {
    this.limit = limit;
  }

  public <R extends Serializable> R call(NativeRequest<R> request, Job job) {
    job.acquire(turn);
    try {
      job.checkCancelled();
      return switch (exchange(request, job)) {
        case Wire.Done done -> resultOf(request, done);
        case Wire.Failed failed ->
            throw new HotloopException(
                failed.kind(), failed.summary(), failed.detail(), failed.nextStep());
      };
    } finally {
      turn.unlock();
    }
  }

  /** The worker ran this very request, so the result has its type. */
  @SuppressWarnings("unchecked")
  private static <R extends Serializable> R resultOf(NativeRequest<R> unused, Wire.Done done) {
    return (R) done.result();
  }

  private Wire.Reply exchange(NativeRequest<?> request, Job job) {
    WorkerProcess worker = running();
    var timedOut = new AtomicBoolean();
    Thread watchdog =
        Thread.ofVirtual()
            .start(() -> {
              try {
                Thread.sleep(limit);
                timedOut.set(true);
                worker.kill();
              } catch (InterruptedException e) {
                // The answer came in time.
              }
            });
    try (var _ = job.onCancel(worker::kill)) {
      return worker.exchange(request);
    } catch (IOException e) {
      String evidence = worker.postMortem();
      job.checkCancelled();
      requireOpen();
      String cause = timedOut.get() ? "took over " + limit.toSeconds() + " s" : "crashed";
      throw new HotloopException(
          HotloopException.Kind.BAD_INPUT,
          "Could not " + request.action() + ": the native library " + cause + ".",
          evidence,
          "The input may be damaged; make it again.");
    } finally {
      watchdog.interrupt();
    }
  }

  /** Lets the child start up beside other work. */
  public void startEarly() {
    var _ = running();
  }

  private synchronized WorkerProcess running() {
    requireOpen();
    if (current == null || !current.isAlive()) {
      current = new WorkerProcess();
    }
    return current;
  }

  private void requireOpen() {
    if (closed) {
      throw new CancellationException("The project was closed.");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (current != null) {
      current.kill();
    }
  }
}
