package dev.hotloop.divergence.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Spread;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A stored study of divergence, for the history and for reports. */
public final class DivergenceSummarizer implements Summarizer {
  private static final int MOST_BRANCHES = 25;

  @Override
  public String kind() {
    return DivergenceResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    Study study = Study.load(workspace.store(), stored);
    DivergenceResult result = study.result();
    return new Summary(
        result.headline(),
        Stream.concat(
                Stream.of(
                    Summary.Figure.count(
                        "Branches that may diverge",
                        (long) result.divergent(),
                        Provenance.PREDICTED)),
                result.launches().stream()
                    .map(launch ->
                        Summary.Figure.count(
                            "Warp instructions of " + launch.kernel(),
                            launch.issued(),
                            Provenance.SIMULATED)))
            .toList(),
        List.of(
            new Summary.Table(
                "Launches (simulated)",
                List.of("kernel", ">warp instructions", ">cut by fusion", ">lanes in use"),
                result.launches().stream()
                    .map(launch ->
                        Summary.Row.of(
                            launch.laneUse(),
                            launch.kernel(),
                            Formats.exact(launch.issued()),
                            launch.fused() == null
                                ? Formats.UNKNOWN
                                : Formats.percent(launch.fused().cut()),
                            Formats.percent(launch.laneUse())))
                    .toList()),
            new Summary.Table(
                "Divergent branches",
                List.of("branch", "kernel", ">splits", "why"),
                result.branches().stream()
                    .filter(branch -> branch.verdict() == Spread.DIVERGENT)
                    .sorted(
                        Comparator.comparingDouble(
                            branch -> -Objects.requireNonNullElse(branch.wastedShare(), 0.0)))
                    .limit(MOST_BRANCHES)
                    .map(branch ->
                        Summary.Row.of(
                            null,
                            branch.place(),
                            branch.kernel(),
                            branch.splits(),
                            branch.reason()))
                    .toList())),
        List.of(),
        List.of(),
        new StudyAnnotations(study, workspace.project().root()).build());
  }
}
