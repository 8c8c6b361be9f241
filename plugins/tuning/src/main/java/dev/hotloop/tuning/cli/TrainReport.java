package dev.hotloop.tuning.cli;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.plugin.Report;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import dev.hotloop.tuning.train.evaluate.Census;
import dev.hotloop.tuning.train.evaluate.Evaluation;
import dev.hotloop.tuning.train.evaluate.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hotloop train} prints.
 *
 * @param model the file that was written; null if the present model was only evaluated
 * @param platforms those that the model has an output for
 * @param labels whether the times were measured or simulated
 * @param data all that was read, of which {@code training} is the part that is not held out
 * @param heldOut null if no held-out family was measured
 */
record TrainReport(
    @Nullable String model,
    List<String> platforms,
    Provenance labels,
    Census data,
    Census training,
    @Nullable Evaluation heldOut)
    implements Report {
  private static final String LEGEND =
      """
      Each method orders a program's candidates and its baseline. Pairs are the
      mean and the median over programs. Regret is how much longer the best of the first picks takes than
      the best of all. A pick is the baseline's time over the first pick's: geometric mean, and worst.
      """;

  @Override
  public Object json() {
    return this;
  }

  @Override
  public String text() {
    var parts = new ArrayList<String>();
    parts.add(
        (model == null ? "The present model" : "Wrote " + model + ", which")
            + " predicts for "
            + String.join(", ", platforms)
            + ".\nData:     "
            + describe(data)
            + "; "
            + Formats.exact((long) data.failures())
            + " failed candidates are left out"
            + "\nTraining: "
            + describe(training));
    if (heldOut == null) {
      parts.add("No held-out family was measured, so the model was not evaluated.");
    } else {
      parts.add(methods("Held out", heldOut.all()));
      if (heldOut.gainers() != null) {
        parts.add(
            methods(
                "Of those, with a candidate at least " + Evaluation.CLEAR_GAIN + " times as fast",
                heldOut.gainers()));
      }
      parts.add(families(heldOut.families()));
      parts.add("Times are " + labels.label() + ". " + LEGEND);
    }
    return parts.stream().map(String::stripTrailing).collect(Collectors.joining("\n\n"));
  }

  private String methods(String title, Evaluation.Part part) {
    var table =
        new TextTable(
            "method",
            ">Kendall",
            ">Spearman",
            ">top-1 regret",
            ">top-5 regret",
            ">pick",
            ">worst",
            "95% interval");
    for (Scores scores : part.methods()) {
      table.add(
          scores.method(),
          pair(scores.kendall(), Formats::ratio),
          pair(scores.spearman(), Formats::ratio),
          pair(scores.top1Regret(), Formats::percent),
          pair(scores.top5Regret(), Formats::percent),
          times(scores.topPickSpeedup()),
          times(scores.worstPickSpeedup()),
          scores.coverage() == null
              ? Formats.UNKNOWN
              : "covers "
                  + Formats.percent(scores.coverage())
                  + " within "
                  + Formats.ratio(scores.intervalFactor())
                  + "x");
    }
    return title
        + ": "
        + describe(part.census())
        + "; best candidates "
        + times(part.bestSpeedup())
        + "\n"
        + table;
  }

  private String families(List<Evaluation.Part> families) {
    var table =
        new TextTable(
            "family",
            ">programs",
            ">best",
            "method",
            ">Kendall",
            ">top-5 regret",
            ">pick",
            ">worst");
    for (Evaluation.Part family : families) {
      for (Scores scores : family.methods()) {
        boolean first = scores.equals(family.methods().getFirst());
        table.add(
            first ? family.name() : "",
            first ? "" + family.census().programs() : "",
            first ? times(family.bestSpeedup()) : "",
            scores.method(),
            pair(scores.kendall(), Formats::ratio),
            pair(scores.top5Regret(), Formats::percent),
            times(scores.topPickSpeedup()),
            times(scores.worstPickSpeedup()));
      }
    }
    return table.toString();
  }

  private String describe(Census census) {
    return Formats.exact((long) census.measurements())
        + (labels == Provenance.MEASURED ? " measurements of " : " simulations of ")
        + census.programs()
        + (census.programs() == 1 ? " program in " : " programs in ")
        + census.families()
        + (census.families() == 1 ? " family" : " families");
  }

  private static String pair(Scores.Average average, Function<Double, String> format) {
    return format.apply(average.mean()) + " / " + format.apply(average.median());
  }

  private static String times(double speedup) {
    return Formats.ratio(speedup) + "x";
  }
}
