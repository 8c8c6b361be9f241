package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.search.Trial;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.entity.ChartEntity;
import org.jfree.chart.entity.XYItemEntity;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.Range;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** One series of a chart: a dot for each trial, which can be told again from a click. */
final class TrialDots extends XYSeries {
  private static final long serialVersionUID = 1L;

  /** Dots that would lie on each other in a chart of the usual size are drawn once. */
  private static final int COLUMNS = 160;

  private static final int ROWS = 60;

  private final int[] numbers;

  TrialDots(
      String name,
      List<Trial> trials,
      XYPlot plot,
      ToDoubleFunction<Trial> x,
      ToDoubleFunction<Trial> y) {
    super(name, false);
    Range across = plot.getDomainAxis().getRange();
    Range up = plot.getRangeAxis().getRange();
    var taken = new HashSet<Long>();
    IntStream.Builder drawn = IntStream.builder();
    for (Trial trial : trials) {
      double atX = x.applyAsDouble(trial);
      double atY = y.applyAsDouble(trial);
      if (taken.add(cell(atX, across, COLUMNS) * (ROWS + 1) + cell(atY, up, ROWS))) {
        add(atX, atY, false);
        drawn.add(trial.number());
      }
    }
    numbers = drawn.build().toArray();
  }

  /** The number of the trial under a click. */
  static OptionalInt trialAt(ChartEntity entity) {
    return entity instanceof XYItemEntity item
            && item.getDataset() instanceof XYSeriesCollection all
            && all.getSeries(item.getSeriesIndex()) instanceof TrialDots dots
        ? OptionalInt.of(dots.numbers[item.getItem()])
        : OptionalInt.empty();
  }

  private static long cell(double value, Range range, int cells) {
    return Math.round((value - range.getLowerBound()) / range.getLength() * cells);
  }
}
