package dev.hotloop.shell.cli;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.plugin.Report;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;

/** A failure, as text for standard error and as the object that {@code --json} prints. */
record FailureReport(int exitCode, String message, String detail, String nextStep)
    implements Report {
  static final int CANCELLED = 130;

  /** EX_SOFTWARE: apart from the codes that blame the program, the input or the tools. */
  static final int INTERNAL = 70;

  record Failure(FailureReport error) {}

  static FailureReport of(Throwable failure, boolean verbose) {
    return switch (failure) {
      case HotloopException known ->
          new FailureReport(
              known.kind().exitCode(), known.summary(), known.detail(), known.nextStep());
      case CancellationException _ -> new FailureReport(CANCELLED, "Cancelled.", "", "");
      case UncheckedIOException io ->
          of(HotloopException.io("finish", Objects.requireNonNull(io.getCause())), verbose);

      case OutOfMemoryError _ ->
          new FailureReport(
              INTERNAL,
              "Hotloop ran out of memory.",
              "",
              "Give it more, as in JAVA_TOOL_OPTIONS=-Xmx16g.");
      default ->
          new FailureReport(
              INTERNAL,
              "Hotloop met a fault of its own: " + failure,
              verbose ? trace(failure) : "",
              "Please report it, with the output of the same command with --verbose.");
    };
  }

  private static String trace(Throwable failure) {
    var text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @Override
  public String text() {
    return "hotloop: " + message + "\n" + (detail.isBlank() ? "" : detail.indent(2)) + nextStep;
  }

  @Override
  public Object json() {
    return new Failure(this);
  }
}
