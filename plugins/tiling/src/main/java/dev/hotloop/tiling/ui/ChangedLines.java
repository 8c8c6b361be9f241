package dev.hotloop.tiling.ui;

import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.tiling.patch.FileEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the lines that a patch changes cost. The whole program has no CPI once it calls a library
 * that is not counted.
 */
final class ChangedLines {
  private ChangedLines() {}

  /** From each file's first changed line to its last, in a profile of the text before the edits. */
  static Cost cost(List<Profile.LineCost> lines, List<FileEdit> edits) {
    Cost sum = new Cost(0, 0, 0, 0L);
    for (FileEdit edit : edits) {
      List<String> before = edit.before().lines().toList();
      List<String> after = edit.after().lines().toList();
      int first = shared(before, after) + 1;
      int last = before.size() - shared(before.reversed(), after.reversed());
      for (Profile.LineCost line : lines) {
        if (Path.of(line.file()).endsWith(edit.path())
            && line.line() >= first
            && line.line() <= last) {
          sum = sum.plus(line.cost());
        }
      }
    }
    return sum;
  }

  private static int shared(List<String> one, List<String> other) {
    return (int)
        IntStream.range(0, Math.min(one.size(), other.size()))
            .takeWhile(at -> one.get(at).equals(other.get(at)))
            .count();
  }
}
