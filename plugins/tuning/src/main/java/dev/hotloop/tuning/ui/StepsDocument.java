package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Tweaks;
import dev.hotloop.core.code.Finding;
import dev.hotloop.tuning.steps.DefinedFunction;
import dev.hotloop.tuning.steps.PassTrace;
import dev.hotloop.tuning.steps.Step;
import dev.hotloop.viewer.diff.DiffViewer;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.SeverityIcon;
import dev.hotloop.viewer.widgets.Shortcuts;
import java.util.Comparator;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A list's passes, beside what the selected one did to a function. */
final class StepsDocument extends BorderPane {
  private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");
  private static final int MAX_CALLERS_OFFERED = 4;

  private final PassTrace trace;
  private final ListView<Step> list = new ListView<>();
  private final CheckBox onlyChanges = new CheckBox("Only changes");
  private final DiffViewer diff = new DiffViewer();
  private final Shortcuts shortcuts = new Shortcuts(this);

  /** {@code follow} steps through the same list for another function of the file. */
  StepsDocument(PassTrace trace, Consumer<DefinedFunction> follow) {
    this.trace = trace;
    setId("steps-document");
    getStylesheets().add(Parts.stylesheet());
    diff.hideFunctions();
    list.setId("steps-list");
    list.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, "steps-list");
    list.setCellFactory(_ -> new StepCell());
    list.setPlaceholder(Parts.label("No pass ran on this function.", "muted"));
    list.getSelectionModel().selectedItemProperty().subscribe(this::show);
    list.setMinWidth(220);
    var split = new SplitPane(list, diff);
    split.setDividerPositions(0.27);
    setCenter(split);
    var top = new VBox(toolbar(follow));
    if (trace.steps().stream().anyMatch(Step::removes)) {
      top.getChildren().add(removal(follow));
    }
    if (!trace.notes().isEmpty()) {
      top.getChildren().add(new NotesStrip(trace.notes()));
    }
    setTop(top);
    fill();
    shortcuts.on("F8", () -> goToChange(1)).on("Shift+F8", () -> goToChange(-1));
  }

  void dispose() {
    shortcuts.dispose();
    diff.dispose();
  }

  private Node toolbar(Consumer<DefinedFunction> follow) {
    var function = Parts.withId("steps-function", new ComboBox<DefinedFunction>());
    function
        .getItems()
        .setAll(
            trace.functions().stream()
                .sorted(
                    Comparator.comparing((DefinedFunction it) -> !it.own())
                        .thenComparing(DefinedFunction::name))
                .toList());
    function.setValue(trace.function());
    function.setButtonCell(new FunctionCell());
    function.setCellFactory(_ -> new FunctionCell());
    function.setPrefWidth(240);
    function.setVisibleRowCount(16);
    // Measuring every name of a large C++ file would stall the window.
    function.getProperties().put("comboBoxRowsToMeasureWidth", 50);
    // Not on each change: the arrow keys would start a run for every name that they pass.
    Runnable choose =
        () -> {
          DefinedFunction chosen = function.getValue();
          if (!function.isShowing() && !chosen.equals(trace.function())) {
            function.setValue(trace.function());
            follow.accept(chosen);
          }
        };
    function.showingProperty().subscribe(choose);
    function.valueProperty().subscribe(() -> Platform.runLater(choose));
    onlyChanges.setId("steps-only-changes");
    onlyChanges.selectedProperty().subscribe(this::fill);
    var bar =
        new HBox(
            Buttons.icon(
                "steps-previous",
                Feather.SKIP_BACK,
                "Previous change (Shift+F8)",
                () -> goToChange(-1)),
            Buttons.icon(
                "steps-next", Feather.SKIP_FORWARD, "Next change (F8)", () -> goToChange(1)),
            Parts.fixed(onlyChanges),
            function,
            Parts.withId(
                "steps-summary",
                Parts.label("in " + trace.file() + ": " + trace.summary(), "muted")));
    bar.getStyleClass().add("tune-bar");
    return bar;
  }

  private Node removal(Consumer<DefinedFunction> follow) {
    var strip =
        new HBox(
            SeverityIcon.of(Finding.Severity.INFO),
            Parts.label(
                trace.function().name()
                    + " does not last to the end of the list."
                    + (trace.callers().isEmpty() ? "" : " Follow its code into")));
    for (DefinedFunction caller : trace.callers().stream().limit(MAX_CALLERS_OFFERED).toList()) {
      var link = new Hyperlink(caller.name());
      link.getStyleClass().add("steps-caller");
      link.setMnemonicParsing(false);
      link.setOnAction(_ -> follow.accept(caller));
      strip.getChildren().add(link);
    }
    strip.getStyleClass().add("notes-strip");
    return strip;
  }

  private void fill() {
    int at = current();
    list.getItems().setAll(onlyChanges.isSelected() ? trace.changes() : trace.steps());
    list.getItems().stream()
        .filter(step -> at == 0 ? step.changed() : step.number() >= at)
        .findFirst()
        .or(() -> list.getItems().reversed().stream().findFirst())
        .ifPresent(this::select);
  }

  private void goToChange(int direction) {
    int at = current();
    (direction > 0 ? trace.changes() : trace.changes().reversed())
        .stream()
            .filter(step -> (step.number() - at) * direction > 0)
            .findFirst()
            .ifPresent(this::select);
  }

  private int current() {
    Step step = list.getSelectionModel().getSelectedItem();
    return step == null ? 0 : step.number();
  }

  private void select(Step step) {
    int row = list.getItems().indexOf(step);
    list.getSelectionModel().select(row);
    list.scrollTo(Math.max(0, row - 8));
  }

  private void show(@Nullable Step step) {
    if (step != null) {
      String name = trace.function().name();
      diff.show(
          "before: " + TrialWording.count(step.before().instructions(), "instruction"),
          step.before().listings(name),
          "after "
              + step.pass()
              + ": "
              + TrialWording.count(step.after().instructions(), "instruction"),
          step.after().listings(name));
    }
  }

  private static final class FunctionCell extends ListCell<DefinedFunction> {
    @Override
    protected void updateItem(@Nullable DefinedFunction function, boolean empty) {
      super.updateItem(function, empty);
      setText(function == null ? "" : function.name());
    }
  }

  private static final class StepCell extends ListCell<Step> {
    private final Label number = Parts.label("", "step-number");
    private final Label pass = Parts.label("", "step-pass");
    private final Label scope = Parts.label("", "muted");
    private final Label growth = Parts.label("", "step-growth");
    private final Label count = Parts.label("", "step-count");
    private final HBox row = new HBox(6, number, pass, scope, growth, count);

    StepCell() {
      // Without a width of its own the cell takes the list's, and never brings a scroll bar.
      setPrefWidth(0);
      scope.setPrefWidth(0);
      scope.setMinWidth(0);
      scope.setMaxWidth(Double.MAX_VALUE);
      HBox.setHgrow(scope, Priority.ALWAYS);
      Parts.fixed(growth);
      row.setAlignment(Pos.CENTER_LEFT);
    }

    @Override
    protected void updateItem(@Nullable Step step, boolean empty) {
      super.updateItem(step, empty);
      setGraphic(step == null ? null : row);
      pseudoClassStateChanged(CHANGED, step != null && step.changed());
      if (step != null) {
        number.setText(String.valueOf(step.number()));
        pass.setText(step.pass());
        scope.setText(step.scope());
        growth.setText(step.removes() ? "removed" : step.growth());
        count.setText(step.changed() ? String.valueOf(step.after().instructions()) : "");
      }
    }
  }
}
