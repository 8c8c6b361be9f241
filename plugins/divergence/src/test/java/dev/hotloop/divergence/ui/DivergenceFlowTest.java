package dev.hotloop.divergence.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.Layer;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.divergence.DivergencePlugin;
import dev.hotloop.divergence.fuse.Move;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.testing.Bench;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.Screenshots;
import dev.hotloop.viewer.testing.TestWorkbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;

class DivergenceFlowTest {
  @TempDir Path folder;

  @Test
  void fromTheWorstBranchToItsCausesAndOnToAFusedExport() {
    Path export = folder.resolve("export");
    try (Workspace workspace = Bench.copyOf("sample-projects/gpu-kernels", folder).workspace();
        var bench = new TestWorkbench(workspace)) {
      var plugin =
          new PluginUi() {
            @Override
            public String pluginId() {
              return DivergencePlugin.ID;
            }

            @Override
            public PluginView open(Workbench workbench) {
              return new DivergenceView(workbench, _ -> Optional.of(export));
            }
          };
      Stage stage = Fx.show(1000, 980, () -> bench.install(plugin));
      FxRobot robot = Fx.robot();
      robot.clickOn("#diverge");
      Fx.waitUntil(
          "a branch is inspected", () -> robot.lookup("#divergence-lanes").tryQuery().isPresent());
      TableView<DivergenceResult.Branch> table =
          robot.lookup("#divergence-branches").queryTableView();
      DivergenceResult.Branch worst = table.getItems().getFirst();
      assertThat(robot.lookup("#divergence-title").queryLabeled().getText())
          .isEqualTo("Branch at " + worst.place());
      assertThat(bench.shown().orElseThrow().annotations().tints())
          .extracting(tint -> tint.anchor().layer())
          .contains(Layer.SOURCE, Layer.IR);

      Fx.run(() ->
          robot.lookup(".cause").nth(worst.causes().size() - 1).queryAs(Hyperlink.class).fire());
      Fx.settle();
      assertThat(bench.selection().current().anchor().position())
          .isEqualTo(worst.causes().getLast().line());
      assertThat(table.getSelectionModel().getSelectedItem()).isEqualTo(worst);

      Fx.run(() -> robot.lookup("#fusion-export").queryButton().fire());
      Fx.waitUntil(
          "the fusion is shown",
          () -> robot.lookup("#fusion-summary").queryLabeled().getText().contains("lu_perimeter"));
      assertThat(export.resolve("lu.fused.ptx")).isNotEmptyFile();
      assertThat(robot.lookup("#fusion-arms").<DivergenceResult.Aligned>queryTableView().getItems())
          .anyMatch(row -> row.kind() == Move.Kind.PAIRED);
      Screenshots.save(stage.getScene(), "divergence");

      List<DivergenceResult.Branch> before = List.copyOf(table.getItems());
      Fx.run(() -> {
        table.getItems().clear();
        assertThat(bench.view().reopen(workspace.store().results().getFirst())).isTrue();
      });
      Fx.waitUntil("the stored result is shown", () -> table.getItems().equals(before));
      Fx.run(() -> robot.lookup("#fusion-compare").queryButton().fire());
      Fx.waitUntil(
          "the versions are compared",
          () ->
              robot
                  .lookup((Label label) ->
                      label.getText() != null && label.getText().contains(" changed"))
                  .tryQuery()
                  .isPresent());
      assertThat(bench.failures()).isEmpty();
    } finally {
      Fx.closeAll();
    }
  }
}
