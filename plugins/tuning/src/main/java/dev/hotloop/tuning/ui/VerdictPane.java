package dev.hotloop.tuning.ui;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.Wording;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.theme.Theme;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The verdict, with the times that it rests on. */
final class VerdictPane extends VBox {
  VerdictPane(CompareResult result, ObservableValue<Theme> theme) {
    Comparison comparison = result.comparison();
    getStyleClass().addAll("verdict-pane", "verdict-" + comparison.verdict().label());
    Label headline =
        Parts.withId("compare-verdict", Parts.label(Wording.headline(comparison), "headline"));
    headline.setGraphic(new FontIcon(icon(comparison.verdict())));
    headline.setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(headline, facts(result), sides(result));
    if (result.ownCompiler() != null) {
      Wording.againstOwn(result.ownCompiler())
          .ifPresent(
              text -> getChildren().add(Parts.withId("compare-own", Parts.wrapped(text, "muted"))));
    }
    if (result.edit() != null) {
      getChildren()
          .add(Parts.withId("compare-edited", Parts.wrapped(result.edit().describe(), "muted")));
    }
    if (comparison.a() != null && comparison.b() != null) {
      ThemedChart chart =
          Parts.withId("compare-runs", RunsChart.of(comparison.a(), comparison.b(), theme));
      chart.setMinHeight(62);
      chart.setPrefHeight(62);
      setVgrow(chart, Priority.ALWAYS);
      getChildren().add(chart);
    }
  }

  private static Ikon icon(Verdict verdict) {
    return switch (verdict) {
      case FASTER -> Feather.TRENDING_UP;
      case SLOWER -> Feather.TRENDING_DOWN;
      case NO_DIFFERENCE -> Feather.MINUS_CIRCLE;
      case UNTIMED -> Feather.CHECK;
      case WRONG -> Feather.X_OCTAGON;
    };
  }

  private static Node facts(CompareResult result) {
    Comparison comparison = result.comparison();
    var facts = new FlowPane(6, 3);
    if (comparison.speedup() == null || comparison.interval() == null) {
      facts
          .getChildren()
          .add(
              Parts.withId("compare-speedup", Parts.label("No speed-up is given for wrong code.")));
      return facts;
    }
    Label measured = Parts.label(Provenance.MEASURED.label(), "tag");
    measured.setTooltip(
        Parts.tooltip("Wall-clock time of interleaved runs, built by " + result.compiler()));
    Label checked =
        Parts.withId(
            "compare-checked",
            comparison.checked()
                ? Parts.label("checked", "tag", "tag-good")
                : Parts.label("unchecked", "tag", "tag-warning"));
    checked.setTooltip(
        Parts.tooltip(
            comparison.checked()
                ? "Every run gave the exit code, output and files of "
                    + Wording.reference(result)
                    + "."
                : "The program shows nothing that could be compared, so wrong code would go unnoticed."));
    facts
        .getChildren()
        .addAll(
            Parts.withId(
                "compare-speedup",
                Parts.label(Wording.speedup(comparison.speedup(), comparison.interval()))),
            measured,
            checked);
    return facts;
  }

  private static Node sides(CompareResult result) {
    var grid = new GridPane(8, 2);
    addSide(grid, Comparison.Side.A, result.a().name(), result.comparison().a());
    addSide(grid, Comparison.Side.B, result.b().name(), result.comparison().b());
    CompareResult.OwnBuild own = result.ownCompiler();
    if (own != null) {
      grid.add(Parts.label(own.compiler()), 1, 2);
      addTime(grid, 2, "compare-time-own", own.timing());
    }
    return grid;
  }

  private static void addSide(
      GridPane grid, Comparison.Side side, String name, @Nullable Timing timing) {
    Label label = Parts.label(name, "side-name");
    label.setTooltip(Parts.tooltip(name));
    int row = grid.getRowCount();
    grid.addRow(row, Parts.badge(side), label);
    if (timing != null) {
      addTime(grid, row, "compare-time-" + Parts.suffix(side), timing);
    }
  }

  private static void addTime(GridPane grid, int row, String id, Timing timing) {
    Label range =
        Parts.fixed(
            Parts.label(Wording.range(timing) + ", " + timing.runs().size() + " runs", "muted"));
    range.setTooltip(Parts.tooltip("The 95% interval of the time"));
    Label time =
        Parts.fixed(Parts.withId(id, Parts.label(Formats.seconds(timing.seconds()), "side-time")));
    GridPane.setHalignment(time, javafx.geometry.HPos.RIGHT);
    grid.add(time, 2, row);
    grid.add(range, 3, row);
  }
}
