package dev.hotloop.core.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs tools as child processes. The user's own program runs through the measuring service. */
public final class Processes {
  /** Output past this is dropped; a tool that prints more should write to a file. */
  private static final int CAPTURE_LIMIT = 256 << 20;

  private static final Path SETPRIV = Path.of("/usr/bin/setpriv");
  private static final boolean HAS_SETPRIV = Files.isExecutable(SETPRIV);

  /** Reads a child's output as it comes, on a thread of its own. */
  public interface OutputReader {
    /** Returns what to show of it. If that is before its end, the child's next write fails. */
    String read(InputStream output) throws IOException;
  }

  private Processes() {}

  /** Runs a command to its end. After a time-out or cancellation its descendants are gone too. */
  public static ProcessResult run(Command command, Job job) {
    return run(command, Processes::keep, job);
  }

  /** The same, for a tool whose error output is too large to hold. */
  public static ProcessResult run(Command command, OutputReader errors, Job job) {
    return run(command, errors, false, job);
  }

  /** The same, with an input that stays open and empty until the child is gone. */
  public static ProcessResult runWithOpenInput(Command command, Job job) {
    return run(command, Processes::keep, true, job);
  }

  private static ProcessResult run(
      Command command, OutputReader errors, boolean openInput, Job job) {
    job.checkCancelled();
    long start = System.nanoTime();
    Process process = start(command, openInput);
    try (var _ = job.onCancel(() -> kill(process))) {
      Future<String> stdout = capture(process.getInputStream(), Processes::keep);
      Future<String> stderr = capture(process.getErrorStream(), errors);
      boolean timedOut = !process.waitFor(command.timeout().toMillis(), TimeUnit.MILLISECONDS);
      if (timedOut) {
        kill(process);
      }
      int exitCode = process.waitFor();
      var result =
          new ProcessResult(
              command,
              exitCode,
              timedOut,
              stdout.get(),
              stderr.get(),
              Duration.ofNanos(System.nanoTime() - start));
      job.log(result);
      job.checkCancelled();
      return result;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled.");
    } catch (ExecutionException e) {
      // Killing a process closes its streams under the readers.
      job.checkCancelled();
      throw new IllegalStateException("could not read from " + command.asShellLine(), e);
    } finally {
      kill(process);
    }
  }

  private static Process start(Command command, boolean openInput) {
    var arguments = new ArrayList<>(command.arguments());
    // The kernel then ends the child if Hotloop is killed. It ties the child to the starting
    // thread, which is safe because that thread waits for it.
    if (HAS_SETPRIV && !Thread.currentThread().isVirtual()) {
      arguments.addAll(0, List.of(SETPRIV.toString(), "--pdeathsig", "KILL", "--"));
    }
    var builder = new ProcessBuilder(arguments);
    builder.environment().putAll(command.environment());
    if (!openInput) {
      builder.redirectInput(
          Objects.requireNonNullElse(command.stdin(), Path.of("/dev/null")).toFile());
    }
    if (command.directory() != null) {
      builder.directory(command.directory().toFile());
    }
    if (command.stdout() != null) {
      builder.redirectOutput(command.stdout().toFile());
    }
    try {
      return builder.start();
    } catch (IOException e) {
      throw HotloopException.io("start " + command.arguments().getFirst(), e);
    }
  }

  private static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String keep(InputStream stream) throws IOException {
    byte[] kept = stream.readNBytes(CAPTURE_LIMIT);
    stream.transferTo(OutputStream.nullOutputStream());
    return new String(kept, UTF_8);
  }

  private static Future<String> capture(InputStream stream, OutputReader reader) {
    var text =
        new FutureTask<>(() -> {
          try (stream) {
            return reader.read(stream);
          }
        });
    Thread.ofPlatform().daemon().name("child-output").start(text);
    return text;
  }
}
