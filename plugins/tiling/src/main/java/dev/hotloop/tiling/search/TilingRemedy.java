package dev.hotloop.tiling.search;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.SourceLoop;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.List;
import javafx.stage.Stage;

/** Offers tiling to whoever optimises a program as a whole. */
public final class TilingRemedy implements RemedyProvider {
  private static final int MOST_OBSTACLES = 3;

  @Override
  public String name() {
    return "Tiling";
  }

  @Override
  public Stage stage() {
    return Stage.SOURCE;
  }

  @Override
  public Remedy propose(Workspace workspace, Request request, Job job) {
    TileResult result =
        Tiler.tile(
                workspace,
                TileRequest.within(request.budget())
                    .around(request.exclusive() ? request.regions() : List.of()),
                _ -> {},
                job)
            .result();
    boolean won = !result.edits().isEmpty();
    return new Remedy(
        won ? new Variant("tiled", Recipe.BASELINE, FileEdit.patchText(result.edits())) : null,
        Formats.counted(result.trials().size(), "plan", "plans") + " timed",
        result.groups().stream()
            .filter(group ->
                won
                    ? group.getFirst().status() == TileResult.Status.TRANSFORMED
                    : isAmong(group, request.regions(), workspace.project()))
            .limit(won ? Long.MAX_VALUE : MOST_OBSTACLES)
            .map(group ->
                group.getFirst().file()
                    + ":"
                    + group.getFirst().line()
                    + ": "
                    + group.getFirst().reason())
            .toList(),
        result.notes().stream()
            .filter(note -> note.contains("left out") || note.contains("not read"))
            .toList());
  }

  private static boolean isAmong(
      List<TileResult.Row> group, List<SourceLoop> regions, Project project) {
    return group.stream()
        .anyMatch(row ->
            TileRequest.overlaps(
                regions, project.root().resolve(row.file()).toString(), row.line(), row.endLine()));
  }
}
