package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.profile.Profiler;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.viewer.plugin.Workbench;
import java.util.List;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** What can be done with a patch: apply it, take it back, and see its effect on CPI. */
final class PatchBar extends HBox {
  private final Workbench workbench;
  private final Button apply = button("tiling-apply", "Apply");
  private final Button undo = button("tiling-undo", "Undo");
  private final Button profile = button("tiling-cpi", "CPI before and after");
  private final Label outcome = new Label();
  private List<FileEdit> edits = List.of();

  PatchBar(Workbench workbench) {
    super(8);
    this.workbench = workbench;
    setAlignment(Pos.CENTER_LEFT);
    apply.getStyleClass().add(Styles.ACCENT);
    outcome.setId("tiling-outcome");
    outcome.setMnemonicParsing(false);
    apply.setOnAction(_ -> write(true));
    undo.setOnAction(_ -> write(false));
    profile.setOnAction(_ -> profile());
    getChildren().addAll(apply, undo, profile, outcome);
  }

  private static Button button(String id, String text) {
    var button = new Button(text);
    button.setId(id);
    button.setDisable(true);
    button.setMinWidth(USE_PREF_SIZE);
    return button;
  }

  void show(TileResult result) {
    edits = result.edits();
    offer(
        !edits.isEmpty()
            && edits.stream()
                .allMatch(edit -> edit.reversed().fits(workbench.workspace().project().root())));
  }

  private void offer(boolean applied) {
    apply.setDisable(edits.isEmpty() || applied);
    undo.setDisable(!applied);
    profile.setDisable(
        edits.isEmpty()
            || applied
            || workbench.workspace().services().first(Profiler.class).isEmpty());
  }

  private void write(boolean forwards) {
    try {
      FileEdit.apply(
          workbench.workspace().project().root(),
          forwards ? edits : edits.stream().map(FileEdit::reversed).toList());
      outcome.setText(
          (forwards ? "Changed " : "Restored ")
              + edits.stream().map(FileEdit::path).collect(Collectors.joining(", "))
              + ".");
      offer(forwards);
    } catch (HotloopException e) {
      outcome.setText(e.summary());
    }
  }

  private void profile() {
    Workspace workspace = workbench.workspace();
    Profiler profiler = workspace.services().first(Profiler.class).orElseThrow();
    var tiled = new Variant("tiled", Recipe.BASELINE, FileEdit.patchText(edits));
    workbench.run(
        "Profiling before and after",
        job ->
            describe(
                profiler.profile(workspace, Variant.BASELINE, job),
                profiler.profile(workspace, tiled, job)),
        outcome::setText);
  }

  /** Vectors can raise CPI while they cut time, so the instructions stand beside it. */
  private String describe(Profile before, Profile after) {
    Cost was = ChangedLines.cost(before.lines(), edits);
    Cost now = ChangedLines.cost(after.lines(), edits.stream().map(FileEdit::reversed).toList());
    return "The changed lines: CPI "
        + Formats.ratio(was.cpi())
        + " → "
        + Formats.ratio(now.cpi())
        + " ("
        + before.cycleSource().label()
        + "), instructions "
        + Formats.count(was.instructions())
        + " → "
        + Formats.count(now.instructions());
  }
}
