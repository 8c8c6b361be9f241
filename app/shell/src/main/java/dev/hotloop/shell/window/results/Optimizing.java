package dev.hotloop.shell.window.results;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.SourceLocation;
import dev.hotloop.core.optimize.OptimizeResult;
import dev.hotloop.core.optimize.OptimizeSummarizer;
import dev.hotloop.core.optimize.Optimizer;
import dev.hotloop.core.optimize.Takeaway;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.Workbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCombination;
import javafx.stage.DirectoryChooser;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Optimize button, and the page that it ends with. */
public final class Optimizing {
  private static final List<Integer> MINUTES = List.of(1, 5, 20);

  private final Workbench workbench;
  private Duration budget = Optimizer.DEFAULT_BUDGET;

  public Optimizing(Workbench workbench) {
    this.workbench = workbench;
  }

  public PluginAction action() {
    var budgets = new ToggleGroup();
    List<MenuItem> items =
        MINUTES.stream()
            .<MenuItem>map(minutes -> {
              var item =
                  new RadioMenuItem("Within " + Formats.counted(minutes, "minute", "minutes"));
              item.setToggleGroup(budgets);
              item.setSelected(minutes == budget.toMinutes());
              item.setOnAction(_ -> budget = Duration.ofMinutes(minutes));
              return item;
            })
            .toList();
    return new PluginAction(
        "optimize",
        "Optimize",
        Feather.ZAP,
        "Profile, try every remedy, and confirm the best combination",
        KeyCombination.valueOf("Shortcut+F5"),
        () -> start(null),
        items);
  }

  /** On the loop that holds a line, or on the whole program. */
  public void start(@Nullable SourceLocation loop) {
    Workspace workspace = workbench.workspace();
    Duration allowed = budget;
    workbench.run(
        loop == null ? "Optimize" : "Optimize " + loop.shortName(),
        job -> Optimizer.optimize(workspace, loop, allowed, job),
        this::show);
  }

  public void reopen(StoredResult stored) {
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Opening " + stored.title(),
        _ -> workspace.store().payload(stored, OptimizeResult.class),
        this::show);
  }

  private void show(OptimizeResult result) {
    String files =
        result.recipeText().isEmpty()
            ? "the patch"
            : result.variant().patch().isEmpty() ? "the recipe" : "the patch and the recipe";
    var export = new Button("Export " + files + "…", new FontIcon(Feather.DOWNLOAD));
    export.setId("optimize-export");
    export.getStyleClass().add(Styles.ACCENT);
    export.setOnAction(_ -> {
      var chooser = new DirectoryChooser();
      chooser.setTitle("Folder for " + files);
      chooser.setInitialDirectory(workbench.workspace().project().root().toFile());
      Optional.ofNullable(chooser.showDialog(export.getScene().getWindow()))
          .ifPresent(folder -> export(result, folder.toPath()));
    });
    var page =
        new SummaryPage(
            OptimizeSummarizer.of(result, workbench.workspace().project().root()),
            result.won() ? List.of(export) : List.of());
    page.setId("optimize-page");
    workbench.openDocument("optimize", "Optimize", page, () -> {});
  }

  private void export(OptimizeResult result, Path folder) {
    Workspace workspace = workbench.workspace();
    workbench.runBeside(
        "Exporting",
        job -> {
          job.note(String.join("\n", Takeaway.write(workspace, result, folder, job)));
          return folder;
        },
        _ -> {});
  }
}
