package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.search.NestAnnotations;
import dev.hotloop.tiling.search.TileRequest;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.diff.DiffViewer;
import dev.hotloop.viewer.plugin.Workbench;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * One search: its verdict, its nests, and for the selected one the plan, the trials and the new
 * source.
 */
final class TilingDocument extends BorderPane {
  private final Workbench workbench;
  private final Label verdict = new Label("Searching…");
  private final Label notes = new Label();
  private final ListView<List<TileResult.Row>> nests = new ListView<>();
  private final PlanPane plan;
  private final TrialsPane trials;
  private final DiffViewer diff = new DiffViewer();
  private final PatchBar bar;
  private final TabPane tabs;
  private @Nullable Shown shown;

  TilingDocument(Workbench workbench, Consumer<TileRequest.Choice> measure) {
    this.workbench = workbench;
    plan = new PlanPane(measure);
    trials = new TrialsPane(workbench.theme());
    bar = new PatchBar(workbench);
    getStylesheets()
        .add(
            Objects.requireNonNull(TilingDocument.class.getResource("tiling.css"))
                .toExternalForm());
    verdict.setId("tiling-verdict");
    verdict.getStyleClass().add(Styles.TITLE_4);
    notes.getStyleClass().add(Styles.TEXT_MUTED);
    for (Label label : List.of(verdict, notes)) {
      label.setWrapText(true);
      label.setMinHeight(USE_PREF_SIZE);
    }
    notes.managedProperty().bind(notes.textProperty().isNotEmpty());
    var head = new VBox(6, verdict, notes, bar);
    head.setPadding(new Insets(10, 12, 10, 12));
    setTop(head);

    nests.setId("tiling-nests");
    nests.setPlaceholder(new Label("The loops appear when the search ends."));
    nests.setCellFactory(_ -> new NestCell());
    nests.getSelectionModel().selectedItemProperty().addListener((_, _, group) -> select(group));
    var inViewer = new Button("Show in the viewer");
    inViewer.setId("tiling-viewer");
    inViewer.setMaxWidth(Double.MAX_VALUE);
    inViewer.disableProperty().bind(nests.getSelectionModel().selectedItemProperty().isNull());
    inViewer.setOnAction(_ -> showInViewer());
    var left = new BorderPane(nests, null, null, inViewer, null);
    tabs = new TabPane(tab("Plan", plan), tab("Search", trials), tab("Source", diff));
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getSelectionModel().select(1);
    diff.hideFunctions();
    var split = new SplitPane(left, tabs);
    split.setDividerPositions(0.22);
    SplitPane.setResizableWithParent(left, false);
    setCenter(split);
  }

  private static Tab tab(String title, Region content) {
    var tab = new Tab(title, content);
    tab.setId("tiling-" + title.toLowerCase(Locale.ROOT));
    return tab;
  }

  void add(TileResult.Trial trial) {
    trials.add(trial);
  }

  void show(Shown finished) {
    shown = finished;
    TileResult result = finished.result();
    TileResult.Gain threads = result.threads();
    verdict.setText(
        result.headline()
            + (threads == null
                ? ""
                : " With OpenMP a further "
                    + TileResult.gain(threads.speedup(), threads.interval())
                    + "."));
    notes.setText(String.join("\n", result.notes()));
    trials.show(result.trials());
    bar.show(result);
    diff.show(
        "Original",
        listings(result, FileEdit::before),
        "Transformed",
        listings(result, FileEdit::after));
    nests.setPlaceholder(new Label("The source files have no loops."));
    nests.getItems().setAll(result.groups());
    nests.getSelectionModel().selectFirst();
    tabs.getSelectionModel().selectFirst();
  }

  private static List<Listing> listings(TileResult result, Function<FileEdit, String> side) {
    return result.edits().stream()
        .map(edit -> FileEdit.listing(edit.path(), side.apply(edit)))
        .toList();
  }

  void ended() {
    if (shown == null) {
      verdict.setText("The search did not finish.");
    }
  }

  private void select(@Nullable List<TileResult.Row> group) {
    if (group != null && shown != null) {
      plan.show(group.getFirst(), shown.planned(group.getFirst()).orElse(null));
    }
  }

  private void showInViewer() {
    TileResult.Row row = nests.getSelectionModel().getSelectedItem().getFirst();
    Path root = workbench.workspace().project().root();
    workbench.show(Objects.requireNonNull(shown).annotated(root));
    workbench.goTo(
        new Selection(
            Anchor.source(root.resolve(row.file()).toString(), row.line()),
            NestAnnotations.rangeId(row)));
  }

  void dispose() {
    diff.dispose();
  }

  private static final class NestCell extends ListCell<List<TileResult.Row>> {
    @Override
    protected void updateItem(@Nullable List<TileResult.Row> group, boolean empty) {
      super.updateItem(group, empty);
      if (group == null || empty) {
        setGraphic(null);
        return;
      }
      TileResult.Row row = group.getFirst();
      var status =
          new Label(
              row.status().label()
                  + (row.share() == null
                      ? ""
                      : " · " + Formats.percent(row.share()) + " of the time"));
      status.getStyleClass().addAll(Styles.TEXT_SMALL, "nest-" + row.status().label());
      var title = new Label(row.function() + "  " + row.file() + ":" + row.line());
      title.setMnemonicParsing(false);
      setGraphic(new VBox(title, status));
      setPrefWidth(0);
    }
  }
}
