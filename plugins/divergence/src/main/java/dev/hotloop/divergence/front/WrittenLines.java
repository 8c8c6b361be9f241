package dev.hotloop.divergence.front;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the instructions in the text of IR, with its comments and spacing as the user wrote them.
 */
final class WrittenLines {
  private static final Pattern NO_INSTRUCTION =
      Pattern.compile("|\\{|(\"[^\"]*\"|[-\\w.$]+):|#dbg_.*");

  private WrittenLines() {}

  /** The line of each instruction, from 1. */
  static List<Integer> of(List<String> text) {
    var written = new ArrayList<Integer>();
    boolean inBody = false;
    boolean inCases = false;
    for (int index = 0; index < text.size(); index++) {
      String line =
          text.get(index).replaceAll("\"[^\"]*\"", "\"\"").replaceFirst(";.*", "").strip();
      if (line.startsWith("define ") || line.equals("}")) {
        inBody = !line.equals("}");
      } else if (inBody && !NO_INSTRUCTION.matcher(line).matches()) {
        if (!inCases) {
          written.add(index + 1);
        }
        inCases = (inCases || line.startsWith("switch ")) && !line.contains("]");
      }
    }
    return written;
  }
}
