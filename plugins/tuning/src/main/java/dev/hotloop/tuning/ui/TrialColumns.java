package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Tweaks;
import dev.hotloop.tuning.search.Trial;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The columns of the table of variants. */
final class TrialColumns {
  private static final PseudoClass RULED_OUT = PseudoClass.getPseudoClass("ruled-out");
  private static final PseudoClass PINNED = PseudoClass.getPseudoClass("pinned");

  private TrialColumns() {}

  static TableColumn<Trial, Trial> pin(ShownSearch session, Consumer<Trial> toggle) {
    TableColumn<Trial, Trial> column =
        column("pin", "", Comparator.comparing(trial -> !session.isPinned(trial)), _ -> "");
    column.setGraphic(new FontIcon(Feather.BOOKMARK));
    column.setCellFactory(_ ->
        new TableCell<>() {
          private final FontIcon icon = new FontIcon(Feather.BOOKMARK);

          {
            setOnMouseClicked(event -> {
              if (getItem() != null && event.getButton() == MouseButton.PRIMARY) {
                toggle.accept(getItem());
                event.consume();
              }
            });
          }

          @Override
          protected void updateItem(@Nullable Trial trial, boolean empty) {
            super.updateItem(trial, empty);
            boolean pinned = trial != null && session.isPinned(trial);
            setGraphic(
                pinned || (trial != null && session.phase().getValue().isSteerable())
                    ? icon
                    : null);
            pseudoClassStateChanged(PINNED, pinned);
          }
        });
    return fixed(column, 30);
  }

  static TableColumn<Trial, Trial> number() {
    return figure(
        column(
            "number",
            "#",
            Comparator.comparingInt(Trial::number),
            trial -> String.valueOf(trial.number())),
        52);
  }

  static TableColumn<Trial, Trial> file() {
    return flexible(column("file", "File", Comparator.comparing(Trial::file), Trial::file), 90);
  }

  static TableColumn<Trial, Trial> changes() {
    return flexible(
        column(
            "changes",
            "Changes to O3",
            Comparator.comparingInt(trial -> trial.changes().size()),
            TrialWording::changes),
        400);
  }

  static TableColumn<Trial, Trial> predicted() {
    return figure(
        column(
            "predicted",
            "Predicted (95%)",
            greatestFirst(trial -> trial.forecast() == null ? null : trial.forecast().speedup()),
            trial -> TrialWording.forecast(trial.forecast())),
        146);
  }

  static TableColumn<Trial, Trial> measured() {
    return figure(
        column("measured", "Measured", greatestFirst(Trial::speedup), TrialWording::measured), 102);
  }

  static TableColumn<Trial, Trial> status() {
    return flexible(
        column("status", "Status", Comparator.comparing(Trial::status), TrialWording::status), 125);
  }

  private static TableColumn<Trial, Trial> column(
      String id, String title, Comparator<Trial> order, Function<Trial, String> text) {
    var column = new TableColumn<Trial, Trial>(title);
    column.setId("trial-" + id);
    column.getStyleClass().add("trial-" + id);
    column.setReorderable(false);
    column.setComparator(order);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(_ ->
        new TableCell<>() {
          {
            // Made on demand: thousands of rows pass through a cell that nobody points at.
            setOnMouseEntered(
                _ -> setTooltip(isTextTruncated() ? Parts.tooltip(text.apply(getItem())) : null));
          }

          @Override
          protected void updateItem(@Nullable Trial trial, boolean empty) {
            super.updateItem(trial, empty);
            setText(trial == null ? "" : text.apply(trial).lines().findFirst().orElse(""));
            setTooltip(null);
            pseudoClassStateChanged(RULED_OUT, trial != null && TrialWording.isRuledOut(trial));
          }
        });
    return column;
  }

  private static TableColumn<Trial, Trial> figure(TableColumn<Trial, Trial> column, double width) {
    column.getStyleClass().add(Tweaks.ALIGN_RIGHT);
    return fixed(column, width);
  }

  private static TableColumn<Trial, Trial> fixed(TableColumn<Trial, Trial> column, double width) {
    column.setMinWidth(width);
    column.setMaxWidth(width);
    return column;
  }

  private static TableColumn<Trial, Trial> flexible(
      TableColumn<Trial, Trial> column, double width) {
    column.setMinWidth(60);
    column.setPrefWidth(width);
    return column;
  }

  /** Unknown comes last. */
  private static Comparator<Trial> greatestFirst(Function<Trial, @Nullable Double> value) {
    return Comparator.comparingDouble(
        trial -> -Objects.requireNonNullElse(value.apply(trial), 0.0));
  }
}
