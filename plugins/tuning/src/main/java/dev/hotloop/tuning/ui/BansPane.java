package dev.hotloop.tuning.ui;

import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What is banned, over a searchable list of all that can be. */
final class BansPane extends VBox {
  private final Bans bans;
  private final FlowPane chips = new FlowPane(4, 4);
  private final TextField search = new TextField();
  private final ListView<String> list = new ListView<>();
  private final Subscription following;

  BansPane(Bans bans) {
    this.bans = bans;
    getStyleClass().add("tune-side");
    chips.setId("tune-banned");
    chips.setMinHeight(USE_PREF_SIZE);
    search.setId("tune-ban-search");
    search.setPromptText("Find a pass or option; Enter bans the first");
    search.textProperty().subscribe(this::narrow);
    search.setOnAction(_ -> {
      if (!search.getText().isBlank() && !list.getItems().isEmpty()) {
        bans.set(list.getItems().getFirst(), true);
        search.clear();
      }
    });
    list.setId("tune-ban-list");
    list.setPlaceholder(Parts.label("The search uses no such pass or option.", "muted"));
    list.setCellFactory(_ -> new NameCell());
    list.setMinHeight(0);
    list.setPrefHeight(0);
    setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(chips, search, list);
    following =
        bans.names().subscribe(_ -> narrow()).and(bans.banned().subscribe(this::showBanned));
  }

  void dispose() {
    following.unsubscribe();
  }

  private void narrow() {
    String typed = search.getText().strip().toLowerCase(Locale.ROOT);
    list.getItems()
        .setAll(
            bans.names().get().stream()
                .filter(name -> name.contains(typed))
                .sorted(
                    Comparator.comparing(name -> !name.equals(typed) && !name.equals("-" + typed)))
                .toList());
  }

  private void showBanned(Set<String> banned) {
    chips.getChildren().clear();
    for (String name : banned) {
      Button chip =
          Parts.button(
              "unban-" + name, name, Feather.X, "Lift this ban", () -> bans.set(name, false));
      chip.getStyleClass().add("ban-chip");
      chips.getChildren().add(chip);
    }
    if (banned.isEmpty()) {
      chips
          .getChildren()
          .add(Parts.label("No new variant, and no winner, uses what you ban.", "muted"));
    }
    list.refresh();
  }

  private final class NameCell extends ListCell<String> {
    private final CheckBox box = new CheckBox();

    NameCell() {
      box.setMnemonicParsing(false);
      box.setOnAction(_ -> bans.set(getItem(), box.isSelected()));
    }

    @Override
    protected void updateItem(@Nullable String name, boolean empty) {
      super.updateItem(name, empty);
      box.setText(name);
      box.setSelected(name != null && bans.banned().get().contains(name));
      setGraphic(name == null ? null : box);
    }
  }
}
