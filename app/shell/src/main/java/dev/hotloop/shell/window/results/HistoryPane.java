package dev.hotloop.shell.window.results;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.history.History;
import dev.hotloop.core.history.Reports;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.shell.window.navigate.ResultList;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.Shortcuts;
import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The stored results, and what can be done with those that are selected. */
public final class HistoryPane extends BorderPane {
  private final Workbench workbench;
  private final ResultList list;
  private final TextField name = new TextField();

  public HistoryPane(Workbench workbench, Consumer<StoredResult> open) {
    this.workbench = workbench;
    list = new ResultList(open);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    var selected = javafx.beans.binding.Bindings.size(list.getSelectionModel().getSelectedItems());
    Button rename =
        Buttons.icon("result-rename", Feather.EDIT_2, "Name the result (F2)", this::askName);
    rename.disableProperty().bind(selected.isNotEqualTo(1));
    Button compare =
        Buttons.icon(
            "result-compare",
            Feather.COLUMNS,
            "Compare two results. Ctrl-click selects a second",
            this::compare);
    compare.disableProperty().bind(selected.isNotEqualTo(2));
    Button report =
        Buttons.icon(
            "result-report",
            Feather.FILE_TEXT,
            "Write an HTML report of those selected, or of the latest of each kind",
            this::report);
    var delete =
        new MenuButton(
            null,
            new FontIcon(Feather.TRASH_2),
            new MenuItem("Delete the selected results for good"));
    delete.setId("result-delete");
    delete.setAccessibleText("Delete");
    delete.getStyleClass().add(Styles.FLAT);
    delete.getItems().getFirst().setOnAction(_ -> delete());
    delete.disableProperty().bind(selected.isEqualTo(0));
    var tools = new HBox(2, rename, compare, report, Buttons.spacer(), delete);
    tools.setAlignment(Pos.CENTER_LEFT);
    tools.setPadding(new Insets(2, 4, 2, 4));
    name.setId("result-name");
    name.focusedProperty().subscribe(focused -> Controls.setShown(name, focused));
    new Shortcuts(list).on("F2", this::askName);
    setTop(new VBox(tools, name));
    setCenter(list);
  }

  public void show(List<StoredResult> results) {
    list.show(results);
  }

  /** For a kind that no plugin has a page for. */
  public void showSummary(StoredResult result) {
    record Read(Summary summary, List<CodeSnapshot> code) {}
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Opening " + result.title(),
        _ -> new Read(new History(workspace).summary(result), workspace.store().code(result)),
        read -> {
          workbench.openDocument(
              "summary", result.title(), new SummaryPage(read.summary(), List.of()), () -> {});
          if (!read.code().isEmpty() && !read.summary().annotations().equals(Annotations.NONE)) {
            workbench.show(
                new AnnotatedCode(
                    result.title() + ": code",
                    read.code().getFirst(),
                    read.summary().annotations()));
          }
        });
  }

  private List<StoredResult> selected() {
    return List.copyOf(list.getSelectionModel().getSelectedItems());
  }

  private void askName() {
    if (selected().size() == 1) {
      StoredResult result = selected().getFirst();
      name.setText(result.title());
      name.setOnAction(_ -> {
        String typed = name.getText();
        list.requestFocus();
        Controls.setShown(name, false);
        change("Naming the result", history -> history.rename(result, typed));
      });
      Controls.setShown(name, true);
      name.requestFocus();
    }
  }

  private void delete() {
    List<StoredResult> doomed = selected();
    change("Deleting", history -> doomed.forEach(history.workspace().store()::delete));
  }

  private void change(String title, Consumer<History> change) {
    var history = new History(workbench.workspace());
    workbench.runBeside(
        title,
        _ -> {
          change.accept(history);
          return history;
        },
        _ -> {});
  }

  private void compare() {
    List<StoredResult> pair =
        selected().stream().sorted(Comparator.comparingLong(StoredResult::id)).toList();
    var history = new History(workbench.workspace());
    workbench.runBeside(
        "Comparing the results",
        _ -> history.difference(pair.getFirst(), pair.getLast()),
        summary ->
            workbench.openDocument(
                "two-results", "Two results", new SummaryPage(summary, List.of()), () -> {}));
  }

  private void report() {
    Workspace workspace = workbench.workspace();
    List<StoredResult> chosen = selected();
    var chooser = new FileChooser();
    chooser.setTitle("Write a report");
    chooser.setInitialDirectory(workspace.project().root().toFile());
    chooser.setInitialFileName("report.html");
    File file = chooser.showSaveDialog(getScene().getWindow());
    if (file != null) {
      workbench.runBeside(
          "Writing the report",
          job -> {
            Reports.html(
                workspace,
                chosen.isEmpty() ? new History(workspace).latestOfEachKind() : chosen,
                file.toPath(),
                job);
            job.note("Wrote " + file + ".");
            return file;
          },
          _ -> {});
    }
  }
}
