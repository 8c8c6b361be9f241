package dev.hotloop.tuning.search;

import dev.hotloop.core.job.Job;
import java.util.concurrent.CancellationException;

/** The time that a search has used, without its pauses. */
final class SearchClock {
  private static final long POLL_MILLIS = 50;

  private final Steering steering;
  private final Job job;
  private volatile long start = System.nanoTime();

  SearchClock(Steering steering, Job job) {
    this.steering = steering;
    this.job = job;
  }

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  /** Returns once the search is not paused. For the search's own thread, with no lock held. */
  void awaitResume() {
    long paused = System.nanoTime();
    if (!steering.paused()) {
      return;
    }
    job.progress("Paused");
    try {
      while (steering.paused()) {
        job.checkCancelled();
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled.");
    }
    long before = start;
    start = before + System.nanoTime() - paused;
  }
}
