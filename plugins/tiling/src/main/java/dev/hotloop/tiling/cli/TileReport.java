package dev.hotloop.tiling.cli;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.search.TileResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hotloop tile} prints.
 *
 * @param delivered whether the patch was written or applied
 */
record TileReport(TileResult result, boolean delivered) implements Report {
  private static final double LEAST_SHOWN_SHARE = 0.01;
  private static final int MOST_SHOWN = 40;

  /** docs/tiling.md describes each field; none may be renamed. */
  record Fields(
      TileResult.Outcome verdict,
      double speedup,
      @Nullable List<Double> interval,
      Provenance provenance,
      boolean checked,
      String compiler,
      int measurements,
      double seconds,
      @Nullable Threads threads,
      List<TileResult.Row> nests,
      List<TileResult.Trial> trials,
      String patch,
      List<String> notes) {}

  record Threads(double speedup, List<Double> interval) {}

  @Override
  public Object json() {
    Interval interval = result.interval();
    TileResult.Gain threads = result.threads();
    return new Fields(
        result.verdict(),
        result.speedup(),
        interval == null ? null : ends(interval),
        result.verdict() == TileResult.Outcome.PREDICTED
            ? Provenance.PREDICTED
            : Provenance.MEASURED,
        result.checked(),
        result.compiler(),
        result.trials().size(),
        result.seconds(),
        threads == null ? null : new Threads(threads.speedup(), ends(threads.interval())),
        result.nests(),
        result.trials(),
        FileEdit.patchText(result.edits()),
        result.notes());
  }

  private static List<Double> ends(Interval interval) {
    return List.of(interval.low(), interval.high());
  }

  @Override
  public String text() {
    var text = new StringBuilder(result.headline()).append('\n');
    if (result.threads() != null) {
      text.append("With OpenMP, which the patch holds, it is a further ")
          .append(TileResult.gain(result.threads().speedup(), result.threads().interval()))
          .append(".\n");
    }
    List<List<TileResult.Row>> groups = result.groups();
    List<List<TileResult.Row>> shown =
        groups.stream()
            .filter(group ->
                group.getFirst().share() == null || group.getFirst().share() >= LEAST_SHOWN_SHARE)
            .sorted(
                Comparator.comparing(
                    group -> group.getFirst().status() != TileResult.Status.TRANSFORMED))
            .limit(MOST_SHOWN)
            .toList();
    shown.forEach(group -> describe(group, text));
    if (groups.isEmpty()) {
      text.append("\nThe source files have no loops. Those in headers are not read.\n");
    } else if (shown.size() < groups.size()) {
      text.append("\n")
          .append(groups.size() - shown.size())
          .append(" more take little time; --json lists them.\n");
    }
    if (!result.trials().isEmpty()) {
      text.append("\n")
          .append(result.trials().size())
          .append(" plans were timed in ")
          .append(Formats.seconds(result.seconds()))
          .append(".\n");
    }
    if (!result.edits().isEmpty() && !delivered) {
      text.append(
          "Take the change with --patch FILE or --apply, or from the list of results in the window.\n");
    }
    result.notes().forEach(note -> text.append("Note: ").append(note).append('\n'));
    return text.toString();
  }

  private static void describe(List<TileResult.Row> group, StringBuilder text) {
    TileResult.Row row = group.getFirst();
    text.append('\n')
        .append(row.file())
        .append(':')
        .append(
            group.stream()
                .map(each -> Integer.toString(each.line()))
                .collect(Collectors.joining(", ")))
        .append(" in ")
        .append(row.function())
        .append(row.share() == null ? "" : ", " + Formats.percent(row.share()) + " of the time")
        .append(": ")
        .append(row.status().label())
        .append("\n  ")
        .append(row.reason())
        .append('\n');
    if (row.before() != null && row.after() != null) {
      var levels = new ArrayList<String>();
      for (int level = 0; level < row.before().misses().size(); level++) {
        levels.add(
            "L"
                + (level + 1)
                + " "
                + Formats.count(Math.round(row.before().misses().get(level)))
                + " to "
                + Formats.count(Math.round(row.after().misses().get(level))));
      }
      text.append("  Predicted misses: ").append(String.join(", ", levels)).append('\n');
    }
    if (row.arraysChecked()) {
      text.append("  The arrays that it writes have the original's bytes.\n");
    }
  }
}
