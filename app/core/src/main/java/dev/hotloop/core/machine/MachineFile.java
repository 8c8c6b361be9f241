package dev.hotloop.core.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.text.TomlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** A {@link Machine} as TOML. */
public final class MachineFile {
  private static final int MOST_LEVELS = 4;
  private static final String ADVICE = "Mend it, or delete the file to have it measured again.";

  private final Path file;

  private MachineFile(Path file) {
    this.file = file;
  }

  public static Machine read(Path file) {
    return new MachineFile(file).parse();
  }

  static void write(Machine machine, Path file) {
    var text =
        new StringBuilder(
            "# Hotloop plans with these figures. Edit them, or delete the file to have them measured again.\n");
    text.append(
        String.format(
            Locale.ROOT,
            "cycle-ns = %.3f\nassumed = %b  # whether the system reported no caches\n",
            machine.cycleNanos(),
            machine.assumed()));
    for (Machine.Cache cache : machine.caches()) {
      text.append(
          String.format(
              Locale.ROOT,
              """

              [[cache]]
              bytes = %d
              ways = %d
              line = %d
              miss-ns = %.2f  # of a line that is read in order
              jump-ns = %.2f  # besides, where a new run of addresses starts
              """,
              cache.bytes(),
              cache.ways(),
              cache.lineBytes(),
              cache.missNanos(),
              cache.jumpNanos()));
    }
    FileTrees.writeWhole(file, text.toString().getBytes(UTF_8));
  }

  private Machine parse() {
    TomlParseResult root = TomlText.parse(file, String.join("\n", SourceText.lines(file)));
    if (root.hasErrors()) {
      throw fault(root.errors().getFirst().toString());
    }
    requireKnown(root, List.of("cycle-ns", "assumed", "cache"));
    if (!(root.get("cache") instanceof TomlArray levels)
        || levels.isEmpty()
        || levels.size() > MOST_LEVELS) {
      throw fault("it needs one to " + MOST_LEVELS + " [[cache]] tables");
    }
    var caches = new ArrayList<Machine.Cache>();
    for (Object level : levels.toList()) {
      if (!(level instanceof TomlTable table)) {
        throw fault("each cache must be a [[cache]] table");
      }
      requireKnown(table, List.of("bytes", "ways", "line", "miss-ns", "jump-ns"));
      var cache =
          new Machine.Cache(
              (long) number(table, "bytes", 256, 1L << 34),
              (int) number(table, "ways", 1, 1024),
              (int) number(table, "line", 8, 4096),
              number(table, "miss-ns", 0, 1_000_000),
              number(table, "jump-ns", 0, 1_000_000));
      if (!caches.isEmpty() && cache.bytes() <= caches.getLast().bytes()) {
        throw fault("each cache must be larger than the one before");
      }
      caches.add(cache);
    }
    double cycle = number(root, "cycle-ns", 0, 1000);
    if (cycle == 0) {
      throw fault("`cycle-ns` must be above 0");
    }
    return new Machine(
        List.copyOf(caches), cycle, root.get("assumed") instanceof Boolean assumed && assumed);
  }

  private void requireKnown(TomlTable table, List<String> keys) {
    for (String key : table.keySet()) {
      if (!keys.contains(key)) {
        throw fault("`" + key + "` is none of " + String.join(", ", keys));
      }
    }
  }

  private double number(TomlTable table, String key, long least, long most) {
    if (table.get(key) instanceof Number number
        && number.doubleValue() >= least
        && number.doubleValue() <= most) {
      return number.doubleValue();
    }
    throw fault("`" + key + "` must be a number from " + least + " to " + most);
  }

  private HotloopException fault(String cause) {
    return HotloopException.badInput(file + " does not describe a machine: " + cause + ".", ADVICE);
  }
}
