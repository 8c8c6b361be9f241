package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.compare.Wording;
import dev.hotloop.tuning.search.Forecast;
import dev.hotloop.tuning.search.HotFile;
import dev.hotloop.tuning.search.PlatformForecast;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Buttons;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.animation.PauseTransition;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A list to edit by hand, with its prediction. It follows the selected trial until it is edited;
 * from then on it is the user's, and only {@link #load} replaces it.
 */
final class TrialEditor extends VBox {
  private static final PseudoClass FAULT = PseudoClass.getPseudoClass("fault");

  private record Proposal(TypedList typed, Recipe recipe) {}

  private final Workbench workbench;
  private final ShownSearch session;
  private final VariantActions actions;
  private final IntConsumer select;
  private final Forecasts forecasts = new Forecasts();
  private final PauseTransition typingPause = new PauseTransition(javafx.util.Duration.millis(350));
  private final Label title = Parts.label("", "side-time");
  private final Hyperlink loadOffered = new Hyperlink();
  private final ComboBox<String> file = new ComboBox<>();
  private final ListFields fields;
  private final Label prediction = Parts.label("", "prediction");

  private final PlatformTable platforms = new PlatformTable();
  private ListSource source = ListSource.plain("");
  private @Nullable ListSource offered;

  /** What was last put into the fields; if they differ from it, the user has edited them. */
  private TypedList loaded = TypedList.of(source);

  /** The list that was handed to the search, until its trial shows up. */
  private @Nullable Proposal awaited;

  TrialEditor(
      Workbench workbench, ShownSearch session, VariantActions actions, IntConsumer select) {
    this.workbench = workbench;
    this.session = session;
    this.actions = actions;
    this.select = select;
    getStyleClass().add("tune-side");
    fields = new ListFields(workbench);
    setVgrow(fields, Priority.ALWAYS);
    prediction.setId("tune-prediction");
    prediction.setWrapText(true);
    prediction.setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(header(), fields, prediction, platforms, buttons());
    load(source);

    typingPause.setOnFinished(_ -> predict());
    fields.onChange(this::changed);
    file.valueProperty().subscribe(this::changed);
    session.files().subscribe(this::offerFiles);
    // Of changes and not of invalidation, which would come before the table has the new rows.
    session.trials().subscribe(_ -> lookForAwaited());
    session
        .phase()
        .subscribe(() -> {
          if (awaited != null && !session.isRunning()) {
            awaited = null;
            say(
                "The search ended before it came to this list. Measure it again to compare it.",
                false);
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.isShortcutDown() && event.getCode() == KeyCode.ENTER) {
            event.consume();
            measure();
          }
        });
  }

  /** Loads a list unless that would lose an edit, and then offers to. */
  void offer(@Nullable ListSource list) {
    offered = list;
    if (list != null && !isEdited() && !list.equals(source)) {
      load(list);
    }
    showTitle();
  }

  void load(ListSource list) {
    source = list;
    loaded = TypedList.of(list);
    file.setValue(loaded.file());
    fields.show(loaded);
    changed();
  }

  void dispose() {
    typingPause.stop();
    forecasts.close();
    fields.dispose();
  }

  private Node header() {
    title.setId("tune-editor-title");
    loadOffered.setId("tune-load-selected");
    loadOffered.setOnAction(_ -> load(Objects.requireNonNullElse(offered, source)));
    file.setId("tune-file");
    file.setMaxWidth(170);
    file.managedProperty().bind(file.visibleProperty());
    Button expand =
        Buttons.icon(
            "tune-expand",
            Feather.LIST,
            "Expand: write out each level's passes, to edit them",
            fields::expand);
    var header = new HBox(6, title, Parts.fixed(loadOffered), Buttons.spacer(), file, expand);
    header.setAlignment(Pos.CENTER_LEFT);
    return header;
  }

