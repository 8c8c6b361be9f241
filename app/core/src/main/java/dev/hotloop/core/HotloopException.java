package dev.hotloop.core;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A failure that the user can act on. It is shown as text, never as a stack trace. */
public final class HotloopException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whose failure it is; decides the command line's exit code. */
  public enum Kind {
    PROGRAM_FAILED(1),
    BAD_INPUT(2),
    TOOL_MISSING(3);

    private final int exitCode;

    Kind(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }
  }

  private final Kind kind;
  private final String summary;
  private final String detail;
  private final String nextStep;

  /**
   * Describes a failure.
   *
   * @param summary one sentence that names the cause
   * @param detail preformatted evidence, such as a command and its error output; may be empty
   * @param nextStep what would remove the obstacle; may be empty
   */
  public HotloopException(Kind kind, String summary, String detail, String nextStep) {
    super(
        Stream.of(summary, detail, adviceFor(summary + detail, nextStep))
            .filter(part -> !part.isBlank())
            .collect(Collectors.joining("\n")));
    this.kind = kind;
    this.summary = summary;
    this.detail = detail;
    this.nextStep = adviceFor(summary + detail, nextStep);
  }

  /** Any tool can meet a full disk, and the advice for its usual failures would then mislead. */
  private static String adviceFor(String evidence, String usual) {
    return evidence.contains("No space left on device")
            || evidence.contains("Disk quota exceeded")
            || evidence.contains("SQLITE_FULL")
        ? "The disk is full. Make room on it; .hotloop/cache may be deleted."
        : usual;
  }

  public static HotloopException badInput(String summary, String nextStep) {
    return new HotloopException(Kind.BAD_INPUT, summary, "", nextStep);
  }

  public static HotloopException toolMissing(String summary, String nextStep) {
    return new HotloopException(Kind.TOOL_MISSING, summary, "", nextStep);
  }

  /** A file operation failed. The action completes "Could not ...", as in "read main.c". */
  public static HotloopException io(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException e -> e.getFile() + " does not exist";
          case java.nio.file.AccessDeniedException e -> "no permission for " + e.getFile();
          case java.nio.file.FileAlreadyExistsException e -> e.getFile() + " is in the way";
          default -> String.valueOf(cause.getMessage());
        };
    var failure = badInput("Could not " + action + ": " + reason + ".", "");
    failure.initCause(cause);
    return failure;
  }

  public Kind kind() {
    return kind;
  }

  public String summary() {
    return summary;
  }

  public String detail() {
    return detail;
  }

  public String nextStep() {
    return nextStep;
  }
}
