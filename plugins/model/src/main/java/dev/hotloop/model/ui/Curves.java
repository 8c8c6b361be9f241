package dev.hotloop.model.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.source.SourceModel;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Outlook;
import dev.hotloop.model.study.Predictor;
import dev.hotloop.model.study.Study;
import dev.hotloop.viewer.chart.ChartPalette;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.HashSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** Time and speed-up, over bands that show what limits them. */
record Curves(Study study, Outlook outlook) {
  static final String MEASURED = "measured";
  private static final BasicStroke DASHED =
      new BasicStroke(1.2f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);
  private static final int BAND_ALPHA = 38;

  JFreeChart times(ChartPalette palette) {
    Predictor predictor = study.predictor();
    boolean alongThreads = outlook.along() == predictor.threads().orElse(-1);
    String axis =
        outlook.along() < 0 ? "" : study.result().parameters().get(outlook.along()).name();
    var measured = new XYSeries(MEASURED);
    runs(outlook.along())
        .forEach(run ->
            measured.add(
                alongThreads
                    ? run.threads()
                    : run.values().getOrDefault(axis, outlook.values().get(outlook.along())),
                (Double) run.seconds()));
    return chart(
        "Time",
        alongThreads ? Axes.logarithmic(axis, Axes::count) : Axes.decimal(axis, Axes::count),
        Axes.decimal("", predictor.inSeconds() ? Formats::seconds : Axes::count),
        outlook.times(),
        Predictor.Point::time,
        Predictor.Point::contentionFree,
        measured,
        alongThreads,
        palette);
  }

  JFreeChart speedups(ChartPalette palette) {
    List<ModelResult.Measured> runs = runs(study.predictor().threads().orElse(-1));
    var measured = new XYSeries(MEASURED);
    runs.forEach(run -> measured.add(run.threads(), runs.getFirst().seconds() / run.seconds()));
    ToDoubleFunction<Predictor.Point> free =
        point -> point.speedup() * point.time() / point.contentionFree();
    return chart(
        "Speed-up",
        Axes.logarithmic("P", Axes::count),
        Axes.logarithmic("", Axes::count),
        outlook.scaling(),
        Predictor.Point::speedup,
        free,
        measured,
        true,
        palette);
  }

  /** Those that had the present values, but for the one that is drawn along. */
  private List<ModelResult.Measured> runs(int along) {
    List<Parameter> parameters = study.result().parameters();
    return study.result().measured().stream()
        .filter(run ->
            IntStream.range(0, parameters.size())
                .filter(i -> i != along)
                .allMatch(i -> {
                  String name = parameters.get(i).name();
                  double had =
                      name.equals(SourceModel.THREADS)
                          ? run.threads()
                          : run.values().getOrDefault(name, outlook.values().get(i));
                  return Math.abs(had - outlook.values().get(i)) <= 1e-3 * had;
                }))
        .toList();
  }

  private JFreeChart chart(
      String title,
      LogAxis across,
      LogAxis up,
      List<Predictor.Point> points,
      ToDoubleFunction<Predictor.Point> ours,
      ToDoubleFunction<Predictor.Point> free,
      XYSeries measured,
      boolean alongThreads,
      ChartPalette palette) {
    var data = new XYSeriesCollection(series("predicted", points, ours));
    data.addSeries(series("without contention", points, free));
    data.addSeries(measured);
    var renderer = new XYLineAndShapeRenderer(true, false);
    renderer.setSeriesPaint(0, palette.text());
    renderer.setSeriesStroke(0, new BasicStroke(2));
    renderer.setSeriesPaint(1, palette.muted());
    renderer.setSeriesStroke(1, DASHED);
    renderer.setSeriesPaint(2, palette.heat(1));
    renderer.setSeriesLinesVisible(2, false);
    renderer.setSeriesShapesVisible(2, true);
    renderer.setSeriesShape(2, new Ellipse2D.Double(-4, -4, 8, 8));
    renderer.setSeriesVisibleInLegend(2, !measured.isEmpty());
    renderer.setDrawSeriesLineAsPath(true);
    var plot = new XYPlot(data, across, up, renderer);
    plot.setNoDataMessage("The time depends on no parameter.");
    shade(plot, points, palette);
    if (alongThreads) {
      outlook.saturation().ifPresent(threads -> plot.addDomainMarker(saturation(threads, palette)));
    }
    return new JFreeChart(title, null, plot, true);
  }

  private static XYSeries series(
      String name, List<Predictor.Point> points, ToDoubleFunction<Predictor.Point> value) {
    var series = new XYSeries(name);
    points.stream()
        .filter(point -> value.applyAsDouble(point) > 0)
        .forEach(point -> series.add(point.threads(), value.applyAsDouble(point)));
    return series;
  }

  /** A resource has one colour in every chart. */
  private void shade(XYPlot plot, List<Predictor.Point> points, ChartPalette palette) {
    List<String> titles =
        study.predictor().compiled().model().resources().stream().map(Resource::title).toList();
    var legend = plot.getLegendItems();
    var named = new HashSet<String>();
    for (int first = 0, last = 0; first < points.size(); first = ++last) {
      String limit = points.get(first).bottleneck();
      while (last + 1 < points.size() && points.get(last + 1).bottleneck().equals(limit)) {
        last++;
      }
      Color full = palette.series(titles.indexOf(limit) + 1);
      var pale = new Color(full.getRed(), full.getGreen(), full.getBlue(), BAND_ALPHA);
      var band = new IntervalMarker(edge(points, first), edge(points, last + 1), pale);
      band.setAlpha(1);
      band.setOutlinePaint(null);
      plot.addDomainMarker(band, Layer.BACKGROUND);
      if (named.add(limit)) {
        legend.add(
            new org.jfree.chart.LegendItem(
                limit, new Color(full.getRed(), full.getGreen(), full.getBlue(), 3 * BAND_ALPHA)));
      }
    }
    plot.setFixedLegendItems(legend);
  }

  private static double edge(List<Predictor.Point> points, int before) {
    return Math.sqrt(
        points.get(Math.max(0, before - 1)).threads()
            * points.get(Math.min(points.size() - 1, before)).threads());
  }

  private static ValueMarker saturation(int threads, ChartPalette palette) {
    var marker = new ValueMarker(threads, palette.muted(), new BasicStroke(1));
    marker.setLabel(" saturates at " + threads);
    marker.setLabelFont(ChartPalette.FONT);
    marker.setLabelPaint(palette.text());
    marker.setLabelBackgroundColor(new Color(0, true));
    marker.setLabelAnchor(RectangleAnchor.TOP_RIGHT);
    marker.setLabelTextAnchor(TextAnchor.TOP_LEFT);
    return marker;
  }
}
