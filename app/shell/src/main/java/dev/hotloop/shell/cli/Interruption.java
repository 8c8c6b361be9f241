package dev.hotloop.shell.cli;

import dev.hotloop.core.job.Job;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C and SIGTERM cancel a job and wait for it to clean up. */
final class Interruption implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 10;

  private final CountDownLatch finished = new CountDownLatch(1);
  private final Thread hook;

  Interruption(Job job) {
    hook =
        new Thread(
            () -> {
              if (isToldToClose()) {
                job.leave();
              } else {
                job.cancel();
              }
              try {
                if (!finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                  ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
                }
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            },
            "interruption");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /**
   * Java tells a hook nothing of the signal, but names the thread that waits for the hook after it.
   */
  private static boolean isToldToClose() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().matches("SIG(HUP|TERM) handler"));
  }

  @Override
  public void close() {
    finished.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down, and the hook has just been let go.
    }
  }
}
