package dev.hotloop.core.machine;

import dev.hotloop.core.io.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the caches' geometry as Linux reports it. Their costs are left at 0. */
final class SystemCaches {
  static final Path OF_FIRST_CORE = Path.of("/sys/devices/system/cpu/cpu0/cache");
  static final List<Machine.Cache> USUAL =
      List.of(
          new Machine.Cache(32 << 10, 8, 64, 0, 0),
          new Machine.Cache(512 << 10, 8, 64, 0, 0),
          new Machine.Cache(8 << 20, 16, 64, 0, 0));

  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,9})([KM]?)");

  private SystemCaches() {}

  /** Empty where there is no report. */
  static List<Machine.Cache> read(Path folder) {
    return FileTrees.list(folder).stream()
        .filter(index ->
            text(index.resolve("type")).matches("Data|Unified")
                && amount(index.resolve("size"), 0) > 0)
        .map(index ->
            new Machine.Cache(
                amount(index.resolve("size"), 0),
                (int) amount(index.resolve("ways_of_associativity"), 8),
                (int) amount(index.resolve("coherency_line_size"), 64),
                0,
                0))
        .sorted(Comparator.comparingLong(Machine.Cache::bytes))
        .toList();
  }

  private static long amount(Path file, long ifUnknown) {
    Matcher amount = AMOUNT.matcher(text(file));
    if (!amount.matches() || Long.parseLong(amount.group(1)) == 0) {
      return ifUnknown;
    }
    return Long.parseLong(amount.group(1))
        << (amount.group(2).isEmpty() ? 0 : amount.group(2).equals("K") ? 10 : 20);
  }

  private static String text(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
