package dev.hotloop.core.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.ProcessResult;
import dev.hotloop.core.text.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * One finished run of the user's program.
 *
 * @param exitCode 128 plus the signal's number if a signal ended it
 * @param signal the signal that ended it, or 0
 * @param seconds wall-clock time
 * @param cpuSeconds user and system time, waited-for children included
 * @param directory holds the captured output until the run is closed
 */
public record Run(
    Command command,
    int exitCode,
    int signal,
    boolean timedOut,
    double seconds,
    double cpuSeconds,
    Path directory)
    implements AutoCloseable {
  /** SIGXFSZ, the signal for a file that is too large. */
  static final int FLOODED = 25;

  private static final int SHOWN_BYTES = 4096;

  public Path stdout() {
    return directory.resolve("stdout");
  }

  public Path stderr() {
    return directory.resolve("stderr");
  }

  /** Where the run's copy of the output check's file of this index is, if the program wrote it. */
  Path checkedFile(int index) {
    return WrittenFiles.copyIn(directory, index);
  }

  /** Whether the program ended by itself. An exit code other than 0 is its own business. */
  public boolean completed() {
    return signal == 0 && !timedOut;
  }

  /** Returns this run, or closes it and throws a failure that says how it ended. */
  public Run requireCompleted() {
    if (completed()) {
      return this;
    }
    String evidence = "$ " + command.asShellLine() + "\n" + errorOutput();
    close();
    throw new HotloopException(
        HotloopException.Kind.PROGRAM_FAILED,
        "The program " + ending() + ".",
        evidence.strip(),
        timedOut
            ? "Give it a smaller workload, or raise `timeout` under [run] in hotloop.toml."
            : "Run the command above by hand to see the fault; -fsanitize=address,undefined often names its line.");
  }

  /** How it ended, as in "crashed with SIGSEGV". */
  public String ending() {
    if (timedOut) {
      return "did not end within " + Formats.seconds(command.timeout().toMillis() / 1e3);
    }
    if (signal == FLOODED) {
      return "was stopped for writing too much (the limit for its output is "
          + (Runner.OUTPUT_LIMIT >> 30)
          + " GiB)";
    }
    return signal == 0 ? "exited with " + exitCode : "crashed with " + signalName();
  }

  /** The last few kilobytes of its standard error. */
  public String errorOutput() {
    try (InputStream in = Files.newInputStream(stderr())) {
      in.skipNBytes(Math.max(0, Files.size(stderr()) - SHOWN_BYTES));
      return new String(in.readNBytes(SHOWN_BYTES), UTF_8);
    } catch (IOException e) {
      throw HotloopException.io("read the program's error output", e);
    }
  }

  /** Why exec failed with this errno. */
  public static String startFailure(int errno) {
    return switch (errno) {
      case 2 -> "it, or its interpreter, does not exist";
      case 8 -> "it is not a program for this machine";
      case 13 -> "it may not be executed (no permission, or a noexec mount)";
      default -> "errno " + errno;
    };
  }

  private String signalName() {
    return switch (signal) {
      case 4 -> "SIGILL (illegal instruction)";
      case 5 -> "SIGTRAP (trap)";
      case 6 -> "SIGABRT (abort)";
      case 7 -> "SIGBUS (bus error)";
      case 8 -> "SIGFPE (arithmetic fault)";
      case 9 -> "SIGKILL (killed, perhaps for lack of memory)";
      case 11 -> "SIGSEGV (segmentation fault)";
      default -> "signal " + signal;
    };
  }

  @Override
  public void close() {
    FileTrees.delete(directory);
  }

  /** As the log shows it. */
  ProcessResult asResult() {
    return new ProcessResult(
        command, exitCode, timedOut, "", errorOutput(), Duration.ofNanos((long) (seconds * 1e9)));
  }
}
