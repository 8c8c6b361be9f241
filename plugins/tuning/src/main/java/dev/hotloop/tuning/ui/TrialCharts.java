package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.search.Trial;
import dev.hotloop.viewer.chart.ChartPalette;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.theme.Theme;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A search's two charts: the best so far over time, and predicted against measured. */
final class TrialCharts extends HBox {
  private static final Shape SMALL = new Ellipse2D.Double(-1.5, -1.5, 3, 3);
  private static final Shape DOT = new Ellipse2D.Double(-3, -3, 6, 6);
  private static final Shape RING = new Ellipse2D.Double(-6, -6, 12, 12);
  private static final Shape CROSS = ShapeUtils.createDiagonalCross(2.5f, 0.4f);
  private static final BasicStroke DASHED =
      new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {4, 3}, 0);

  private final ShownSearch session;
  private final ThemedChart progress;
  private final ThemedChart accuracy;

  /** Arrow keys run through the table faster than the charts are drawn. */
  private final PauseTransition selectionPause =
      new PauseTransition(javafx.util.Duration.millis(120));

  private Set<Integer> selected = Set.of();

  TrialCharts(ShownSearch session, ObservableValue<Theme> theme, IntConsumer select) {
    this.session = session;
    progress = Parts.withId("tune-progress", new ThemedChart(theme));
    progress.setAccessibleText("Each trial's speed-up over time, and the best so far");
    accuracy = Parts.withId("tune-accuracy", new ThemedChart(theme));
    accuracy.setAccessibleText("Predicted against measured speed-up");
    accuracy.prefWidthProperty().bind(widthProperty().multiply(0.37));
    progress.setPrefWidth(0);
    setHgrow(progress, Priority.ALWAYS);
    for (ThemedChart chart : session.measures() ? List.of(progress, accuracy) : List.of(progress)) {
      chart.setOnClick(entity -> TrialDots.trialAt(entity).ifPresent(select));
      getChildren().add(chart);
    }
    selectionPause.setOnFinished(_ -> redraw());
    session.trials().subscribe(_ -> redraw());
  }

  void highlight(List<Trial> trials) {
    Set<Integer> numbers = trials.stream().map(Trial::number).collect(Collectors.toSet());
    if (!numbers.equals(selected)) {
      selected = numbers;
      selectionPause.playFromStart();
    }
  }

  private void redraw() {
    progress.show(this::progress);
    accuracy.show(this::accuracy);
  }

  private JFreeChart progress(ChartPalette palette) {
    List<Trial> measured = those(trial -> trial.speedup() != null);
    List<Trial> predicted =
        those(trial -> trial.status() == Trial.Status.PREDICTED && trial.forecast() != null);
    List<Trial> ruledOut = those(TrialWording::isRuledOut);
    List<Trial> placed = Stream.concat(measured.stream(), predicted.stream()).toList();
    double end = session.trials().getValue().stream().mapToDouble(Trial::seconds).max().orElse(0);
    var time = new NumberAxis();
    time.setRange(0, Math.max(5, end * 1.03));
    time.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
    time.setNumberFormatOverride(
        new DecimalFormat("0' s'", DecimalFormatSymbols.getInstance(Locale.ROOT)));
    ToDoubleFunction<Trial> height =
        trial -> trial.speedup() != null ? measured(trial) : predicted(trial);
    var speedups = new RatioAxis(null, placed.stream().mapToDouble(height));
    XYPlot plot = plot(time, speedups);
    double floor = speedups.getLowerBound() + 0.025 * speedups.getRange().getLength();
    plot.addRangeMarker(new ValueMarker(0, palette.muted(), DASHED));
    dots(
        plot,
        new TrialDots("predicted", predicted, plot, Trial::seconds, height),
        SMALL,
        faded(palette.series(5)));
    dots(
        plot,
        new TrialDots("ruled out", ruledOut, plot, Trial::seconds, _ -> floor),
        CROSS,
        palette.series(3));
    line(plot, bestSoFar(end), palette.series(0));
    dots(
        plot,
        new TrialDots("measured", measured, plot, Trial::seconds, height),
        DOT,
        palette.series(1));
    ring(plot, placed, Trial::seconds, height, palette);
    return chart("Speed-up over the baseline", plot, true);
  }

  private JFreeChart accuracy(ChartPalette palette) {
    List<Trial> both = those(trial -> trial.speedup() != null && trial.forecast() != null);
    double[] all =
        both.stream()
            .flatMapToDouble(trial -> DoubleStream.of(predicted(trial), measured(trial)))
            .toArray();
    var across = new RatioAxis("predicted", DoubleStream.of(all));
    XYPlot plot = plot(across, new RatioAxis("measured", DoubleStream.of(all)));
    double low = across.getLowerBound();
    double high = across.getUpperBound();
    plot.addAnnotation(new XYLineAnnotation(low, low, high, high, DASHED, palette.muted()));
    dots(
        plot,
        new TrialDots("measured", both, plot, TrialCharts::predicted, TrialCharts::measured),
        DOT,
        palette.series(1));
    ring(plot, both, TrialCharts::predicted, TrialCharts::measured, palette);
    return chart("Predicted against measured", plot, false);
  }

  /** Until a trial beats it, the best is the baseline. */
  private XYSeries bestSoFar(double end) {
    var steps = new XYSeries(session.measures() ? "best so far" : "best prediction", false);
    double best = 0;
    steps.add(0, best);
    for (Trial trial :
        session.trials().getValue().stream()
            .sorted(Comparator.comparingDouble(Trial::seconds))
            .toList()) {
      Double score = session.score(trial);
      if (score != null && Math.log(score) > best) {
        steps.add(trial.seconds(), best);
        best = Math.log(score);
        steps.add(trial.seconds(), best);
      }
    }
    steps.add(end, best);
    return steps;
  }

  private List<Trial> those(Predicate<Trial> test) {
    return session.trials().getValue().stream().filter(test).toList();
  }

  private void ring(
      XYPlot plot,
      List<Trial> among,
      ToDoubleFunction<Trial> x,
      ToDoubleFunction<Trial> y,
      ChartPalette palette) {
    List<Trial> chosen = among.stream().filter(trial -> selected.contains(trial.number())).toList();
    int series = plot.getDataset().getSeriesCount();
    dots(plot, new TrialDots("selected", chosen, plot, x, y), RING, palette.text());
    renderer(plot).setSeriesShapesFilled(series, false);
    renderer(plot).setSeriesOutlineStroke(series, new BasicStroke(1.5f));
    renderer(plot).setSeriesVisibleInLegend(series, false);
    renderer(plot).setSeriesCreateEntities(series, false);
  }

  private static void dots(XYPlot plot, TrialDots dots, Shape shape, Color color) {
    int series = add(plot, dots, color);
    renderer(plot).setSeriesShape(series, shape);
    renderer(plot).setSeriesVisibleInLegend(series, !dots.isEmpty());
  }

  private static void line(XYPlot plot, XYSeries points, Color color) {
    int series = add(plot, points, color);
    renderer(plot).setSeriesLinesVisible(series, true);
    renderer(plot).setSeriesShapesVisible(series, false);
    renderer(plot).setSeriesCreateEntities(series, false);
    renderer(plot).setSeriesStroke(series, new BasicStroke(2));
  }

  private static int add(XYPlot plot, XYSeries series, Color color) {
    var all = (XYSeriesCollection) plot.getDataset();
    all.addSeries(series);
    renderer(plot).setSeriesPaint(all.getSeriesCount() - 1, color);
    return all.getSeriesCount() - 1;
  }

  private static XYLineAndShapeRenderer renderer(XYPlot plot) {
    return (XYLineAndShapeRenderer) plot.getRenderer();
  }

  private static XYPlot plot(NumberAxis across, NumberAxis up) {
    var renderer = new XYLineAndShapeRenderer(false, true);
    renderer.setDefaultEntityRadius(6);
    var plot = new XYPlot(new XYSeriesCollection(), across, up, renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    return plot;
  }

  private static JFreeChart chart(String title, XYPlot plot, boolean legend) {
    var chart = new JFreeChart(title, ChartPalette.FONT, plot, legend);
    chart.getTitle().setPadding(3, 8, 6, 0);
    return chart;
  }

  private static double measured(Trial trial) {
    return Math.log(Objects.requireNonNull(trial.speedup()));
  }

  private static double predicted(Trial trial) {
    return Math.log(Objects.requireNonNull(trial.forecast()).speedup());
  }

  private static Color faded(Color color) {
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), 90);
  }
}
