package dev.hotloop.tiling.ui;

import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.search.TileRequest;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.tiling.search.Tiler;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Runs one open project's searches for loop plans, and shows each in its document. */
final class TilingView implements PluginView {
  private static final String DOCUMENT = "tiling";

  private final Workbench workbench;
  private final CheckMenuItem predictOnly =
      new CheckMenuItem("From the model alone, without running");
  private final CheckMenuItem openMp = new CheckMenuItem("Also try OpenMP");
  private Duration budget = TileRequest.DEFAULT_BUDGET;

  TilingView(Workbench workbench) {
    this.workbench = workbench;
    openMp.disableProperty().bind(predictOnly.selectedProperty());
  }

  @Override
  public List<PluginAction> actions() {
    var items = new ArrayList<MenuItem>();
    var budgets = new ToggleGroup();
    for (int seconds : List.of(20, 60, 300)) {
      var item = new RadioMenuItem("Within " + Formats.seconds(seconds));
      item.setId("tile-budget-" + seconds);
      item.setToggleGroup(budgets);
      item.setSelected(seconds == budget.toSeconds());
      item.setOnAction(_ -> budget = Duration.ofSeconds(seconds));
      items.add(item);
    }
    items.addAll(List.of(new SeparatorMenuItem(), predictOnly, openMp));
    return List.of(
        new PluginAction(
            "tile",
            "Tile",
            Feather.GRID,
            "Fuse and tile the hot loop nests",
            KeyCombination.keyCombination("F11"),
            () -> search(null),
            items));
  }

  @Override
  public List<Dock> docks() {
    return List.of();
  }

  private void search(TileRequest.@Nullable Choice choice) {
    boolean measure = choice != null || !predictOnly.isSelected();
    var request =
        new TileRequest(
            budget, measure, measure && openMp.isSelected(), false, null, Map.of(), choice);
    Workspace workspace = workbench.workspace();
    TilingDocument document = open();
    var _ =
        workbench
            .run(
                "Tiling",
                job -> {
                  Tiler.Session session =
                      Tiler.tile(
                          workspace,
                          request,
                          trial -> Platform.runLater(() -> document.add(trial)),
                          job);
                  return new Shown(session);
                },
                document::show)
            .whenComplete((_, _) -> document.ended());
  }

  private TilingDocument open() {
    var document = new TilingDocument(workbench, this::search);
    workbench.openDocument(DOCUMENT, "Tiling", document, document::dispose);
    return document;
  }

  @Override
  public boolean reopen(StoredResult stored) {
    if (!stored.kind().equals(TileResult.KIND)) {
      return false;
    }
    Store store = workbench.workspace().store();
    workbench.run(
        "Opening " + stored.title(),
        _ ->
            new Shown(
                new Tiler.Session(
                    store.payload(stored, TileResult.class),
                    List.of(),
                    store.code(stored).getFirst())),
        shown -> open().show(shown));
    return true;
  }
}
