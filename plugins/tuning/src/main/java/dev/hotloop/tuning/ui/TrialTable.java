package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.hotloop.core.build.Variant;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.viewer.widgets.Buttons;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A search's variants. Order, filter and selection last while trials arrive and change. */
final class TrialTable extends VBox {
  private final ShownSearch session;
  private final VariantActions actions;
  private final Bans bans;
  private final Consumer<Trial> edit;
  private final TableView<Trial> table = new TableView<>();
  private final TrialFilter filter;
  private final Label placeholder = Parts.label("", "muted");
  private final ContextMenu menu = new ContextMenu();
  private final ObjectProperty<List<Trial>> selection = new SimpleObjectProperty<>(List.of());
  private boolean refilling;

  TrialTable(ShownSearch session, VariantActions actions, Bans bans, Consumer<Trial> edit) {
    this.session = session;
    this.actions = actions;
    this.bans = bans;
    this.edit = edit;
    filter = new TrialFilter(session, this::refillFromTop);
    setUpTable();
    Label caption = Parts.withId("tune-caption", Parts.wrapped("", "loop-caption"));
    caption.textProperty().bind(selection.map(this::caption));
    caption.setMaxWidth(Double.MAX_VALUE);
    setVgrow(table, Priority.ALWAYS);
    getChildren().addAll(toolbar(), table, caption);
    session.trials().subscribe(_ -> refill());
    session
        .phase()
        .subscribe(() -> {
          refill();
          table.refresh();
        });
  }

  /** In the order of their numbers. */
  ObservableValue<List<Trial>> selection() {
    return selection;
  }

  /** Selects a trial and brings it into sight, lifting a filter that hides it. */
  void select(int number) {
    if (rowOf(number) < 0) {
      filter.clear();
    }
    int row = rowOf(number);
    if (row >= 0) {
      table.getSelectionModel().clearAndSelect(row);
      table.scrollTo(Math.max(0, row - 3));
    }
  }

