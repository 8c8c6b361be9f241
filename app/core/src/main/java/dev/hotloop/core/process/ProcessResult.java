package dev.hotloop.core.process;

import dev.hotloop.core.HotloopException;
import java.time.Duration;
import java.util.List;

/** How a child process ended. An exit code above 128 means the signal of that number less 128. */
public record ProcessResult(
    Command command,
    int exitCode,
    boolean timedOut,
    String stdout,
    String stderr,
    Duration elapsed) {
  private static final int SHOWN_LINES = 40;
  private static final int SHOWN_COLUMNS = 400;

  public boolean succeeded() {
    return exitCode == 0 && !timedOut;
  }

  /** Returns this result, or throws a failure that shows the command and its error output. */
  public ProcessResult orFail(HotloopException.Kind kind, String summary, String nextStep) {
    if (!succeeded()) {
      // lld writes through a mapped file, so this signal is all that it sees of a full disk.
      throw new HotloopException(
          kind,
          summary,
          evidence(),
          stderr.contains("unable to execute command: Bus error")
              ? "A bus error in a tool usually means that the disk is full. Make room on it."
              : nextStep);
    }
    return this;
  }

  /** The command, the start of its error output, and how it ended. */
  public String evidence() {
    List<String> lines = (stderr.isBlank() ? stdout : stderr).lines().toList();
    var text = new StringBuilder("$ " + command.asShellLine() + "\n");
    for (String line : lines.subList(0, Math.min(lines.size(), SHOWN_LINES))) {
      text.append(line.length() > SHOWN_COLUMNS ? line.substring(0, SHOWN_COLUMNS) + "…" : line)
          .append('\n');
    }
    if (lines.size() > SHOWN_LINES) {
      text.append("(").append(lines.size() - SHOWN_LINES).append(" more lines)\n");
    }
    return text
        + (timedOut
            ? "(stopped after " + command.timeout().toSeconds() + " s)"
            : "(exit code " + exitCode + ")");
  }
}
