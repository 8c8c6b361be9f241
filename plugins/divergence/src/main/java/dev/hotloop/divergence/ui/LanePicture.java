package dev.hotloop.divergence.ui;

import dev.hotloop.divergence.run.LaneSample;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** Some executions of a branch, a row each, with a cell for each lane and the way that it went. */
final class LanePicture extends Pane {
  private static final double ROW = 11;

  private final int width;

  LanePicture(List<LaneSample> samples, int width) {
    this.width = width;
    setId("divergence-lanes");
    setMinHeight(samples.size() * ROW);
    setPrefSize(0, samples.size() * ROW);
    for (LaneSample sample : samples) {
      var tip =
          new Tooltip(
              "Block "
                  + sample.block()
                  + ", warp "
                  + sample.warp()
                  + ": "
                  + Long.bitCount(sample.taken())
                  + " lanes one way, "
                  + Long.bitCount(sample.active() & ~sample.taken())
                  + " the other");
      for (int lane = 0; lane < width; lane++) {
        Region cell =
            cell(
                (sample.active() >>> lane & 1) == 0
                    ? "idle"
                    : (sample.taken() >>> lane & 1) != 0 ? "one" : "other");
        Tooltip.install(cell, tip);
        getChildren().add(cell);
      }
    }
  }

  private static Region cell(String way) {
    var cell = new Region();
    cell.getStyleClass().addAll("lane", "lane-" + way);
    return cell;
  }

  static Node legend() {
    var legend = new FlowPane(10, 2);
    for (List<String> entry :
        List.of(
            List.of("one", "one way"), List.of("other", "the other"), List.of("idle", "idle"))) {
      Region swatch = cell(entry.getFirst());
      swatch.setPrefSize(9, 9);
      var label = new Label(entry.getLast(), swatch);
      label.getStyleClass().add("muted");
      legend.getChildren().add(label);
    }
    return legend;
  }

  @Override
  protected void layoutChildren() {
    double pitch = Math.max(2, Math.min(ROW + 3, Math.floor(getWidth() / width)));
    for (int i = 0; i < getChildren().size(); i++) {
      getChildren()
          .get(i)
          .resizeRelocate((i % width) * pitch, Math.floorDiv(i, width) * ROW, pitch - 1, ROW - 2);
    }
  }
}
