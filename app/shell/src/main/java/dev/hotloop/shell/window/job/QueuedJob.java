package dev.hotloop.shell.window.job;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.job.JobListener;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.text.Formats;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** One job on its way from the queue to its result. */
final class QueuedJob<T> implements JobListener {
  private record Step(String text, double fraction) {}

  private final Jobs jobs;
  private final String title;
  private final Function<Job, T> work;
  private final Consumer<T> onSuccess;
  private final Job job = new Job(this);
  private final CompletableFuture<T> result = new CompletableFuture<>();
  private volatile Step step = new Step("", -1);
  private volatile long started = System.nanoTime();

  QueuedJob(Jobs jobs, String title, Function<Job, T> work, Consumer<T> onSuccess) {
    this.jobs = jobs;
    this.title = title;
    this.work = work;
    this.onSuccess = onSuccess;
  }

  CompletableFuture<T> result() {
    return result;
  }

  void leave() {
    job.leave();
  }

  void cancel() {
    job.cancel();
  }

  /** Does the work, and returns what is left to do on the JavaFX thread. */
  Runnable perform() {
    started = System.nanoTime();
    try {
      job.checkCancelled();
      T value = work.apply(job);
      return () -> succeed(value);
    } catch (RuntimeException | Error failure) {
      // Errors too: a job that ran out of memory or stack must not leave the window busy for ever.
      return () -> fail(failure);
    }
  }

  private void succeed(T value) {
    try {
      job.checkCancelled();
      jobs.ended(title + ": done" + (seconds() < 1 ? "" : " in " + Formats.seconds(seconds())));
      onSuccess.accept(value);
      result.complete(value);
    } catch (RuntimeException | Error failure) {
      fail(failure);
    }
  }

  private void fail(Throwable thrown) {
    Throwable failure =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    if (job.isCancelled() || failure instanceof CancellationException) {
      jobs.ended(title + ": cancelled");
      result.cancel(false);
    } else {
      jobs.ended(title + ": failed");
      jobs.failed(title, failure);
      result.completeExceptionally(failure);
    }
  }

  Jobs.Status status(int waiting) {
    Step now = step;
    return new Jobs.Status(
        title,
        job.isCancelled() ? "Cancelling…" : now.text(),
        now.fraction(),
        (long) seconds(),
        waiting);
  }

  private double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  @Override
  public void progress(String text, double fraction) {
    step = new Step(text, fraction);
  }

  @Override
  public void note(String text) {
    jobs.note(text);
  }

  @Override
  public void ran(ProcessResult process) {
    jobs.ran(process);
  }
}
