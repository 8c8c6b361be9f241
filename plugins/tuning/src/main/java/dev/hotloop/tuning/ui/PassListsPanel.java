package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.tuning.compare.SideChoice;
import dev.hotloop.viewer.plugin.Workbench;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dock with both sides' editors and the settings of a comparison. */
final class PassListsPanel extends HBox {
  private final SideEditor a;
  private final SideEditor b;
  private final ComboBox<String> budget = new ComboBox<>();
  private final CheckBox loops = new CheckBox("Profile loops");

  PassListsPanel(Workbench workbench, Runnable compare, VariantActions actions) {
    setId("pass-lists-panel");
    getStyleClass().add("pass-lists");
    getStylesheets().add(Parts.stylesheet());
    a = new SideEditor(Comparison.Side.A, "O1", workbench, actions);
    b = new SideEditor(Comparison.Side.B, "O3", workbench, actions);
    for (SideEditor editor : List.of(a, b)) {
      editor.setPrefWidth(100);
      setHgrow(editor, Priority.ALWAYS);
    }
    getChildren().addAll(a, b, settings(compare));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.isShortcutDown() && event.getCode() == KeyCode.ENTER) {
            event.consume();
            compare.run();
          }
        });
  }

  private VBox settings(Runnable compare) {
    var run = Parts.withId("compare-run", new Button("Compare", new FontIcon(Feather.PLAY)));
    run.getStyleClass().add(Styles.ACCENT);
    run.setMaxWidth(Double.MAX_VALUE);
    run.setTooltip(new Tooltip("Check and time B against A (Ctrl+Enter)"));
    run.setOnAction(_ -> compare.run());

    budget.setId("compare-budget");
    budget.getItems().setAll("1s", "3s", "10s", "30s", "2m");
    budget.setValue(TimeLimits.format(TimingPlan.DEFAULT.budget()));
    budget.setTooltip(
        new Tooltip("How long one set of timed runs takes. Longer gives a narrower interval."));
    var timing = new HBox(6, Parts.label("Time for"), budget);
    timing.setAlignment(Pos.CENTER_LEFT);

    loops.setId("compare-with-loops");
    loops.setSelected(true);
    loops.setTooltip(new Tooltip("Profile both sides, for time and CPI per source loop"));

    var settings = Parts.fixed(new VBox(run, timing, loops));
    settings.getStyleClass().add("compare-settings");
    return settings;
  }

  SideChoice choice(Comparison.Side side) {
    return (side == Comparison.Side.A ? a : b).choice();
  }

  TimingPlan plan() {
    return new TimingPlan(TimeLimits.parse(budget.getValue()).orElseThrow(), true);
  }

  boolean wantsLoops() {
    return loops.isSelected();
  }

  void dispose() {
    a.dispose();
    b.dispose();
  }
}