  private Node buttons() {
    Button measure =
        Parts.button(
            "tune-measure",
            "Measure it",
            Feather.PLAY,
            "Check and time this list (Ctrl+Enter)",
            this::measure);
    measure.getStyleClass().add(Styles.ACCENT);
    Button step =
        Parts.button(
            "tune-steps",
            "Step through",
            Feather.LAYERS,
            "See what each pass does to a function",
            () -> withVariant(variant -> actions.step(variant, file.getValue())));
    Button everywhere =
        Parts.button(
            "tune-all-platforms",
            "Platforms",
            Feather.CPU,
            "Predict for this list on every platform",
            this::predictEverywhere);
    var row = new HBox(6, measure, step, everywhere);
    row.disableProperty().bind(file.valueProperty().isEqualTo(""));
    return row;
  }

  private void offerFiles(List<HotFile> files) {
    TypedList before = typed();
    file.getItems().setAll(files.stream().map(HotFile::file).toList());
    file.setVisible(files.size() > 1);
    if (before.file().isEmpty() && !files.isEmpty()) {
      source = ListSource.plain(files.getFirst().file());
      loaded = TypedList.of(source);
      file.setValue(loaded.file());
    } else {
      file.setValue(before.file());
    }
    changed();
  }

  private TypedList typed() {
    return fields.typed(Objects.requireNonNullElse(file.getValue(), ""));
  }

  private boolean isEdited() {
    return !typed().equals(loaded);
  }

  private void changed() {
    platforms.show(List.of());
    forecasts.drop();
    typingPause.stop();
    showTitle();
    if (isEdited() && !typed().file().isEmpty()) {
      say("Predicting…", false);
      typingPause.playFromStart();
    } else if (source.forecast() != null) {
      showForecast(source.forecast());
    } else {
      say("Edit the list or its options to get a prediction.", false);
    }
  }

  private void showTitle() {
    title.setText(isEdited() ? "Your list, from " + source.name() : source.title());
    loadOffered.setVisible(isEdited());
    loadOffered.setVisited(false);
    loadOffered.setText(
        offered == null || offered.name().equals(source.name())
            ? "Revert"
            : "Load " + offered.name());
  }

  private void predict() {
    forecasts.ask(workbench.workspace(), typed(), this::showForecast, fault -> say(fault, true));
  }

  private void predictEverywhere() {
    TypedList list = typed();
    Workspace workspace = workbench.workspace();
    withVariant(variant ->
        workbench.runBeside(
            "Predicting for every platform",
            job -> PlatformForecast.all(workspace, variant.recipe(), job),
            rows -> platforms.show(typed().equals(list) ? rows : List.of())));
  }

  private void showForecast(Forecast forecast) {
    say("Predicted " + Wording.speedup(forecast.speedup(), forecast.interval()), false);
  }

  private void say(String text, boolean fault) {
    prediction.setText(text.lines().findFirst().orElse("").strip());
    prediction.setTooltip(fault ? Parts.tooltip(text.strip()) : null);
    prediction.pseudoClassStateChanged(FAULT, fault);
  }

  private void measure() {
    TypedList typed = typed();
    withVariant(variant -> {
      if (!session.takesProposals()) {
        actions.compare(Variant.BASELINE, variant);
        return;
      }
      session.propose(variant.recipe());
      awaited = new Proposal(typed, variant.recipe());
      forecasts.drop();
      typingPause.stop();
      boolean paused = session.phase().getValue() == ShownSearch.Phase.PAUSED;
      say(
          paused ? "The search measures it when you resume." : "The search measures it next.",
          false);
      lookForAwaited();
    });
  }

  private void withVariant(Consumer<Variant> use) {
    TypedList list = typed();
    Workspace workspace = workbench.workspace();
    if (list.file().isEmpty()) {
      return;
    }
    if (isEdited()) {
      workbench.runBeside("Checking the list", job -> list.variant(workspace, job), use);
    } else {
      use.accept(source.variant());
    }
  }

  private void lookForAwaited() {
    Proposal wanted = awaited;
    if (wanted != null) {
      session.trials().getValue().stream()
          .filter(trial -> trial.pinned() && trial.variant().recipe().equals(wanted.recipe()))
          .findFirst()
          .ifPresent(trial -> {
            awaited = null;
            if (typed().equals(wanted.typed())) {
              load(ListSource.of(trial));
            }
            select.accept(trial.number());
          });
    }
  }
}
