package dev.hotloop.model.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.source.SourceModel;
import dev.hotloop.model.study.Study;
import dev.hotloop.model.study.Wording;
import dev.hotloop.viewer.widgets.Buttons;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * A slider and a field for each parameter. The sliders are logarithmic, as sizes span many decades.
 */
final class Sliders extends ScrollPane {
  private static final double DECADES = 3;

  private final List<Parameter> parameters;
  private final List<Parameter> shown;
  private final double[] values;
  private final Runnable changed;

  Sliders(Study study, Runnable changed) {
    this.changed = changed;
    parameters = study.result().parameters();
    values = study.values();
    Set<Atom.Symbol> used = study.predictor().compiled().model().used();
    shown = parameters.stream().filter(parameter -> used.contains(parameter.symbol())).toList();
    var own = new VBox(8);
    var machine = new VBox(8);
    shown.forEach(parameter ->
        (parameter.kind() == Parameter.Kind.MACHINE ? machine : own)
            .getChildren()
            .add(row(parameter)));
    if (!machine.getChildren().isEmpty()) {
      var folded = new TitledPane("The machine", machine);
      folded.setExpanded(false);
      folded.setAnimated(false);
      own.getChildren().add(folded);
    }
    own.setPadding(new Insets(10));
    getStyleClass().add("model-sliders");
    setContent(own);
    setFitToWidth(true);
  }

  private Node row(Parameter parameter) {
    int position = parameters.indexOf(parameter);
    boolean whole = parameter.kind() == Parameter.Kind.SIZE;
    boolean odds = parameter.kind() == Parameter.Kind.DATA && parameter.name().startsWith("odds_");
    double middle = Math.log10(values[position] > 0 ? values[position] : 1);
    double top =
        odds
            ? 0
            : parameter.name().equalsIgnoreCase(SourceModel.THREADS)
                ? Math.max(middle, Math.log10(1024))
                : middle + DECADES;
    var slider = new Slider(whole ? 0 : Math.min(middle, top) - DECADES, top, middle);
    slider.setId("slider-" + parameter.name());
    slider.setBlockIncrement(0.05);
    var field = new TextField(Wording.number(values[position]));
    field.setId("value-" + parameter.name());
    field.setPrefColumnCount(7);
    field.setAlignment(Pos.CENTER_RIGHT);
    slider
        .valueProperty()
        .subscribe(() -> {
          if (!field.isFocused()) {
            double value =
                new BigDecimal(Math.pow(10, slider.getValue()))
                    .round(new MathContext(3))
                    .doubleValue();
            field.setText(Wording.number(whole ? Math.rint(value) : value));
          }
        });
    field
        .textProperty()
        .subscribe(() -> {
          OptionalDouble typed = Parameter.parse(field.getText());
          field.pseudoClassStateChanged(Styles.STATE_DANGER, typed.isEmpty());
          typed.ifPresent(value -> {
            values[position] = value;
            if (field.isFocused() && value > 0) {
              slider.setValue(Math.log10(value));
            }
            changed.run();
          });
        });
    var name = new Label(parameter.name());
    name.setMnemonicParsing(false);
    name.setTooltip(parameter.meaning().isEmpty() ? null : new Tooltip(parameter.meaning()));
    var head = new HBox(6, name, Buttons.spacer(), field);
    head.setAlignment(Pos.CENTER_LEFT);
    return new VBox(2, head, slider);
  }

  /** Those that the time depends on. */
  List<Parameter> shown() {
    return shown;
  }

  double[] values() {
    return values.clone();
  }

  /** With their present values. */
  List<Parameter> parameters() {
    return IntStream.range(0, values.length)
        .mapToObj(i -> parameters.get(i).withValue(values[i]))
        .toList();
  }

  Map<String, Double> changedMachine() {
    return IntStream.range(0, values.length)
        .filter(i ->
            parameters.get(i).kind() == Parameter.Kind.MACHINE
                && !Objects.equals(parameters.get(i).value(), values[i]))
        .boxed()
        .collect(Collectors.toMap(i -> parameters.get(i).name(), i -> values[i]));
  }
}
