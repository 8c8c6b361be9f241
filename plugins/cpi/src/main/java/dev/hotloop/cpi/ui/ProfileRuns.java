package dev.hotloop.cpi.ui;

import dev.hotloop.core.build.Variant;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.cpi.CpiProfiler;
import dev.hotloop.cpi.ProfileRequest;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.annotate.ProfileIndex;
import dev.hotloop.cpi.count.Counters;
import dev.hotloop.cpi.sample.SamplingPlan;
import dev.hotloop.viewer.plugin.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Starts profiles, and holds the user's choice of how to count. */
final class ProfileRuns {
  static final String SIMULATION =
      "Profile again, with a run under callgrind's simulation of caches and branches. It takes up to 100 times the program's time.";

  private final Workbench workbench;
  private final FileAsker files;
  private final Consumer<ProfileIndex> show;
  private Counters.Choice counter = Counters.Choice.AUTO;
  private CompletableFuture<?> running = CompletableFuture.completedFuture(true);

  ProfileRuns(Workbench workbench, FileAsker files, Consumer<ProfileIndex> show) {
    this.workbench = workbench;
    this.files = files;
    this.show = show;
  }

  CompletableFuture<?> running() {
    return running;
  }

  void profile() {
    start("Profiling", false, null);
  }

  void simulate() {
    start("Profiling with simulation", true, null);
  }

  List<MenuItem> items() {
    var deep =
        new MenuItem(
            "Profile and simulate caches and branches (slow)", new FontIcon(Feather.LAYERS));
    deep.setId("profile-deep");
    deep.setOnAction(_ -> simulate());
    var recorded = new MenuItem("Import a perf.data…", new FontIcon(Feather.DOWNLOAD));
    recorded.setId("profile-import");
    recorded.setOnAction(_ ->
        files
            .toOpen("Import a recording of this program", workbench.workspace().project().root())
            .ifPresent(file -> start("Importing " + file.getFileName(), false, file)));
    var counters = new Menu("Count instructions with", new FontIcon(Feather.HASH));
    counters.setId("profile-counter");
    var group = new ToggleGroup();
    for (Counters.Choice choice : Counters.Choice.values()) {
      var item = new RadioMenuItem(label(choice));
      item.setId("counter-" + choice.name().toLowerCase(Locale.ROOT));
      item.setToggleGroup(group);
      item.setSelected(choice == counter);
      item.setOnAction(_ -> counter = choice);
      counters.getItems().add(item);
    }
    return List.of(deep, recorded, counters);
  }

  private static String label(Counters.Choice choice) {
    return switch (choice) {
      case AUTO -> "The cheapest way that works";
      case INLINE -> "Counters in the assembly";
      case BOLT -> "BOLT";
      case CALLGRIND -> "Callgrind (slow)";
      case NONE -> "Nothing: samples only, no CPI";
    };
  }

  private void start(String title, boolean deep, @Nullable Path perfData) {
    // A double click should not queue a second run.
    if (!running.isDone()) {
      return;
    }
    Workspace workspace = workbench.workspace();
    var profiler =
        new CpiProfiler(new ProfileRequest(SamplingPlan.DEFAULT, counter, deep, perfData));
    running =
        workbench.run(
            title,
            job -> {
              ProfiledCode result = profiler.analyse(workspace, Variant.BASELINE, job);
              result.saveTo(workspace.store(), job);
              return new ProfileIndex(result);
            },
            show);
  }
}
