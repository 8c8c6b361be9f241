package dev.hotloop.tuning.compare;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A stored comparison, for the history and for reports. */
public final class CompareSummarizer implements Summarizer {
  private static final int MOST_LOOPS = 12;

  @Override
  public String kind() {
    return CompareResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    CompareResult result = workspace.store().payload(stored, CompareResult.class);
    Comparison comparison = result.comparison();
    Timing a = comparison.a();
    Timing b = comparison.b();
    boolean timed = a != null && b != null && comparison.speedup() != null;
    return new Summary(
        Wording.headline(comparison)
            + ". A is "
            + result.a().name()
            + ", and B is "
            + result.b().name()
            + ", built by "
            + result.compiler()
            + "."
            + Optional.ofNullable(result.ownCompiler())
                .map(own ->
                    " "
                        + Wording.againstOwn(own)
                            .orElse(
                                "The build by "
                                    + own.compiler()
                                    + " takes "
                                    + Formats.seconds(own.timing().seconds()))
                        + ".")
                .orElse(""),
        !timed
            ? List.of()
            : List.of(
                Summary.Figure.speedup(
                    requireNonNull(comparison.speedup()),
                    comparison.interval(),
                    Provenance.MEASURED),
                Summary.Figure.seconds("A", requireNonNull(a).seconds(), Provenance.MEASURED),
                Summary.Figure.seconds("B", requireNonNull(b).seconds(), Provenance.MEASURED)),
        List.of(
            new Summary.Table(
                Wording.loopCaption(
                    Objects.requireNonNullElse(result.loopSource(), Provenance.ESTIMATED)),
                List.of("loop", "function", ">time A", ">time B", ">A/B", ">CPI A", ">CPI B"),
                result.loops().stream()
                    .limit(MOST_LOOPS)
                    .map(row ->
                        Summary.Row.of(
                            row.longestSeconds(),
                            row.place(),
                            row.function(),
                            Wording.time(row.a()),
                            Wording.time(row.b()),
                            Wording.speedup(row),
                            Wording.cpi(row.a()),
                            Wording.cpi(row.b())))
                    .toList())),
        List.of(
            new Summary.Passage(
                "First difference",
                comparison.wrong() == null ? "" : comparison.wrong().difference().describe()),
            new Summary.Passage("B's patch", result.b().variant().patch())),
        result.notes(),
        Annotations.NONE);
  }
}
