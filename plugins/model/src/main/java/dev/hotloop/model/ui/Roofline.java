package dev.hotloop.model.ui;

import dev.hotloop.model.study.Outlook;
import dev.hotloop.viewer.chart.ChartPalette;
import java.awt.BasicStroke;
import java.awt.geom.Ellipse2D;
import java.util.Optional;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A function's rate of arithmetic, under what memory and the cores allow. */
final class Roofline {
  private Roofline() {}

  static JFreeChart of(Optional<Outlook.Rates> rates, ChartPalette palette) {
    var data = new XYSeriesCollection();
    rates.ifPresent(known -> {
      double ridge = known.peak() / known.bandwidth();
      double least = Math.min(ridge, known.intensity()) / 4;
      var roof = new XYSeries("memory and cores");
      roof.add(least, least * known.bandwidth());
      roof.add(ridge, known.peak());
      roof.add(4 * Math.max(ridge, known.intensity()), known.peak());
      var point = new XYSeries("predicted; above the slope, data are in a cache");
      point.add(known.intensity(), known.flops());
      data.addSeries(roof);
      data.addSeries(point);
    });
    var renderer = new XYLineAndShapeRenderer(true, false);
    renderer.setSeriesPaint(0, palette.muted());
    renderer.setSeriesStroke(0, new BasicStroke(2));
    renderer.setSeriesPaint(1, palette.text());
    renderer.setSeriesLinesVisible(1, false);
    renderer.setSeriesShapesVisible(1, true);
    renderer.setSeriesShape(1, new Ellipse2D.Double(-4, -4, 8, 8));
    var plot =
        new XYPlot(
            data,
            Axes.decimal("operations for each byte", Axes::count),
            Axes.decimal("operations a second", Axes::count),
            renderer);
    plot.setNoDataMessage("It has no floating-point work on arrays.");
    return new JFreeChart("Roofline", null, plot, true);
  }
}
