package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.viewer.chart.ChartPalette;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.theme.Theme;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The plans that were timed, as a chart and a table. */
final class TrialsPane extends SplitPane {
  private final ThemedChart chart;
  private final TableView<TileResult.Trial> table = new TableView<>();
  private final List<TileResult.Trial> trials = new ArrayList<>();

  TrialsPane(ObservableValue<Theme> theme) {
    chart = new ThemedChart(theme);
    table.setId("tiling-trials");
    table.getStyleClass().add(Styles.DENSE);
    table.setPlaceholder(new Label("No plan has been timed."));
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_LAST_COLUMN);
    column("Nest", 130, TrialsPane::nest);
    column("Varying", 100, TileResult.Trial::stage);
    column("Predicted", 90, trial -> Formats.times(trial.predicted()));
    column(
        "Measured",
        90,
        trial -> trial.speedup() == null ? "failed" : "~" + Formats.times(trial.speedup()));
    column("Plan", 500, trial -> (trial.failure() + " " + trial.plan()).strip());
    setOrientation(Orientation.VERTICAL);
    getItems().addAll(chart, table);
    redraw();
  }

  private static String nest(TileResult.Trial trial) {
    return trial.file() + ":" + trial.group();
  }

  private void column(String title, double width, Function<TileResult.Trial, String> text) {
    var column = new TableColumn<TileResult.Trial, String>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
    table.getColumns().add(column);
  }

  void add(TileResult.Trial trial) {
    trials.add(trial);
    redraw();
  }

  void show(List<TileResult.Trial> all) {
    trials.clear();
    trials.addAll(all);
    redraw();
  }

  private void redraw() {
    table.getItems().setAll(trials);
    List<TileResult.Trial> now = List.copyOf(trials);
    chart.show(palette -> chart(now, palette));
  }

  /** For each nest, a dot for each plan and a line for the best so far. */
  private static JFreeChart chart(List<TileResult.Trial> trials, ChartPalette palette) {
    var data = new XYSeriesCollection();
    var renderer = new XYLineAndShapeRenderer();
    trials.stream()
        .collect(Collectors.groupingBy(TrialsPane::nest, LinkedHashMap::new, Collectors.toList()))
        .forEach((nest, ofNest) -> {
          var dots = new XYSeries(nest);
          var line = new XYSeries(nest + " best");
          double best = 1;
          for (TileResult.Trial trial : ofNest) {
            if (trial.speedup() != null) {
              dots.add(trial.seconds(), trial.speedup());
              line.add(trial.seconds(), best);
              best = Math.max(best, trial.speedup());
              line.add(trial.seconds(), best);
            }
          }
          for (XYSeries series : List.of(dots, line)) {
            int index = data.getSeriesCount();
            boolean dotted = index % 2 == 0;
            data.addSeries(series);
            renderer.setSeriesPaint(index, palette.series(index / 2));
            renderer.setSeriesShape(index, new java.awt.geom.Ellipse2D.Double(-3, -3, 6, 6));
            renderer.setSeriesLinesVisible(index, !dotted);
            renderer.setSeriesShapesVisible(index, dotted);
            renderer.setSeriesVisibleInLegend(index, dotted);
          }
        });
    return new JFreeChart(
        null,
        null,
        new XYPlot(
            data,
            new NumberAxis("seconds into the search"),
            new NumberAxis("the nest's speed-up"),
            renderer),
        true);
  }
}
