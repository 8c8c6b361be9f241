package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.search.Trial;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Narrows the table of variants by words and by status. */
final class TrialFilter extends HBox {
  private enum Shown {
    ALL("All"),
    MEASURED("Measured"),
    NOT_RUN("Not run"),
    RULED_OUT("Ruled out"),
    PINNED("Pinned");

    private final String label;

    Shown(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private final ShownSearch session;
  private final TextField text = new TextField();
  private final ComboBox<Shown> shown = new ComboBox<>();

  TrialFilter(ShownSearch session, Runnable onChange) {
    super(8);
    this.session = session;
    text.setId("tune-filter");
    text.setPromptText("Filter by pass, option, file or status");
    text.setPrefColumnCount(20);
    shown.setId("tune-shown");
    shown.getItems().setAll(Shown.values());
    clear();
    text.textProperty().addListener((_, _, _) -> onChange.run());
    shown.valueProperty().addListener((_, _, _) -> onChange.run());
    getChildren().addAll(text, Parts.fixed(shown));
  }

  void clear() {
    text.clear();
    shown.setValue(Shown.ALL);
  }

  Predicate<Trial> test() {
    List<String> words = List.of(text.getText().toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
    return trial -> isShown(trial) && matches(trial, words);
  }

  private boolean isShown(Trial trial) {
    return switch (shown.getValue()) {
      case ALL -> true;
      case MEASURED -> trial.status() == Trial.Status.MEASURED;
      case NOT_RUN -> trial.status() == Trial.Status.PREDICTED;
      case RULED_OUT -> TrialWording.isRuledOut(trial);
      case PINNED -> session.isPinned(trial);
    };
  }

  private static boolean matches(Trial trial, List<String> words) {
    if (words.getFirst().isEmpty()) {
      return true;
    }
    String text =
        String.join(
                " ",
                "#" + trial.number(),
                trial.file(),
                TrialWording.changes(trial),
                TrialWording.status(trial))
            .toLowerCase(Locale.ROOT);
    return words.stream().allMatch(text::contains);
  }
}
