package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Dimension;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.search.Study;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Line;
import javafx.scene.shape.Rectangle;

/** The cuts between tiles, over each pair of neighbouring loops of the statement that runs most. */
final class TilePicture extends FlowPane {
  private static final double SIDE = 170;
  private static final int MOST_CUTS = 80;

  TilePicture() {
    super(16, 8);
    setId("tiling-tiles");
  }

  void show(Study study, Plan plan) {
    getChildren().clear();
    int statement =
        plan.shape().steps().keySet().stream()
            .max(Comparator.comparingDouble(study.geometry()::runs))
            .orElseThrow();
    List<Dimension.Scan> cuts =
        plan.order(statement).stream()
            .flatMap(each ->
                each instanceof Dimension.Scan scan && scan.level() > 0
                    ? Stream.of(scan)
                    : Stream.empty())
            .toList();
    List<Nest.Loop> loops = study.nest().statements().get(statement).loops();
    for (int down = 0; down + 1 < loops.size() && !cuts.isEmpty(); down++) {
      double rows = study.geometry().extent(statement, down);
      double columns = study.geometry().extent(statement, down + 1);
      var space = new Pane();
      space.setPrefSize(SIDE, SIDE);
      space.setMaxSize(SIDE, SIDE);
      space.setClip(new Rectangle(SIDE, SIDE));
      space.getStyleClass().add("tile-space");
      for (Dimension.Scan cut : cuts) {
        draw(space, cut, cut.row().factor(down) * rows, cut.row().factor(down + 1) * columns);
      }
      var axes =
          new Label(
              FileEdit.decoded(loops.get(down).name())
                  + " ↓ "
                  + Math.round(rows)
                  + ",  "
                  + FileEdit.decoded(loops.get(down + 1).name())
                  + " → "
                  + Math.round(columns));
      axes.setMnemonicParsing(false);
      axes.getStyleClass().add(Styles.TEXT_SMALL);
      getChildren().add(new VBox(4, space, axes));
    }
    if (getChildren().isEmpty()) {
      getChildren()
          .add(
              new Label(
                  cuts.isEmpty() ? "This plan has no tiles." : "One loop is cut into strips."));
    }
  }

  /** The row rises by {@code down} from top to bottom, and by {@code across} from left to right. */
  private static void draw(Pane space, Dimension.Scan cut, double down, double across) {
    double low = Math.min(0, down) + Math.min(0, across);
    double range = Math.abs(down) + Math.abs(across);
    double step = Math.max(cut.stride(), range / MOST_CUTS);
    for (double value = low + step; value < low + range; value += step) {
      Line line =
          across == 0
              ? new Line(0, SIDE * value / down, SIDE, SIDE * value / down)
              : new Line(SIDE * value / across, 0, SIDE * (value - down) / across, SIDE);
      line.getStyleClass().add(cut.level() == 2 ? "tile-outer" : "tile-inner");
      line.setManaged(false);
      space.getChildren().add(line);
    }
  }
}
