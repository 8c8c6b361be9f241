package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.Wording;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.viewer.plugin.Workbench;
import java.util.StringJoiner;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A finished search: its verdict, what the winner changes, and how to take it away. */
final class TuneVerdict extends VBox {
  TuneVerdict(TuneResult result, Workbench workbench, VariantActions actions) {
    boolean predicted = result.outcome() == TuneResult.Outcome.PREDICTED;
    getStyleClass()
        .addAll(
            "verdict-pane", "verdict-" + (predicted ? "no-difference" : result.outcome().label()));
    Label headline = Parts.withId("tune-verdict", Parts.wrapped(headline(result), "headline"));
    headline.setGraphic(new FontIcon(icon(result.outcome())));
    getChildren()
        .addAll(
            headline,
            facts(result),
            Parts.withId("tune-times", Parts.wrapped(times(result), "muted")));
    if (!result.winners().isEmpty()) {
      getChildren().addAll(buttons(result, workbench, actions), contributions(result));
    }
  }

  private static String headline(TuneResult result) {
    String reference = result.ownCompiler() == null ? "the baseline" : "your own build";
    return switch (result.outcome()) {
      case FASTER -> Formats.times(result.speedup()) + " faster than " + reference;
      case SLOWER -> Formats.times(1 / result.speedup()) + " slower than " + reference;
      case NO_DIFFERENCE -> "Nothing beat " + reference;
      case PREDICTED ->
          result.winners().isEmpty()
              ? "No gain is predicted"
              : (result.labels() == Provenance.SIMULATED
                      ? "Predicted from a simulation: "
                      : "Predicted: ")
                  + Formats.times(result.speedup());
    };
  }

  private static Ikon icon(TuneResult.Outcome outcome) {
    return switch (outcome) {
      case FASTER -> Feather.TRENDING_UP;
      case SLOWER -> Feather.TRENDING_DOWN;
      case NO_DIFFERENCE -> Feather.MINUS_CIRCLE;
      case PREDICTED -> Feather.HELP_CIRCLE;
    };
  }

  private static Node facts(TuneResult result) {
    Comparison comparison = result.comparison();
    Label source =
        comparison == null
            ? Parts.tag(
                Provenance.PREDICTED.label(),
                "By the predictor, for " + result.platform(),
                "tag-warning")
            : Parts.tag(Provenance.MEASURED.label(), "Wall-clock time of fresh, interleaved runs");
    Label checked =
        comparison != null && comparison.checked()
            ? Parts.tag(
                "checked",
                "Every run gave the exit code, output and files of the baseline.",
                "tag-good")
            : Parts.tag(
                "unchecked",
                (comparison == null
                        ? "The program was not run"
                        : "The program shows nothing that could be compared")
                    + ", so wrong code would go unnoticed.",
                "tag-warning");
    return new FlowPane(
        6,
        3,
        Parts.withId(
            "tune-speedup",
            Parts.label(
                result.fromSimulation()
                    ? "in simulated cycles, " + result.interval().describe(result.speedup())
                    : Wording.speedup(result.speedup(), result.interval()))),
        Parts.withId("tune-provenance", source),
        Parts.withId("tune-checked", checked));
  }

  private static String times(TuneResult result) {
    var lines = new StringJoiner("\n");
    Comparison comparison = result.comparison();
    CompareResult.OwnBuild own = result.ownCompiler();
    if (comparison != null && comparison.a() != null && comparison.b() != null) {
      String baseline =
          (own == null ? "Baseline " : "clang's baseline ")
              + Formats.seconds(comparison.a().seconds());
      lines.add(
          result.winners().isEmpty()
              ? baseline
              : baseline + ", tuned " + Formats.seconds(comparison.b().seconds()));
    }
    if (own != null) {
      lines.add("Your build by " + own.compiler() + ": " + Formats.seconds(own.timing().seconds()));
    }
    return lines.add(TrialWording.tally(result.trials())).toString();
  }

  private static Node buttons(TuneResult result, Workbench workbench, VariantActions actions) {
    var export = new ExportButton(workbench, result);
    if (result.won()) {
      export.getStyleClass().add(Styles.ACCENT);
    }
    var row =
        new HBox(
            6,
            export,
            Parts.button(
                "tune-compare-winner",
                "Compare",
                Feather.COLUMNS,
                "Check and time it against the baseline, with its loops and code",
                () -> actions.compare(Variant.BASELINE, result.variant())),
            Parts.button(
                "tune-step-winner",
                "Step through",
                Feather.LAYERS,
                "See what each of its passes does to a function",
                () ->
                    actions.step(
                        result.variant(),
                        result.winners().size() == 1 ? result.winners().getFirst().file() : null)));
    setMargin(row, new Insets(2, 0, 2, 0));
    return row;
  }

  private static Node contributions(TuneResult result) {
    var grid = Parts.withId("tune-contributions", new GridPane(8, 1));
    for (TuneResult.Winner winner : result.winners()) {
      String heading =
          winner.changes().isEmpty()
              ? ": O3 unchanged"
              : ": what each change is worth beside the others";
      grid.add(Parts.label(winner.file() + heading, "muted"), 0, grid.getRowCount(), 3, 1);
      for (TuneResult.Contribution change : winner.changes()) {
        boolean rough = change.factor() != null && change.provenance() == Provenance.MEASURED;
        Label factor =
            Parts.fixed(
                Parts.label((rough ? "~" : "") + Formats.times(change.factor()), "side-time"));
        GridPane.setHalignment(factor, javafx.geometry.HPos.RIGHT);
        Label name =
            Parts.wrapped(
                change.change() + (change.detail().isBlank() ? "" : " (" + change.detail() + ")"));
        Label source =
            Parts.fixed(
                Parts.label(change.factor() == null ? "" : change.provenance().label(), "muted"));
        grid.addRow(grid.getRowCount(), factor, name, source);
      }
    }
    setMargin(grid, new Insets(0, 0, 6, 0));
    return grid;
  }
}
