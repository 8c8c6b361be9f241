package dev.hotloop.core.text;

import dev.hotloop.core.HotloopException;
import java.nio.file.Path;
import java.util.List;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/** Parses the TOML files that users write. */
public final class TomlText {
  private static final int MOST_LINES = 50_000;

  /** The parser's time grows with the square of such a run. */
  private static final int MOST_IDLE_LINES = 1_000;

  private TomlText() {}

  /** The path only names it in messages. */
  public static TomlParseResult parse(Path file, String text) {
    List<String> lines = text.lines().toList();
    int idle = 0;
    for (String line : lines) {
      idle = line.isBlank() || line.stripLeading().startsWith("#") ? idle + 1 : 0;
      if (idle > MOST_IDLE_LINES || lines.size() > MOST_LINES) {
        throw HotloopException.badInput(
            file
                + " is too long: the limit is 50,000 lines, and 1,000 blank lines or comments in a row.",
            "");
      }
    }
    return Toml.parse(text);
  }
}
