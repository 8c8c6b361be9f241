package dev.hotloop.model.ui;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.HotloopException;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Outlook;
import dev.hotloop.model.study.Study;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.theme.Theme;
import dev.hotloop.viewer.theme.Themes;
import dev.hotloop.viewer.widgets.Background;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToolBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A model's sliders, curves and formula. */
final class ModelDocument extends BorderPane {
  private final Study study;
  private final Sliders sliders;
  private final Label verdict = new Label();
  private final ComboBox<String> along = new ComboBox<>();
  private final ThemedChart times;
  private final ThemedChart speedups;
  private final ThemedChart roofline;
  private boolean computing;
  private boolean outdated;

  ModelDocument(
      Study study, ObservableValue<Theme> theme, Consumer<ModelRequest> ask, Runnable showSource) {
    this.study = study;
    setId("model-document");
    getStylesheets()
        .add(requireNonNull(ModelDocument.class.getResource("model.css")).toExternalForm());
    sliders = new Sliders(study, this::refresh);
    times = chart("model-times", theme, true);
    speedups = chart("model-speedups", theme, study.predictor().threads().isPresent());
    roofline = chart("model-roofline", theme, !study.counts().isEmpty());
    verdict.setId("model-verdict");
    verdict.setWrapText(true);
    verdict.setMnemonicParsing(false);
    verdict.setMinHeight(USE_PREF_SIZE);
    var charts = new HBox(times, speedups, roofline);
    charts.setPadding(new Insets(0, 0, 0, 8));
    VBox.setVgrow(charts, Priority.ALWAYS);
    var right = new SplitPane(new VBox(verdict, charts), formula());
    right.setOrientation(Orientation.VERTICAL);
    right.setDividerPositions(0.72);
    setTop(toolbar(ask, showSource));
    setLeft(sliders);
    setCenter(right);
    refresh();
  }

  private static ThemedChart chart(String id, ObservableValue<Theme> theme, boolean wanted) {
    var chart = new ThemedChart(theme);
    chart.setId(id);
    chart.setVisible(wanted);
    chart.setManaged(wanted);
    HBox.setHgrow(chart, Priority.ALWAYS);
    return chart;
  }

  private Node formula() {
    ModelResult result = study.result();
    var text =
        new TextArea(
            "T = "
                + result.formula().replace(" where ", "\n  ").replace("; ", "\n  ")
                + "\n"
                + result.holds()
                + result.unmodelled().stream()
                    .map(gap ->
                        "\nNot modelled, at " + gap.file() + ":" + gap.line() + ": " + gap.what())
                    .collect(Collectors.joining()));
    text.setId("model-formula");
    text.setEditable(false);
    text.setWrapText(true);
    text.getStyleClass().add(Themes.MONO);
    return text;
  }

  private Node toolbar(Consumer<ModelRequest> ask, Runnable showSource) {
    ModelResult result = study.result();
    var subjects = new ComboBox<>(FXCollections.observableArrayList(result.subjects()));
    subjects.setId("model-subject");
    subjects.setValue(result.name());
    subjects.setOnAction(_ -> ask.accept(ModelRequest.of(subjects.getValue(), Map.of())));
    along.setId("model-along");
    sliders.shown().stream()
        .filter(parameter -> parameter.kind() != Parameter.Kind.MACHINE)
        .map(Parameter::name)
        .forEach(along.getItems()::add);
    along.getSelectionModel().selectFirst();
    study
        .predictor()
        .threads()
        .ifPresent(threads -> along.setValue(result.parameters().get(threads).name()));
    along.setOnAction(_ -> refresh());
    Button calibrate =
        button(
            "model-calibrate",
            "Calibrate",
            "Fit costs, trips and odds to a run of the program on one thread",
            () ->
                ask.accept(
                    new ModelRequest(result.name(), sliders.changedMachine(), null, true, false)));
    Button measure =
        button(
            "model-measure",
            "Measure",
            "Run the program with each number of threads, and lay its times over the curves",
            () ->
                ask.accept(
                    new ModelRequest(result.name(), sliders.changedMachine(), null, false, true)));
    Stream.of(calibrate, measure).forEach(runs -> runs.setDisable(!study.predictor().inSeconds()));
    return new ToolBar(
        subjects,
        calibrate,
        measure,
        new Separator(Orientation.VERTICAL),
        new Label("Time along"),
        along,
        new Separator(Orientation.VERTICAL),
        button(
            "model-source", "Show in source", "Each loop's formula, beside its code", showSource),
        new ExportMenu(study, sliders::parameters));
  }

  private static Button button(String id, String text, String description, Runnable action) {
    var button = new Button(text);
    button.setId(id);
    button.setTooltip(new Tooltip(description));
    button.setOnAction(_ -> action.run());
    return button;
  }

  /** One computation at a time, and then another if a slider has moved meanwhile. */
  private void refresh() {
    outdated = computing;
    if (computing) {
      return;
    }
    computing = true;
    double[] values = sliders.values();
    int position =
        study.result().parameters().stream()
            .map(Parameter::name)
            .toList()
            .indexOf(Objects.toString(along.getValue(), ""));
    var _ =
        CompletableFuture.supplyAsync(
                () -> Outlook.of(study, values, position), Background.thread("model"))
            .whenCompleteAsync(
                (outlook, failure) -> {
                  computing = false;
                  if (failure == null) {
                    show(outlook);
                  } else {
                    verdict.setText(
                        failure.getCause() instanceof HotloopException refusal
                            ? refusal.summary()
                            : "The model cannot be evaluated with these values.");
                  }
                  if (outdated) {
                    refresh();
                  }
                },
                Platform::runLater);
  }

  private void show(Outlook outlook) {
    verdict.setText(outlook.verdict());
    var curves = new Curves(study, outlook);
    times.show(curves::times);
    speedups.show(curves::speedups);
    roofline.show(palette -> Roofline.of(outlook.rates(), palette));
  }
}
