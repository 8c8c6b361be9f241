package dev.hotloop.shell.window.navigate;

import dev.hotloop.shell.window.controls.Controls;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A list whose rows are opened by a click or Enter. */
abstract class PickList<T> extends ListView<T> {
  /**
   * How an item looks.
   *
   * @param aside shown fainter, after the name
   */
  record Row(Ikon icon, String name, String aside, String tooltip) {}

  private final Consumer<T> open;

  PickList(String id, String whenEmpty, Consumer<T> open) {
    this.open = open;
    setId(id);
    getStyleClass().addAll("plain-list", "pick-list");
    Label placeholder = Controls.label(whenEmpty, "muted");
    placeholder.setWrapText(true);
    setPlaceholder(placeholder);
    setCellFactory(_ -> new RowCell());
    setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER && !getSelectionModel().isEmpty()) {
        open.accept(getSelectionModel().getSelectedItem());
      }
    });
  }

  abstract Row row(T item);

  final void setRows(List<T> items) {
    if (!getItems().equals(items)) {
      getItems().setAll(items);
    }
  }

  private final class RowCell extends ListCell<T> {
    RowCell() {
      setPrefWidth(0);
      setOnMouseClicked(event -> {
        if (!isEmpty()
            && event.getButton() == MouseButton.PRIMARY
            && event.getClickCount() == 1
            && !event.isShortcutDown()
            && !event.isShiftDown()) {
          open.accept(getItem());
        }
      });
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
      super.updateItem(item, empty);
      if (item == null || empty) {
        setGraphic(null);
        setTooltip(null);
        return;
      }
      Row row = row(item);
      Label aside = Controls.label(row.aside(), "muted");
      aside.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      Pane text = PickList.this.arrange(new Label(row.name()), aside);
      var content = new HBox(8, new FontIcon(row.icon()), text);
      content.setAlignment(Pos.CENTER_LEFT);
      setGraphic(content);
      setTooltip(new Tooltip(row.tooltip()));
    }
  }

  abstract Pane arrange(Label name, Label aside);
}
