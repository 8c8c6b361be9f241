package dev.hotloop.shell.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Reads a quantity four times a second until it is closed, and keeps the largest. */
final class PeakWatcher implements AutoCloseable {
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final AtomicLong peak = new AtomicLong();

  PeakWatcher(LongSupplier quantity) {
    var _ =
        timer.scheduleWithFixedDelay(
            () -> peak.accumulateAndGet(quantity.getAsLong(), Math::max),
            0,
            250,
            TimeUnit.MILLISECONDS);
  }

  /**
   * The sum of the peaks of Hotloop and of every tool and program that it is running now, in KiB.
   */
  static PeakWatcher ofMemory() {
    return new PeakWatcher(
        () -> ProcessHandle.current().descendants().mapToLong(PeakWatcher::peakKilobytes).sum());
  }

  long peak() {
    return peak.get();
  }

  @Override
  public void close() {
    timer.close();
  }

  private static long peakKilobytes(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
