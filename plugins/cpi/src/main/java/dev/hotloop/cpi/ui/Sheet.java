package dev.hotloop.cpi.ui;

import dev.hotloop.viewer.widgets.Prose;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A column of headings, figures and text, which the inspector fills from the top. */
final class Sheet {
  record Tile(String id, String title, Figure figure, String margin, String explanation) {}

  record Fact(String name, String value) {}

  private final VBox box = new VBox();

  Sheet() {
    box.getStyleClass().add("cpi-inspector");
  }

  Node node() {
    return box;
  }

  void title(String headline, String detail) {
    Label first = wrapped(headline, "headline");
    first.setId("inspector-title");
    box.getChildren().add(detail.isEmpty() ? first : new VBox(1, first, wrapped(detail, "muted")));
  }

  void tiles(Tile... tiles) {
    var row = new HBox();
    row.getStyleClass().add("tiles");
    for (Tile tile : tiles) {
      Label value = label("", "value");
      value.setId(tile.id());
      Figure.show(tile.figure(), value);
      var cell = new VBox(label(tile.title(), "muted"), value, label(tile.margin(), "muted"));
      cell.getStyleClass().add("tile-figure");
      cell.setPrefWidth(1);
      Tooltip.install(cell, Bars.tip(tile.explanation()));
      HBox.setHgrow(cell, Priority.ALWAYS);
      row.getChildren().add(cell);
    }
    box.getChildren().add(row);
  }

  void add(Node node) {
    box.getChildren().add(node);
  }

  void facts(List<Fact> facts) {
    box.getChildren().add(grid(facts));
  }

  void facts(String heading, List<Fact> facts) {
    section(heading, List.of(grid(facts)));
  }

  private static Node grid(List<Fact> facts) {
    var grid = new GridPane();
    grid.getStyleClass().add("facts");
    for (Fact fact : facts) {
      Label name = label(fact.name(), "muted");
      name.setMinWidth(Region.USE_PREF_SIZE);
      var value = new Label(fact.value());
      GridPane.setHgrow(value, Priority.ALWAYS);
      GridPane.setHalignment(value, HPos.RIGHT);
      grid.addRow(grid.getRowCount(), name, value);
    }
    return grid;
  }

  /** Rows under a heading; nothing if there are none. */
  void section(String heading, List<? extends Node> rows) {
    if (!rows.isEmpty()) {
      var section = new VBox(2, label(heading, "heading"));
      section.getChildren().addAll(rows);
      box.getChildren().add(section);
    }
  }

  /** Muted text; nothing if it is empty. */
  void hint(String text) {
    if (!text.isEmpty()) {
      box.getChildren().add(wrapped(text, "muted"));
    }
  }

  /** Makes a row of several labels act as a button. */
  static void onChoice(Node row, Runnable action) {
    row.setFocusTraversable(true);
    row.setOnMouseClicked(_ -> action.run());
    row.setOnKeyPressed(key -> {
      if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE) {
        action.run();
      }
    });
  }

  static Label wrapped(String text, String styleClass) {
    Label label = label(Prose.quoted(text), styleClass);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  private static Label label(String text, String styleClass) {
    var label = new Label(text);
    label.getStyleClass().add(styleClass);
    return label;
  }
}
