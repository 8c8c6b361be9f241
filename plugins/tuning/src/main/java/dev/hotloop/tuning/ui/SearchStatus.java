package dev.hotloop.tuning.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.tuning.search.HotFile;
import dev.hotloop.tuning.search.Trial;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Where a search without a result stands, with the buttons that steer it. */
final class SearchStatus extends VBox {
  private final ShownSearch session;
  private final Bans bans;
  private final Subscription followingBans;
  private final Label headline = Parts.withId("tune-headline", Parts.label("", "headline"));
  private final FlowPane best = new FlowPane(6, 3);
  private final Label tally = Parts.withId("tune-tally", Parts.wrapped("", "muted"));
  private final Label remark = Parts.withId("tune-remark", Parts.wrapped("", "muted"));
  private final Label changes = Parts.withId("tune-best-changes", Parts.wrapped(""));
  private final Button pause;
  private final Button finish;
  private final Button resume;
  private final HBox buttons = new HBox(6);

  SearchStatus(ShownSearch session, Bans bans, Runnable goOn) {
    this.bans = bans;
    this.session = session;
    getStyleClass().addAll("verdict-pane", "verdict-no-difference");
    pause =
        Parts.button(
            "tune-pause",
            "",
            Feather.PAUSE,
            "A pause uses none of the budget (Shift+F9)",
            session::togglePause);
    pause.setMinWidth(96);
    finish =
        Parts.button(
            "tune-finish",
            "Finish now",
            Feather.FLAG,
            "Stop searching, and confirm the best so far",
            session::finish);
    resume =
        Parts.button(
            "tune-go-on", "Go on", Feather.PLAY, "Search on from the finished trials (F9)", goOn);
    setMargin(buttons, new Insets(6, 0, 6, 0));
    remark.managedProperty().bind(remark.textProperty().isNotEmpty());
    getChildren().addAll(headline, tally, buttons, remark, best, changes);
    session.phase().subscribe(this::showPhase);
    session.files().subscribe(this::showTrials);
    session.trials().subscribe(_ -> showTrials());
    followingBans = bans.banned().subscribe(_ -> showTrials());
  }

  void dispose() {
    followingBans.unsubscribe();
  }

  private void showPhase(ShownSearch.Phase phase) {
    boolean paused = phase == ShownSearch.Phase.PAUSED;
    switch (phase) {
      case SEARCHING -> show("Searching", Feather.ACTIVITY, "");
      case PAUSED ->
          show("Paused", Feather.PAUSE_CIRCLE, "The machine is free once the present step ends.");
      case FINISHING, DONE ->
          show(
              "Finishing",
              Feather.FLAG,
              "The best list is cut down to the changes that matter"
                  + (session.measures() ? ", and timed on fresh runs." : "."));
      case STOPPED -> show("Stopped without a verdict", Feather.STOP_CIRCLE, session.whyStopped());
    }
    pause.setText(paused ? "Resume" : "Pause");
    pause.setGraphic(new FontIcon(paused ? Feather.PLAY : Feather.PAUSE));
    pause.setDisable(!phase.isSteerable());
    finish.setDisable(!phase.isSteerable());
    List<Button> offered =
        phase == ShownSearch.Phase.STOPPED ? List.of(resume) : List.of(pause, finish);
    if (!buttons.getChildren().equals(offered)) {
      buttons.getChildren().setAll(offered);
    }
  }

  private void show(String title, Ikon icon, String text) {
    headline.setText(title);
    headline.setGraphic(new FontIcon(icon));
    remark.setText(text);
  }

  private void showTrials() {
    Optional<Trial> leader = session.ranking().filter(bans.allowed()).findFirst();
    Label figure =
        Parts.withId("tune-best", Parts.label(leader.map(this::describe).orElse(""), "side-time"));
    changes.setText(leader.map(TrialWording::changes).orElse(""));
    best.getChildren().setAll(figure);
    if (leader.isPresent()) {
      best.getChildren()
          .add(
              session.measures()
                  ? Parts.tag(
                      "unconfirmed",
                      "The best of many single runs flatters. The winner is timed again on fresh runs.")
                  : Parts.tag(
                      "predicted",
                      "The program is not run, so nothing is checked.",
                      "tag-warning"));
    }
    List<HotFile> files = session.files().getValue();
    tally.setText(
        files.isEmpty()
            ? "Choosing the files to tune\n "
            : TrialWording.tally(session.trials().getValue()) + "\n" + TrialWording.files(files));
  }

  private String describe(Trial trial) {
    return (session.measures() ? "Best so far: ~" : "Best prediction so far: ")
        + Formats.times(session.score(trial))
        + ", "
        + trial.name();
  }
}
