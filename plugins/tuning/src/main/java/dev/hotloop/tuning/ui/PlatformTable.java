package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.tuning.search.PlatformForecast;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** One list's predictions for all platforms, side by side. */
final class PlatformTable extends GridPane {
  PlatformTable() {
    setId("tune-platforms");
    setHgap(10);
    setMinHeight(USE_PREF_SIZE);
    managedProperty().bind(visibleProperty());
    show(List.of());
  }

  void show(List<PlatformForecast> rows) {
    getChildren().clear();
    setVisible(!rows.isEmpty());
    add(Parts.label("Predicted, with 95% intervals", Styles.TEXT_MUTED), 0, 0, 3, 1);
    for (PlatformForecast row : rows) {
      Label basis = Parts.label(row.basis(), Styles.TEXT_MUTED);
      basis.setTooltip(Parts.tooltip(row.basis()));
      addRow(
          rows.indexOf(row) + 1,
          Parts.fixed(Parts.label(row.platform(), Styles.TEXT_BOLD)),
          Parts.fixed(new Label(TrialWording.forecast(row.forecast()))),
          basis);
    }
  }
}
