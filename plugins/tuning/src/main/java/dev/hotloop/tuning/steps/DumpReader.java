package dev.hotloop.tuning.steps;

import dev.hotloop.core.process.Processes;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps one function's text out of opt's dumps, which can be hundreds of times its size. */
final class DumpReader implements Processes.OutputReader {
  static final int MAX_KEPT_LINES = 5_000_000;
  private static final int MAX_DUMPS = 100_000;
  private static final int MAX_ERROR_LINES = 20;
  private static final Pattern HEADER =
      Pattern.compile(
          "; \\*\\*\\* IR Dump (Before|After) (.+?) on (.+?)(?: \\(invalidated\\))? \\*\\*\\*.*");
  private static final Pattern ERROR =
      Pattern.compile("(?![ @;!%]).*(error|ERROR|Assertion|Unknown|Did you).*");

  private final String symbol;
  private final List<Dump> dumps = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();

  /** Most lines outlive many passes, and are cleaned and held once. */
  private final Map<String, String> cleaned = new HashMap<>();

  private final List<String> body = new ArrayList<>();
  private @Nullable MatchResult header;
  private boolean inside;
  private long fingerprint;
  private FunctionText last = FunctionText.GONE;
  private long keptLines;

  DumpReader(String symbol) {
    this.symbol = symbol;
  }

  List<Dump> dumps() {
    return dumps;
  }

  boolean isFull() {
    return keptLines + 10L * cleaned.size() > MAX_KEPT_LINES || dumps.size() > MAX_DUMPS;
  }

  @Override
  public String read(InputStream output) throws IOException {
    var lines = new BufferedReader(new InputStreamReader(output, StandardCharsets.UTF_8), 1 << 16);
    for (String line = lines.readLine(); line != null && !isFull(); line = lines.readLine()) {
      Matcher next = line.startsWith("; *** ") ? HEADER.matcher(line) : null;
      if (next != null && next.matches()) {
        finishDump();
        header = next.toMatchResult();
      } else {
        take(line);
      }
    }
    finishDump();
    return String.join("\n", errors);
  }

  private void take(String line) {
    fingerprint = fingerprint * 1_000_003 + line.hashCode();
    inside |= FunctionText.definedBy(line).filter(symbol::equals).isPresent();
    if (inside) {
      body.add(cleaned.computeIfAbsent(line, FunctionText::clean));
      inside = !line.equals("}");
    } else if (errors.size() < MAX_ERROR_LINES && ERROR.matcher(line).matches()) {
      errors.add(line);
    }
  }

  private void finishDump() {
    // A dump that breaks off inside the function says nothing about it.
    if (header != null && !inside) {
      if (!body.isEmpty() && !body.equals(last.lines())) {
        last = new FunctionText(List.copyOf(body));
        keptLines += body.size();
      }
      dumps.add(
          new Dump(
              header.group(1).equals("After"),
              header.group(2),
              header.group(3),
              body.isEmpty() ? null : last,
              fingerprint));
    }
    header = null;
    inside = false;
    fingerprint = 0;
    body.clear();
  }
}
