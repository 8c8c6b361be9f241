package dev.hotloop.model.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.model.study.Wording;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.Tick;
import org.jfree.chart.axis.TickType;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jspecify.annotations.Nullable;

/** Logarithmic axes whose ticks are plain numbers. */
final class Axes {
  private static final int MOST_DECADES = 6;

  private Axes() {}

  /** For what is no count of threads. Its ticks are at 1, 2 and 5 of each decade, or at fewer. */
  static LogAxis decimal(String label, DoubleFunction<String> text) {
    return new LogAxis(label.isEmpty() ? null : label) {
      private static final long serialVersionUID = 1L;

      @Override
      public List<Tick> refreshTicks(
          Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean across = RectangleEdge.isTopOrBottom(edge);
        double decades = Math.log10(getUpperBound() / getLowerBound());
        int stride = (int) Math.max(1, Math.ceil(decades / MOST_DECADES));
        List<Double> digits =
            decades < 0.6
                ? List.of(1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0)
                : decades < (across ? 2 : 4) ? List.of(1.0, 2.0, 5.0) : List.of(1.0);
        return IntStream.rangeClosed(
                (int) Math.floor(Math.log10(getLowerBound())),
                (int) Math.ceil(Math.log10(getUpperBound())))
            .filter(power -> power % stride == 0)
            .boxed()
            .flatMap(power -> digits.stream().map(digit -> digit * Math.pow(10, power)))
            .filter(getRange()::contains)
            .<Tick>map(value ->
                new NumberTick(
                    TickType.MAJOR,
                    value,
                    text.apply(value),
                    across ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT,
                    TextAnchor.CENTER,
                    0))
            .toList();
      }
    };
  }

  /** Its ticks are at powers of two. */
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