  private void setUpTable() {
    table.setId("tune-trials");
    table.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, "loop-table", "trial-table");
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    table.setPlaceholder(placeholder);
    TableColumn<Trial, Trial> file = TrialColumns.file();
    TableColumn<Trial, Trial> predicted = TrialColumns.predicted();
    TableColumn<Trial, Trial> measured = TrialColumns.measured();
    file.visibleProperty().bind(session.files().map(files -> files.size() > 1));
    // A search that only predicts can go on from one that measured.
    measured
        .visibleProperty()
        .bind(
            session
                .trials()
                .map(all -> session.measures() || all.stream().anyMatch(Trial::hasRun)));
    table
        .getColumns()
        .setAll(
            List.of(
                TrialColumns.pin(session, trial -> togglePins(List.of(trial))),
                TrialColumns.number(),
                file,
                TrialColumns.changes(),
                predicted,
                measured,
                TrialColumns.status()));
    table.getSortOrder().add(session.measures() ? measured : predicted);
    table.setSortPolicy(_ -> true);
    table.comparatorProperty().subscribe(() -> Platform.runLater(this::refillFromTop));
    table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    table.getSelectionModel().getSelectedItems().subscribe(this::publishSelection);
    table.setRowFactory(_ -> {
      var row = new TableRow<Trial>();
      row.setOnMouseClicked(event -> {
        if (event.getClickCount() == 2 && row.getItem() != null) {
          edit.accept(row.getItem());
        }
      });
      return row;
    });
    table.setOnContextMenuRequested(event -> {
      if (!selection.get().isEmpty()) {
        menu.getItems().setAll(menuFor(selection.get()));
        menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
      }
    });
    table.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.P) {
        togglePins(selection.get());
      } else if (event.getCode() == KeyCode.ENTER && selection.get().size() == 1) {
        edit.accept(selection.get().getFirst());
      }
    });
  }

  /** A reason seldom fits its column, so the selected row's is spelled out here. */
  private String caption(List<Trial> selected) {
    if (selected.size() == 1 && !selected.getFirst().detail().isBlank()) {
      return TrialWording.status(selected.getFirst()).lines().findFirst().orElse("");
    }
    return session.measures()
        ? "Speed-ups over the baseline. ~ marks single runs: a guide, and no verdict. Select two rows to compare them."
        : "Predicted speed-ups over the baseline. This search runs nothing, and checks nothing.";
  }

  private Node toolbar() {
    Button compare =
        Parts.button(
            "tune-compare",
            "",
            Feather.COLUMNS,
            "Check and time them in Compare",
            () -> compare(selection.get()));
    compare.textProperty().bind(selection.map(TrialTable::compareLabel));
    compare.disableProperty().bind(selection.map(trials -> trials.isEmpty() || trials.size() > 2));
    compare.getStyleClass().add(Styles.FLAT);
    var bar = new HBox(filter, Buttons.spacer(), compare);
    bar.getStyleClass().add("tune-bar");
    return bar;
  }

  private List<MenuItem> menuFor(List<Trial> trials) {
    Trial first = trials.getFirst();
    MenuItem compare = Parts.item("trial-compare", compareLabel(trials), () -> compare(trials));
    compare.setDisable(trials.size() > 2);
    MenuItem pin =
        Parts.item(
            "trial-toggle-pin",
            session.isPinned(first) ? "Unpin" : "Pin",
            () -> togglePins(trials));
    pin.setDisable(!session.phase().getValue().isSteerable());
    var items = new ArrayList<>(List.of(compare, pin));
    if (trials.size() == 1) {
      items.add(Parts.item("trial-edit", "Edit its list", () -> edit.accept(first)));
      items.add(
          Parts.item(
              "trial-steps",
              "Step through its passes",
              () -> actions.step(first.variant(), first.file())));
      List<String> names = bans.offeredFor(first);
      if (!names.isEmpty()) {
        items.add(new SeparatorMenuItem());
      }
      names.forEach(name ->
          items.add(Parts.item("trial-ban-" + name, "Ban " + name, () -> bans.set(name, true))));
    }
    return items;
  }

  private static String compareLabel(List<Trial> trials) {
    return switch (trials.size()) {
      case 1 -> "Compare with the baseline";
      case 2 -> "Compare " + trials.getLast().number() + " with " + trials.getFirst().number();
      default -> "Compare";
    };
  }

  private void compare(List<Trial> trials) {
    actions.compare(
        trials.size() == 1 ? Variant.BASELINE : trials.getFirst().variant(),
        trials.getLast().variant());
  }

  private void togglePins(List<Trial> trials) {
    trials.forEach(session::togglePin);
    refill();
    table.refresh();
  }

  private void refillFromTop() {
    refill();
    table.scrollTo(0);
  }

  private void refill() {
    List<Trial> all = session.trials().getValue();
    List<Trial> rows =
        all.stream()
            .filter(filter.test())
            .sorted(
                Objects.requireNonNullElse(
                    table.getComparator(), Comparator.comparingInt(Trial::number)))
            .toList();
    placeholder.setText(
        !all.isEmpty()
            ? "No variant matches the filter."
            : session.isRunning()
                ? "Variants appear here as they are compiled."
                : "No variant was compiled.");
    if (rows.equals(table.getItems())) {
      return;
    }
    refilling = true;
    table.getSelectionModel().clearSelection();
    table.getItems().setAll(rows);
    Set<Integer> chosen = selection.get().stream().map(Trial::number).collect(Collectors.toSet());
    int[] again =
        IntStream.range(0, rows.size())
            .filter(row -> chosen.contains(rows.get(row).number()))
            .toArray();
    if (again.length > 0) {
      table.getSelectionModel().selectIndices(again[0], again);
    }
    refilling = false;
    publishSelection();
  }

  private void publishSelection() {
    List<Trial> now =
        table.getSelectionModel().getSelectedItems().stream()
            .filter(Objects::nonNull)
            .sorted(Comparator.comparingInt(Trial::number))
            .toList();
    if (!refilling) {
      selection.set(now);
    }
  }

  private int rowOf(int number) {
    return table.getItems().stream().map(Trial::number).toList().indexOf(number);
  }
}
