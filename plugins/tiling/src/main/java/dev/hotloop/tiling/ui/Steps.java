package dev.hotloop.tiling.ui;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A labelled slider over a list of values. */
final class Steps {
  private Steps() {}

  static <T> Region slider(
      String id,
      String name,
      List<T> values,
      T start,
      Function<T, String> words,
      Consumer<T> onChange) {
    var slider = new Slider(0, values.size() - 1, values.indexOf(start));
    slider.setId(id);
    slider.setAccessibleText(name);
    slider.setMajorTickUnit(1);
    slider.setMinorTickCount(0);
    slider.setBlockIncrement(1);
    slider.setSnapToTicks(true);
    slider.setPrefWidth(170);
    var title = new Label(name);
    title.setMnemonicParsing(false);
    title.setPrefWidth(90);
    var value = new Label(words.apply(start));
    value.setPrefWidth(56);
    slider
        .valueProperty()
        .addListener((_, before, after) -> {
          int step = Math.round(after.floatValue());
          if (step != Math.round(before.floatValue())) {
            value.setText(words.apply(values.get(step)));
            onChange.accept(values.get(step));
          }
        });
    var row = new HBox(8, title, slider, value);
    row.setAlignment(Pos.CENTER_LEFT);
    return row;
  }
}
