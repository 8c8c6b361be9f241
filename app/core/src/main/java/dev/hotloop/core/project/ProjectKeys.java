package dev.hotloop.core.project;

import dev.hotloop.core.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys of a project file, and advice for one that is not among them. */
final class ProjectKeys {
  static final List<String> TOP = List.of("build", "run", "check", "launch", "targets");
  static final List<String> BUILD =
      List.of("sources", "compile-commands", "binary", "target", "compiler", "flags", "link");
  static final List<String> RUN = List.of("args", "stdin", "env", "directory", "timeout");
  static final List<String> CHECK = List.of("files", "ignore", "tolerance");
  static final List<String> LAUNCH =
      List.of("kernel", "grid", "block", "args", "shared", "symbols", "limit");
  static final List<String> TARGET = List.of("ssh", "slurm", "triple", "cpu", "sysroot", "files");

  private record Table(String heading, List<String> keys) {}

  private static final List<Table> TABLES =
      List.of(
          new Table("[build]", BUILD),
          new Table("[run]", RUN),
          new Table("[check]", CHECK),
          new Table("[[launch]]", LAUNCH),
          new Table("[targets.NAME]", TARGET));

  /** What other build tools call the same things: too far off for spelling to find. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "cflags",
          "flags",
          "cxxflags",
          "flags",
          "ldflags",
          "link",
          "libs",
          "link",
          "cc",
          "compiler",
          "arguments",
          "args",
          "environment",
          "env",
          "cwd",
          "directory",
          "input",
          "stdin",
          "executable",
          "binary");

  private static final int TYPO_DISTANCE = 2;

  private ProjectKeys() {}

  static String advice(String typed, List<String> known) {
    String key = SYNONYMS.getOrDefault(typed.toLowerCase(Locale.ROOT), typed);
    String nearest = Spelling.nearest(key, known).orElse("");
    int distance = Spelling.distance(key, nearest);
    int bound = Math.min(distance, TYPO_DISTANCE + 1);
    Optional<String> elsewhere = Optional.empty();
    for (Table table : TABLES) {
      String other = Spelling.nearest(key, table.keys()).orElseThrow();
      if (Spelling.distance(key, other) < bound) {
        bound = Spelling.distance(key, other);
        elsewhere =
            Optional.of(
                (other.equals(typed) ? "" : "Did you mean " + other + "? ")
                    + "The key "
                    + other
                    + " belongs under "
                    + table.heading()
                    + ".");
      }
    }
    return elsewhere.orElse(
        "Did you mean "
            + nearest
            + "?"
            + (distance > TYPO_DISTANCE
                ? " The keys here are " + String.join(", ", known) + "."
                : ""));
  }
}
