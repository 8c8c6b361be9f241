package dev.hotloop.tuning.cli;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.tuning.compare.Wording;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneResult;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A search's result for the command line.
 *
 * @param howToExport empty if that is done
 */
record TuneReport(TuneResult result, String howToExport) implements Report {
  @Override
  public Object json() {
    return TuneJson.of(result);
  }

  @Override
  public String text() {
    String notes =
        result.notes().stream().map(note -> "Note: " + note).collect(Collectors.joining("\n"));
    return Stream.of(
            Stream.of(verdict(), times()),
            result.winners().stream().map(this::changes),
            Stream.of(effort(), notes))
        .flatMap(parts -> parts)
        .map(String::stripTrailing)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n", "", "\n"));
  }

  private String verdict() {
    Comparison comparison = result.comparison();
    String figure = Wording.speedup(result.speedup(), result.interval());
    if (comparison == null) {
      return (result.winners().isEmpty()
              ? "No candidate is predicted to beat the baseline with any confidence.\nVerdict: predicted"
              : result.labels() == Provenance.SIMULATED
                  ? "Predicted to take "
                      + Formats.times(result.speedup())
                      + " fewer cycles than the baseline in a simulation.\nVerdict: predicted, for a simulated "
                      + result.platform()
                  : "Predicted to be "
                      + Formats.times(result.speedup())
                      + " faster than the baseline.\nVerdict: predicted, "
                      + figure
                      + ", for "
                      + result.platform())
          + "\nOutput:  unchecked";
    }
    return (result.outcome() == TuneResult.Outcome.FASTER
            ? Formats.times(result.speedup())
                + " faster than "
                + (result.ownCompiler() == null ? "the baseline." : "your own build.")
            : "Nothing beat your build.")
        + "\nVerdict: "
        + result.outcome().label()
        + (result.winners().isEmpty() ? "" : ", " + figure + ", measured in fresh runs")
        + "\nOutput:  "
        + (comparison.checked() ? "checked, the same as the baseline's" : "unchecked");
  }

  private String times() {
    Comparison comparison = result.comparison();
    if (comparison == null
        || comparison.a() == null
        || comparison.b() == null
        || result.winners().isEmpty()) {
      return "";
    }
    var table = new TextTable("build", ">time", "95% interval", ">runs");
    addTime(table, "baseline (clang)", comparison.a());
    if (result.ownCompiler() != null) {
      addTime(table, result.ownCompiler().compiler(), result.ownCompiler().timing());
    }
    addTime(table, "tuned", comparison.b());
    return table.toString();
  }

  private static void addTime(TextTable table, String name, Timing timing) {
    table.add(
        name, Formats.seconds(timing.seconds()), Wording.range(timing), "" + timing.runs().size());
  }

  private String changes(TuneResult.Winner winner) {
    String share =
        result.files().stream()
            .filter(hot -> hot.file().equals(winner.file()))
            .flatMap(hot -> Stream.ofNullable(hot.share()))
            .map(part -> " (" + Formats.percent(part) + " of the time)")
            .collect(Collectors.joining());
    if (winner.changes().isEmpty()) {
      return winner.file() + share + ": O3 as it is.";
    }
    var table = new TextTable(">worth", "change to O3", "");
    winner
        .changes()
        .forEach(part -> table.add(Formats.times(part.factor()), part.change(), part.detail()));
    return winner.file()
        + share
        + "\n"
        + table
        + "Worth: the time without that change over the time with all of them, "
        + (result.comparison() == null ? "predicted." : "from a few runs.");
  }

  private String effort() {
    String counts =
        result.trials().stream()
            .collect(Collectors.groupingBy(Trial::status, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(count -> count.getValue() + " " + describe(count.getKey()))
            .collect(Collectors.joining(", "));
    boolean exportable = !howToExport.isEmpty() && result.won();
    return result.trials().size()
        + " candidates in "
        + Formats.seconds(result.seconds())
        + (counts.isEmpty() ? "" : ": " + counts)
        + "."
        + (exportable ? "\nTo build with this list: " + howToExport : "");
  }

  private static String describe(Trial.Status status) {
    return switch (status) {
      case PREDICTED -> "only ranked";
      case MEASURED -> "measured";
      case DUPLICATE -> "with another's code";
      case BUILD_FAILED -> "did not build";
      case CRASHED -> "crashed";
      case STOPPED -> "stopped as too slow";
      case WRONG -> "gave wrong output";
    };
  }
}
