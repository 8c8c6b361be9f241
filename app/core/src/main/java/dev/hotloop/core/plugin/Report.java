package dev.hotloop.core.plugin;

/** What a command prints. */
public interface Report {
  static Report of(String text, Object json) {
    record Plain(String text, Object json) implements Report {}
    return new Plain(text, json);
  }

  /** For people. */
  String text();

  /** The record that {@code --json} prints. */
  Object json();

  default int exitCode() {
    return 0;
  }
}
