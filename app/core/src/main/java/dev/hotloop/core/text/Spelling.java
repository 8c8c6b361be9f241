package dev.hotloop.core.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Suggestions for mistyped names. */
public final class Spelling {
  private static final int LONGEST_NAME = 300;

  private Spelling() {}

  /** The known name that takes the fewest edits to reach; empty only if none is known. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String start = typed.substring(0, Math.min(typed.length(), LONGEST_NAME));
    return known.stream()
        .min(
            Comparator.<String>comparingInt(name -> distance(start, name))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Levenshtein distance, ignoring case. */
  public static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
