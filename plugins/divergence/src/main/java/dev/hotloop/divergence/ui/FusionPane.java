package dev.hotloop.divergence.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.fuse.Move;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.study.Study;
import dev.hotloop.viewer.widgets.Prose;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The branches with two arms, and the selected one's arms side by side. */
final class FusionPane extends BorderPane {
  private final TableView<DivergenceResult.Fusion> sites =
      Parts.table("fusion-sites", "No divergent branch has two arms.");
  private final TableView<DivergenceResult.Aligned> arms = Parts.table("fusion-arms", "");
  private final Label summary = Parts.label("", "muted");
  private final Label reason = Parts.label("");
  private final Button fuse = button("fusion-fuse", "Fuse");
  private final Button compare = button("fusion-compare", "Before and after");
  private final Button export = button("fusion-export", "Export…");

  FusionPane(
      Runnable onFuse,
      Runnable onCompare,
      Runnable onExport,
      Consumer<DivergenceResult.Fusion> chosen) {
    fuse.getStyleClass().add(Styles.ACCENT);
    fuse.setOnAction(_ -> onFuse.run());
    compare.setOnAction(_ -> onCompare.run());
    export.setOnAction(_ -> onExport.run());
    summary.setId("fusion-summary");
    Parts.column(sites, "Branch", 120, fusion -> Parts.place(fusion.file(), fusion.line()));
    Parts.column(sites, "Status", 100, fusion -> fusion.status().label());
    Parts.column(sites, "Predicted", 90, FusionPane::gain);
    Parts.onChoice(sites, chosen);
    sites.getSelectionModel().selectedItemProperty().subscribe(this::align);
    Parts.column(arms, "If true", 300, DivergenceResult.Aligned::ifTrue)
        .getStyleClass()
        .add("code");
    Parts.column(arms, "Runs", 90, FusionPane::runs).setMaxWidth(110);
    Parts.column(arms, "If false", 300, DivergenceResult.Aligned::ifFalse)
        .getStyleClass()
        .add("code");
    arms.setRowFactory(_ ->
        new TableRow<>() {
          @Override
          protected void updateItem(DivergenceResult.@Nullable Aligned row, boolean empty) {
            super.updateItem(row, empty);
            for (Move.Kind kind : Move.Kind.values()) {
              pseudoClassStateChanged(
                  PseudoClass.getPseudoClass(kind.label()),
                  row != null && !empty && row.kind() == kind);
            }
          }
        });
    reason.setPadding(new Insets(4, 8, 4, 8));
    var detail = new BorderPane(arms);
    detail.setTop(reason);
    var split = new SplitPane(sites, detail);
    split.setDividerPositions(0.26);
    var bar = new HBox(8, fuse, compare, export, summary);
    bar.setAlignment(Pos.CENTER_LEFT);
    bar.setPadding(new Insets(6, 8, 6, 8));
    compare.setDisable(true);
    setTop(bar);
    setCenter(split);
  }

  private static Button button(String id, String text) {
    var button = new Button(text);
    button.setId(id);
    button.getStyleClass().add(Styles.SMALL);
    button.setMinWidth(Region.USE_PREF_SIZE);
    return button;
  }

  private static String gain(DivergenceResult.Fusion fusion) {
    Double gain = fusion.predictedGain();
    return gain == null
        ? Formats.UNKNOWN
        : Formats.percent(Math.abs(gain)) + (gain > 0 ? " fewer" : " more");
  }

  private static String runs(DivergenceResult.Aligned row) {
    return switch (row.kind()) {
      case PAIRED -> "paired";
      case LOOSE -> "in all lanes";
      case GUARDED -> "guarded";
    };
  }

  void show(Study study) {
    sites.getItems().setAll(study.result().fusions());
    sites.getSelectionModel().selectFirst();
    compare.setDisable(study.fused().isEmpty());
    summary.setText(
        study.result().launches().stream()
            .flatMap(launch ->
                Optional.ofNullable(launch.fused()).stream()
                    .map(change ->
                        "%s: %s → %s warp instructions, %s fewer (simulated)"
                            .formatted(
                                launch.kernel(),
                                Formats.exact(change.before()),
                                Formats.exact(change.after()),
                                Formats.percent(change.cut()))))
            .collect(Collectors.joining(". ")));
  }

  /** Shows the branch's arms, if it has two. */
  void select(DivergenceResult.Branch branch) {
    sites.getItems().stream()
        .filter(fusion -> fusion.isOf(branch))
        .findFirst()
        .ifPresent(sites.getSelectionModel()::select);
  }

  private void align(DivergenceResult.@Nullable Fusion fusion) {
    arms.getItems().setAll(fusion == null ? List.of() : fusion.alignment());
    reason.setText(
        fusion == null
            ? ""
            : Prose.quoted(fusion.reason())
                + (fusion.predictedGain() == null
                    ? ""
                    : " Predicted for the arms alone: " + gain(fusion) + " warp instructions."));
  }
}
