package dev.hotloop.tuning.features;

import dev.hotloop.core.HotloopException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What opt's remarks say was done. Only the few lines that matter are read, without a YAML parser.
 */
final class RemarkCounts {
  enum Kind {
    VECTORISED,
    NOT_VECTORISED,
    SLP_VECTORISED,
    FULLY_UNROLLED,
    PARTLY_UNROLLED,
    INTERCHANGED,
    DISTRIBUTED,
    INLINED,
    POLLY_REGIONS
  }

  private static final int MOST_LINES = 1_000_000;

  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

  /** By callee, the functions that it was inlined into. */
  final Map<String, Set<String>> inlinedInto = new HashMap<>();

  int get(Kind kind) {
    return counts.getOrDefault(kind, 0);
  }

  /** No file means no remarks, since opt writes none for a list that makes none. */
  static RemarkCounts read(@Nullable Path file) {
    var remarks = new RemarkCounts();
    if (file == null || !Files.exists(file)) {
      return remarks;
    }
    try (var lines =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      remarks.scan(lines);
    } catch (IOException e) {
      throw HotloopException.io("read " + file, e);
    }
    return remarks;
  }

  private void scan(BufferedReader lines) throws IOException {
    boolean passed = false;
    String pass = "";
    String function = "";
    String line;
    for (int read = 0; read < MOST_LINES && (line = lines.readLine()) != null; read++) {
      if (line.startsWith("--- ")) {
        passed = line.endsWith("!Passed");
      } else if (line.startsWith("Pass:")) {
        pass = value(line);
      } else if (line.startsWith("Name:")) {
        Kind kind = kind(passed, pass, value(line));
        if (kind != null) {
          counts.merge(kind, 1, Integer::sum);
        }
      } else if (line.startsWith("Function:")) {
        function = value(line);
      } else if (passed && line.startsWith("  - Callee:")) {
        inlinedInto.computeIfAbsent(value(line), _ -> new HashSet<>()).add(function);
      }
    }
  }

  private static String value(String line) {
    return line.substring(line.indexOf(':') + 1).strip().replace("'", "");
  }

  private static @Nullable Kind kind(boolean passed, String pass, String name) {
    if (!passed) {
      return name.equals("MissedDetails")
          ? Kind.NOT_VECTORISED
          : pass.startsWith("polly") && name.equals("ScopBegin") ? Kind.POLLY_REGIONS : null;
    }
    return switch (pass) {
      case "loop-vectorize" -> Kind.VECTORISED;
      case "slp-vectorizer" -> Kind.SLP_VECTORISED;
      case "loop-unroll" ->
          name.equals("FullyUnrolled") ? Kind.FULLY_UNROLLED : Kind.PARTLY_UNROLLED;
      case "loop-interchange" -> Kind.INTERCHANGED;
      case "loop-distribute" -> Kind.DISTRIBUTED;
      case "inline" -> Kind.INLINED;
      default -> null;
    };
  }
}
