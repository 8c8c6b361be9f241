package dev.hotloop.divergence.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.run.LaneSample;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.EmptyState;
import dev.hotloop.viewer.widgets.Prose;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** All that is known of the selected branch. */
final class BranchInspector extends ScrollPane {
  private final VBox sheet = new VBox();
  private final Consumer<DivergenceResult.Link> follow;

  BranchInspector(Consumer<DivergenceResult.Link> follow) {
    this.follow = follow;
    setId("divergence-inspector");
    setFitToWidth(true);
    sheet.getStyleClass().add("branch-sheet");
    setContent(sheet);
    clear();
  }

  void clear() {
    sheet
        .getChildren()
        .setAll(
            new EmptyState(
                Feather.GIT_BRANCH,
                "No branch selected",
                "Click a branch in the list, the source or the IR."));
  }

  void show(DivergenceResult.Branch branch, int width) {
    Label title = Parts.label("Branch at " + Parts.place(branch.file(), branch.line()), "headline");
    title.setId("divergence-title");
    String copies =
        branch.irLines().size() > 1 ? ", " + branch.irLines().size() + " copies in the IR" : "";
    sheet
        .getChildren()
        .setAll(
            new VBox(
                2,
                new HBox(8, title, Buttons.spacer(), Parts.chip(branch.verdict())),
                Parts.label("in " + branch.kernel() + copies, "muted")));
    if (branch.causes().isEmpty()) {
      section("Why", new Prose(branch.reason(), "body"));
    } else {
      section(
          "Why its condition differs between lanes",
          branch.causes().stream().map(this::link).toArray(Node[]::new));
    }
    if (branch.executions() != null) {
      String active =
          branch.activeLanes() == null
              ? ""
              : " On average "
                  + Formats.ratio(branch.activeLanes())
                  + " of "
                  + width
                  + " lanes reach it.";
      section("Simulated", Parts.label(branch.countsSentence() + active));
    }
    if (!branch.samples().isEmpty()) {
      boolean split = branch.samples().stream().anyMatch(LaneSample::split);
      section(
          split ? "Lanes, in executions that split" : "Lanes, in some executions",
          new LanePicture(
              branch.samples().stream().filter(sample -> sample.split() == split).toList(), width),
          LanePicture.legend());
    }
  }

  private Node link(DivergenceResult.Link cause) {
    var line = new Hyperlink("Line " + cause.line());
    line.getStyleClass().add("cause");

    line.setOnAction(_ -> follow.accept(cause));
    var text = new Prose(": " + cause.text(), "body");
    text.getChildren().addFirst(line);
    return text;
  }

  private void section(String heading, Node... rows) {
    var section = new VBox(5, Parts.label(heading, "heading"));
    section.getChildren().addAll(rows);
    sheet.getChildren().add(section);
  }
}
