package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.model.Model;
import dev.hotloop.tiling.model.Reuse;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.search.Study;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.QuadCurve;

/**
 * The outermost loops in a row, with an arc for the arrays that one takes up from another, and
 * where it finds them.
 */
final class ReusePicture extends Pane {
  private static final double PITCH = 190;
  private static final double RISE = 34;

  ReusePicture() {
    setId("tiling-reuse");
    setMinWidth(0);
  }

  void show(Study study, Model model, Plan plan) {
    getChildren().clear();
    int line = study.machine().caches().getFirst().lineBytes();
    List<Reuse> before = Reuse.between(model, study.asWritten(), line);
    List<Reuse> after = Reuse.between(model, plan, line);
    if (before.isEmpty()) {
      getChildren().add(new Label("All its reuse is within one loop."));
      return;
    }
    double floor = RISE * before.size() + 14;
    for (int at = 0; at < before.size(); at++) {
      Reuse edge = before.get(at);
      double from = edge.from() * PITCH + 40;
      double to = edge.to() * PITCH + 40;
      double top = floor - RISE * (at + 0.6);
      var arc = new QuadCurve(from, floor, (from + to) / 2, 2 * top - floor, to, floor);
      arc.getStyleClass().add(after.get(at).level() < edge.level() ? "reuse-nearer" : "reuse-same");
      var words =
          new Label(
              FileEdit.decoded(edge.array())
                  + ": "
                  + level(study, edge)
                  + " → "
                  + level(study, after.get(at)));
      words.setMnemonicParsing(false);
      words.getStyleClass().add(Styles.TEXT_SMALL);
      words.relocate((from + to) / 2 - 50, top - 18);
      getChildren().addAll(arc, words);
    }
    List<Nest.Span> parts = study.nest().parts();
    for (int at = 0; at < parts.size(); at++) {
      var loop = new Label("line " + parts.get(at).line());
      loop.getStyleClass().add("reuse-loop");
      loop.relocate(at * PITCH, floor);
      getChildren().add(loop);
    }
  }

  private static String level(Study study, Reuse reuse) {
    return reuse.level() == study.machine().caches().size() ? "memory" : "L" + (reuse.level() + 1);
  }
}
