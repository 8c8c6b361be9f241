package dev.hotloop.divergence.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.viewer.widgets.Prose;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;

/** The small controls that the plugin's panes share. */
final class Parts {
  private Parts() {}

  static <T extends Parent> T styled(T pane) {
    pane.getStylesheets()
        .add(requireNonNull(Parts.class.getResource("divergence.css")).toExternalForm());
    return pane;
  }

  static Label label(String text, String... styleClasses) {
    var label = new Label(Prose.quoted(text));
    label.setMnemonicParsing(false);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    label.getStyleClass().addAll(styleClasses);
    return label;
  }

  /** A word on the colour of a spread. */
  static Label chip(Spread spread) {
    Label chip = label(spread.label(), "chip", "chip-" + spread.label());
    chip.setMinWidth(Region.USE_PREF_SIZE);
    return chip;
  }

  static <T> TableView<T> table(String id, String empty) {
    var table = new TableView<T>();
    table.setId(id);
    table.getStyleClass().add(Styles.DENSE);
    table.setPlaceholder(label(empty, "muted"));
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    return table;
  }

  @CanIgnoreReturnValue
  static <T> TableColumn<T, String> column(
      TableView<T> table, String title, double width, Function<T, String> text) {
    var column = new TableColumn<T, String>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
    table.getColumns().add(column);
    return column;
  }

  /** Calls back when a row is selected, and when the selected one is clicked again. */
  static <T> void onChoice(TableView<T> table, Consumer<T> chosen) {
    Runnable tell =
        () -> Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(chosen);
    table
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe(() -> {
          if (table.isFocused()) {
            tell.run();
          }
        });
    table.setOnMouseClicked(_ -> tell.run());
  }

  static String place(String file, int line) {
    return new SourceLocation(file, line, 0).shortName();
  }
}
