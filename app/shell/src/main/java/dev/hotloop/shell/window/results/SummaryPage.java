package dev.hotloop.shell.window.results;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.history.Summary;
import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.viewer.widgets.Prose;
import java.util.List;
import java.util.OptionalDouble;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** A {@link Summary}, under a row of buttons. */
final class SummaryPage extends ScrollPane {
  private static final double BAR_WIDTH = 160;

  SummaryPage(Summary summary, List<? extends Node> buttons) {
    getStylesheets()
        .add(requireNonNull(SummaryPage.class.getResource("summary.css")).toExternalForm());
    var column = new VBox(wrapped(summary.headline(), "summary-headline"));
    column.getStyleClass().add("summary");
    if (!summary.figures().isEmpty()) {
      column
          .getChildren()
          .add(
              new FlowPane(
                  36, 10, summary.figures().stream().map(SummaryPage::tile).toArray(Node[]::new)));
    }
    if (!buttons.isEmpty()) {
      column.getChildren().add(new HBox(8, buttons.toArray(Node[]::new)));
    }
    summary.tables().forEach(table -> column.getChildren().add(titled(table.title(), grid(table))));
    summary.notes().forEach(note -> column.getChildren().add(wrapped(note, "muted")));
    for (Summary.Passage passage : summary.passages()) {
      TextArea text = Controls.evidence(passage.text());
      text.setPrefRowCount(Math.clamp(passage.text().lines().count() + 1, 2, 22));
      column.getChildren().add(titled(passage.title(), text));
    }
    setContent(column);
    setFitToWidth(true);
  }

  private static Node tile(Summary.Figure figure) {
    return new VBox(
        Controls.label(figure.name() + ", " + figure.provenance().label(), "muted"),
        Controls.label(figure.text(), "summary-figure"));
  }

  private static Node titled(String title, Node content) {
    return new VBox(6, wrapped(title, Styles.TEXT_BOLD), content);
  }

  private static Node grid(Summary.Table table) {
    var grid = new GridPane(20, 3);
    int columns = table.headings().size();
    for (int row = 0; row <= table.rows().size(); row++) {
      for (int column = 0; column < columns; column++) {
        Label cell =
            wrapped(
                row == 0 ? table.heading(column) : table.rows().get(row - 1).cells().get(column),
                row == 0 ? "muted" : "summary-cell");
        if (column < columns - 1 || table.isNumeric(column)) {
          cell.setMinWidth(USE_PREF_SIZE);
        }
        GridPane.setHalignment(cell, table.isNumeric(column) ? HPos.RIGHT : HPos.LEFT);
        GridPane.setValignment(cell, VPos.TOP);
        grid.add(cell, column, row);
      }
    }
    for (int row = 0; row < table.rows().size(); row++) {
      OptionalDouble length = table.length(table.rows().get(row));
      if (length.isPresent()) {
        var bar = new Rectangle(BAR_WIDTH * length.getAsDouble(), 11);
        bar.getStyleClass().add("summary-bar");
        GridPane.setValignment(bar, VPos.TOP);
        grid.add(bar, columns, row + 1);
      }
    }
    return grid;
  }

  private static Label wrapped(String text, String styleClass) {
    Label label = Controls.label(Prose.quoted(text), styleClass);
    label.setWrapText(true);
    label.setMinHeight(USE_PREF_SIZE);
    return label;
  }
}
