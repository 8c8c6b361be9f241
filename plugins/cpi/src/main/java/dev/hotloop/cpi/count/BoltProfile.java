package dev.hotloop.cpi.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the file that a program instrumented by BOLT writes when it exits. */
final class BoltProfile {
  /** A flag for "is a symbol", a name in which a backslash escapes, and an offset. */
  private static final String PLACE = "\\d ((?:[^ \\\\]++|\\\\.)++) (\\p{XDigit}{1,16})";

  /** Source, destination, mispredictions and count. */
  private static final Pattern RECORD = Pattern.compile(PLACE + " " + PLACE + " \\d+ (\\d{1,18})");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  private BoltProfile() {}

  /**
   * The transfers; empty if any line is in another format, since part of a profile would mislead.
   */
  static Optional<List<Transfer>> parse(List<String> lines, BoltSymbols symbols) {
    var transfers = new ArrayList<Transfer>();
    for (String line : lines) {
      Matcher record = RECORD.matcher(line);
      if (!record.matches()) {
        return Optional.empty();
      }
      String destination = unescape(record.group(3));
      transfers.add(
          new Transfer(
              symbols.address(
                  unescape(record.group(1)), Long.parseUnsignedLong(record.group(2), 16)),
              symbols.address(destination, Long.parseUnsignedLong(record.group(4), 16)),
              destination.equals("[unknown]") ? "" : destination.replace("@PLT", ""),
              Long.parseLong(record.group(5))));
    }
    return Optional.of(transfers);
  }

  private static String unescape(String name) {
    return ESCAPE.matcher(name).replaceAll("$1");
  }
}
