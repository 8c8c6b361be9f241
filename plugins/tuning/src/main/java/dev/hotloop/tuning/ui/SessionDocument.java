package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Shortcuts;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * A search's tab: its state beside the charts, over the variants beside the editor and the bans.
 */
final class SessionDocument extends SplitPane {
  private static final double SUMMARY_WIDTH = 476;

  private final ShownSearch session;
  private final TrialTable table;
  private final TrialEditor editor;
  private final BansPane bansPane;
  private final SearchStatus status;
  private final TabPane side = new TabPane();
  private final Shortcuts shortcuts = new Shortcuts(this);

  SessionDocument(
      ShownSearch session, Workbench workbench, VariantActions actions, Bans bans, Runnable goOn) {

    this.session = session;
    setId("tune-document");
    getStylesheets().add(Parts.stylesheet());
    setOrientation(Orientation.VERTICAL);
    table = new TrialTable(session, actions, bans, this::edit);
    editor = new TrialEditor(workbench, session, actions, table::select);
    bansPane = new BansPane(bans);
    var charts = new TrialCharts(session, workbench.theme(), table::select);
    table
        .selection()
        .subscribe(trials -> {
          charts.highlight(trials);
          editor.offer(trials.size() == 1 ? ListSource.of(trials.getFirst()) : null);
        });

    status = new SearchStatus(session, bans, goOn);
    ScrollPane summary = Parts.scrolling(status);
    summary.getStyleClass().add("verdict-scroll");
    summary.setMinWidth(SUMMARY_WIDTH);
    summary.prefWidthProperty().bind(widthProperty().multiply(0.3));
    charts.setMinWidth(0);
    charts.setPrefWidth(0);
    HBox.setHgrow(charts, Priority.ALWAYS);
    var above = new HBox(summary, charts);
    above.setMinHeight(0);
    var below = new BorderPane(variants(bans));
    below.setMinHeight(0);
    getItems().addAll(above, below);
    setDividerPositions(0.38);

    session
        .phase()
        .subscribe(_ ->
            session
                .result()
                .ifPresent(result -> {
                  summary.setContent(new TuneVerdict(result, workbench, actions));
                  below.setTop(result.notes().isEmpty() ? null : new NotesStrip(result.notes()));
                  if (table.selection().getValue().isEmpty()) {
                    showWinner(result);
                  }
                }));
    shortcuts.on("Shift+F9", session::togglePause);
  }

  void dispose() {
    session.close();
    shortcuts.dispose();
    editor.dispose();
    bansPane.dispose();
    status.dispose();
  }

  private Node variants(Bans bans) {
    var list = new Tab("Pass list", editor);
    var banned = new Tab("", bansPane);
    banned.setId("tune-tab-bans");
    banned
        .textProperty()
        .bind(bans.banned().map(names -> names.isEmpty() ? "Bans" : "Bans (" + names.size() + ")"));
    side.getTabs().addAll(list, banned);
    side.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    side.setMinWidth(300);
    table.setMinSize(0, 0);
    var split = new SplitPane(table, side);
    split.setDividerPositions(0.66);
    return split;
  }

  /** The winner is not the best single run, and once it is cut down it need not be a trial. */
  private void showWinner(TuneResult result) {
    if (result.winners().isEmpty()) {
      return;
    }
    TuneResult.Winner winner = result.winners().getFirst();
    result.trials().stream()
        .filter(trial ->
            trial.file().equals(winner.file())
                && trial.optimization().equals(winner.optimization()))
        .findFirst()
        .ifPresentOrElse(
            trial -> table.select(trial.number()), () -> editor.offer(ListSource.of(winner)));
  }

  private void edit(Trial trial) {
    side.getSelectionModel().selectFirst();
    editor.load(ListSource.of(trial));
  }
}
