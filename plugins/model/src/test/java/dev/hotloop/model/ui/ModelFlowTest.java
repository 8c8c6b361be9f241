package dev.hotloop.model.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.model.testing.Models;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.Screenshots;
import dev.hotloop.viewer.testing.TestWorkbench;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;

class ModelFlowTest {
  @TempDir Path folder;

  @Test
  void slidersChangeTheAnswerAndOneClickMeasures() {
    try (Workspace workspace = Models.open(Models.sample(folder));
        var bench = new TestWorkbench(workspace)) {
      Stage stage = Fx.show(1000, 800, () -> bench.install(new ModelUi()));
      FxRobot robot = Fx.robot();
      Supplier<String> verdict =
          () -> robot.lookup("#model-verdict").<Label>tryQuery().map(Label::getText).orElse("");
      Consumer<String> choose =
          subject ->
              Fx.run(
                  () -> robot.lookup("#model-subject").<String>queryComboBox().setValue(subject));
      robot.clickOn("#model");
      Fx.waitUntil(
          "a model is shown",
          () -> verdict.get().startsWith("Predicted") || !bench.failures().isEmpty());
      assertThat(bench.failures()).isEmpty();

      choose.accept("machine-repair.pam");
      Fx.waitUntil(
          "the server is the limit",
          () ->
              verdict.get().contains("Predicted: 64000.")
                  && verdict.get().contains("Limited by server"));
      Fx.run(() -> robot.lookup("#slider-P").queryAs(Slider.class).setValue(0));
      Fx.waitUntil(
          "one client never queues",
          () ->
              verdict.get().contains("Predicted: 4000.")
                  && verdict.get().contains("critical path"));

      choose.accept("triad");
      Fx.waitUntil("the triad is shown", () -> verdict.get().contains("memory bandwidth"));
      robot.clickOn("#model-measure");
      Fx.waitUntil(
          "measured points are drawn",
          () ->
              !bench.failures().isEmpty()
                  || robot
                      .lookup("#model-times")
                      .queryAs(ThemedChart.class)
                      .chart()
                      .filter(chart -> chart.getXYPlot().getDataset().getItemCount(2) > 0)
                      .isPresent());
      assertThat(bench.failures()).isEmpty();
      assertThat(robot.lookup("#value-n").queryTextInputControl().getText()).isEqualTo("1000000");
      Screenshots.save(stage.getScene(), "model");

      robot.clickOn("#model-source");
      Fx.waitUntil("the source is shown", () -> bench.shown().isPresent());
      assertThat(bench.shown().orElseThrow().annotations().columns().getFirst().cells().values())
          .extracting(Annotations.Cell::text)
          .contains("t_6·n");
    } finally {
      Fx.closeAll();
    }
  }
}
