package dev.hotloop.tuning.ui;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jspecify.annotations.Nullable;

/** A logarithmic axis of speed-ups with round labels. Its values are their natural logarithms. */
final class RatioAxis extends NumberAxis {
  private static final long serialVersionUID = 1L;
  private static final double[] STEPS = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1};
  private static final double LEAST_MARGIN = 0.06;

  /** The range holds 1, which is the baseline, and all the given logarithms. */
  RatioAxis(@Nullable String label, DoubleStream logarithms) {
    super(label);
    DoubleSummaryStatistics all =
        DoubleStream.concat(logarithms, DoubleStream.of(0)).summaryStatistics();
    double margin = Math.max(LEAST_MARGIN, 0.07 * (all.getMax() - all.getMin()));
    setRange(all.getMin() - margin, all.getMax() + margin);
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D pen, AxisState state, Rectangle2D area, RectangleEdge edge) {
    boolean upright = RectangleEdge.isLeftOrRight(edge);
    double room = upright ? area.getHeight() / 20 : area.getWidth() / 42;
    TextAnchor anchor = upright ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
    var format = new DecimalFormat("0.###'×'", DecimalFormatSymbols.getInstance(Locale.ROOT));
    return ratios(getRange().getLength() / Math.max(1, room))
        .filter(ratio -> getRange().contains(Math.log(ratio)))
        .mapToObj(ratio -> new NumberTick(Math.log(ratio), format.format(ratio), anchor, anchor, 0))
        .toList();
  }

  /** Round ratios whose logarithms lie at least this far apart. */
  private DoubleStream ratios(double gap) {
    double top = Math.exp(getUpperBound());
    for (double step : STEPS) {
      if (getRange().getLength() < Math.log(5) && step / top >= gap) {
        return IntStream.rangeClosed(1, (int) (top / step)).mapToDouble(i -> i * step);
      }
    }
    double factor = Math.pow(2, Math.max(1, Math.ceil(gap / Math.log(2))));
    return IntStream.rangeClosed(-20, 20).mapToDouble(power -> Math.pow(factor, power));
  }
}
