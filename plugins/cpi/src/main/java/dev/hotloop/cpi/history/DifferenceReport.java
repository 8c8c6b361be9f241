package dev.hotloop.cpi.history;

import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code hotloop profiles --diff} prints. */
record DifferenceReport(StoredResult a, StoredResult b, ProfileDifference difference)
    implements Report {
  record Printed(
      ProfileList.Entry a,
      ProfileList.Entry b,
      ProfileDifference.Row total,
      List<ProfileDifference.Row> loops,
      List<ProfileDifference.Row> functions,
      List<String> notes) {}

  @Override
  public String text() {
    var text = new StringBuilder();
    text.append("A: " + a.label() + "\nB: " + b.label() + "\n");
    text.append("\nCPU time of one run, from samples\n")
        .append(table(List.of(difference.total()), ""));
    if (!difference.loops().isEmpty()) {
      text.append("\nSource loops, with nested loops and without called functions\n")
          .append(table(difference.loops(), "loop"));
    }
    text.append("\nFunctions, without called functions\n")
        .append(table(difference.functions(), "function"));
    text.append('\n');
    difference.notes().forEach(note -> text.append("Note: " + note + "\n"));
    return text.toString();
  }

  @Override
  public Object json() {
    return new Printed(
        ProfileList.Entry.of(a),
        ProfileList.Entry.of(b),
        difference.total(),
        difference.loops(),
        difference.functions(),
        difference.notes());
  }

  private static TextTable table(List<ProfileDifference.Row> rows, String what) {
    var table =
        new TextTable(">A", ">B", ">B − A", "verdict", ">instructions A", ">instructions B", what);
    for (ProfileDifference.Row row : rows) {
      table.add(
          time(row.a()),
          time(row.b()),
          row.changeText(),
          row.verdict(),
          count(row.a()),
          count(row.b()),
          row.title());
    }
    return table;
  }

  private static String time(ProfileDifference.@Nullable Side side) {
    return side == null || side.samples() == 0 ? Formats.UNKNOWN : Formats.seconds(side.seconds());
  }

  private static String count(ProfileDifference.@Nullable Side side) {
    return Formats.count(side == null ? null : side.instructions());
  }
}
