package dev.hotloop.model.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.model.study.Wording;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.TickUnits;
import org.jspecify.annotations.Nullable;

/** Logarithmic axes whose ticks are plain numbers. */
final class Axes {
  private Axes() {}

  static LogAxis logarithmic(String label, DoubleFunction<String> text) {
    var axis = new LogAxis(label.isEmpty() ? null : label);
    var units = new TickUnits();
    DoubleStream.of(1, 2, 3, 4, 6, 10, 20)
        .forEach(doublings -> units.add(new NumberTickUnit(doublings)));
    axis.setBase(2);
    axis.setStandardTickUnits(units);
    axis.setMinorTickCount(1);
    axis.setNumberFormatOverride(
        new NumberFormat() {
          private static final long serialVersionUID = 1L;

          @Override
          public StringBuffer format(double number, StringBuffer buffer, FieldPosition position) {
            return buffer.append(text.apply(number));
          }

          @Override
          public StringBuffer format(long number, StringBuffer buffer, FieldPosition position) {
            return format((double) number, buffer, position);
          }

          @Override
          public @Nullable Number parse(String source, ParsePosition position) {
            return null;
          }
        });
    return axis;
  }

  static String count(double value) {
    return value >= 1 ? Formats.count(Math.round(value)) : Wording.number(value);
  }
}
