package dev.hotloop.tuning.ui;

import dev.hotloop.core.project.TimeLimits;
import dev.hotloop.tuning.search.TuneRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;

/** The settings of the next search, in the menu beside the Tune button. */
final class TuneMenu {
  private static final List<Duration> BUDGETS =
      List.of(
          Duration.ofSeconds(30),
          TuneRequest.DEFAULT_BUDGET,
          Duration.ofMinutes(3),
          Duration.ofMinutes(10),
          Duration.ofHours(1));

  private final ToggleGroup budget = new ToggleGroup();
  private final CheckMenuItem measure =
      check("tune-with-runs", "Run the program (else predict only)");
  private final CheckMenuItem polly = check("tune-with-polly", "Use Polly");
  private final List<MenuItem> items = new ArrayList<>();

  TuneMenu(Runnable afresh) {
    for (Duration time : BUDGETS) {
      var item = new RadioMenuItem("Search for " + TimeLimits.format(time));
      item.setId("tune-budget-" + time.toSeconds());
      item.setUserData(time);
      item.setToggleGroup(budget);
      item.setSelected(time.equals(TuneRequest.DEFAULT_BUDGET));
      items.add(item);
    }
    items.addAll(
        List.of(
            new SeparatorMenuItem(),
            measure,
            polly,
            new SeparatorMenuItem(),
            Parts.item("tune-afresh", "Tune afresh, without earlier trials", afresh)));
  }

  List<MenuItem> items() {
    return items;
  }

  /** Bans go through the steering and not in here, so that they can be lifted during the search. */
  TuneRequest request(boolean resume) {
    TuneRequest usual =
        TuneRequest.of(
            (Duration) budget.getSelectedToggle().getUserData(),
            measure.isSelected(),
            polly.isSelected(),
            Set.of());
    return new TuneRequest(
        usual.budget(),
        usual.measure(),
        usual.polly(),
        usual.platform(),
        usual.banned(),
        usual.strategy(),
        usual.seed(),
        resume,
        usual.mostCandidates());
  }

  private static CheckMenuItem check(String id, String label) {
    var item = new CheckMenuItem(label);
    item.setId(id);
    item.setSelected(true);
    return item;
  }
}
