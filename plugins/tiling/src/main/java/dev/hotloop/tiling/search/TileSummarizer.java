package dev.hotloop.tiling.search;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.List;

/** A stored search for loop plans, for the history and for reports. */
public final class TileSummarizer implements Summarizer {
  private static final int MOST_GROUPS = 20;

  @Override
  public String kind() {
    return TileResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    TileResult result = workspace.store().payload(stored, TileResult.class);
    return new Summary(
        result.headline(),
        List.of(
            Summary.Figure.speedup(
                result.speedup(),
                result.interval(),
                result.verdict() == TileResult.Outcome.PREDICTED
                    ? Provenance.PREDICTED
                    : Provenance.MEASURED)),
        List.of(
            new Summary.Table(
                "Loop nests",
                List.of("nest", ">share", "status", "plan or obstacle"),
                result.groups().stream()
                    .limit(MOST_GROUPS)
                    .map(List::getFirst)
                    .map(row ->
                        Summary.Row.of(
                            row.share(),
                            row.file() + ":" + row.line(),
                            row.share() == null ? Formats.UNKNOWN : Formats.percent(row.share()),
                            row.status().label(),
                            row.reason()))
                    .toList())),
        List.of(new Summary.Passage("Patch", FileEdit.patchText(result.edits()))),
        result.notes(),
        NestAnnotations.of(result, workspace.project().root()));
  }
}
