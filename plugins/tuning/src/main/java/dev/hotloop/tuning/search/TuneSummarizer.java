package dev.hotloop.tuning.search;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.recipe.RecipeWriter;
import java.util.Comparator;
import java.util.List;

/** A stored search for pass lists, for the history and for reports. */
public final class TuneSummarizer implements Summarizer {
  private static final int MOST_TRIALS = 10;

  @Override
  public String kind() {
    return TuneResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    TuneResult result = workspace.store().payload(stored, TuneResult.class);
    Comparison comparison = result.comparison();
    boolean simulated = result.fromSimulation();
    return new Summary(
        "Verdict: "
            + result.outcome().label()
            + ", for "
            + (simulated ? "a simulated " : "")
            + result.platform()
            + (comparison != null && comparison.checked()
                ? ". The output is checked."
                : ". The output is unchecked."),
        List.of(
            simulated
                ? Summary.Figure.ratio(
                    "Simulated cycles, baseline over tuned", result.speedup(), Provenance.PREDICTED)
                : Summary.Figure.speedup(
                    result.speedup(),
                    result.interval(),
                    comparison == null ? Provenance.PREDICTED : Provenance.MEASURED)),
        List.of(
            new Summary.Table(
                "What each change is worth beside the others",
                List.of("file", "change to O3", ">worth", "source"),
                result.winners().stream()
                    .flatMap(winner ->
                        winner.changes().stream()
                            .map(part ->
                                Summary.Row.of(
                                    part.factor() == null ? null : Math.log(part.factor()),
                                    winner.file(),
                                    part.change(),
                                    Formats.times(part.factor()),
                                    part.provenance().label())))
                    .toList()),
            new Summary.Table(
                "The fastest of " + result.trials().size() + " candidates, from a few runs each",
                List.of("", "file", ">changes", ">ratio"),
                result.trials().stream()
                    .filter(trial -> trial.gain() > 0)
                    .sorted(Comparator.comparingDouble(Trial::gain).reversed())
                    .limit(MOST_TRIALS)
                    .map(trial ->
                        Summary.Row.of(
                            trial.gain(),
                            trial.name(),
                            trial.file(),
                            "" + trial.changes().size(),
                            Formats.times(trial.gain())))
                    .toList())),
        List.of(
            new Summary.Passage("Recipe", result.won() ? RecipeWriter.text(result.recipe()) : "")),
        result.notes(),
        Annotations.NONE);
  }
}
