package dev.hotloop.viewer.diff;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.Listing;
import dev.hotloop.viewer.diff.model.CodeDiff;
import dev.hotloop.viewer.diff.model.FunctionDiff;
import dev.hotloop.viewer.diff.model.LoopDiff;
import dev.hotloop.viewer.diff.model.SourceSpan;
import dev.hotloop.viewer.rows.FindBar;
import dev.hotloop.viewer.rows.RowView;
import dev.hotloop.viewer.widgets.Background;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.EmptyState;
import dev.hotloop.viewer.widgets.Shortcuts;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Two builds' code side by side, a function at a time, aligned. For the JavaFX thread only. */
public final class DiffViewer extends BorderPane {
  private final DiffSide a = new DiffSide(true);
  private final DiffSide b = new DiffSide(false);
  private final FunctionList functions = new FunctionList(this::open);
  private final SplitPane split = new SplitPane(functions, new SplitPane(a, b));
  private final FindBar find = new FindBar(b.view());
  private final Label name = new Label();
  private final Label position = new Label();
  private final Label summary = new Label();
  private final CheckBox onlyLoop = new CheckBox("Only the loop");
  private final Node listButton =
      Buttons.icon("diff-toggle-list", Feather.SIDEBAR, "Show or hide the list", this::toggleList);
  private final Shortcuts shortcuts = new Shortcuts(this);
  private @Nullable CodeDiff diff;
  private @Nullable FunctionDiff current;
  private List<Integer> differences = List.of();
  private int cursor = -1;

  /** What was asked for while the diff was still being made. */
  private @Nullable Runnable pending;

  /** Counts requests, so that a slow diff never replaces a newer one. */
  private int generation;

  public DiffViewer() {
    setId("diff-viewer");
    getStyleClass().add("diff-viewer");
    setMinSize(0, 0);
    functions.setPrefWidth(220);
    SplitPane.setResizableWithParent(functions, false);
    split.setDividerPositions(0.2);
    setTop(new VBox(toolbar(), find));
    follow(a, b, "A");
    follow(b, a, "B");
    find.aimAt(b.view(), "B");
    a.view().sidewaysProperty().bindBidirectional(b.view().sidewaysProperty());
    shortcuts
        .on("F7", () -> stepDifference(1))
        .on("Shift+F7", () -> stepDifference(-1))
        .on("Shortcut+F", find::open)
        .on("F3", () -> find.step(1))
        .on("Shift+F3", () -> find.step(-1));
    showEmpty(
        Feather.COLUMNS,
        "Nothing compared yet",
        "Compare two variants to see their code side by side.");
  }

  /**
   * Compares two builds' listings of one layer, off the JavaFX thread, and shows the result. It
   * stays with the function that it showed before, where that is still there.
   *
   * @return completes on the JavaFX thread when the diff is laid out, or a newer one has replaced
   *     it
   */
  @CanIgnoreReturnValue
  public CompletableFuture<Void> show(
      String titleA, List<Listing> inA, String titleB, List<Listing> inB) {
    int mine = ++generation;
    String before = current == null ? "" : current.symbol();
    a.setTitle(titleA);
    b.setTitle(titleB);
    showEmpty(Feather.LOADER, "Comparing…", "");
    return CompletableFuture.supplyAsync(() -> CodeDiff.of(inA, inB), Background.thread("diff"))
        .whenCompleteAsync(
            (made, failure) -> {
              if (mine == generation && failure != null) {
                showEmpty(
                    Feather.ALERT_TRIANGLE,
                    "Could not compare the code",
                    String.valueOf(failure.getCause()));
              } else if (mine == generation) {
                install(made, before);
              }
            },
            Platform::runLater)
        .thenCompose(_ -> Background.afterLayout());
  }

  /**
   * Shows a loop's code: alone, or if the user prefers, marked in its function. A span is null
   * where its side lacks the loop. It may be called straight after {@link #show}.
   */
  public void reveal(@Nullable SourceSpan inA, @Nullable SourceSpan inB) {
    CodeDiff whole = diff;
    if (whole == null) {
      pending = () -> reveal(inA, inB);
      return;
    }
    int mine = ++generation;
    Background.thread("diff")
        .execute(() -> {
          Optional<FunctionDiff> loop = LoopDiff.of(whole, inA, inB);
          Optional<FunctionDiff> function = whole.functionAt(inA, inB);
          Platform.runLater(() -> {
            if (mine == generation) {
              onlyLoop.setOnAction(_ -> reveal(inA, inB));
              if (onlyLoop.isSelected() && loop.isPresent()) {
                open(loop.get(), Set.of());
                name.setText("Loop at " + Objects.requireNonNull(inA).shortName());
                goTo(0, 0);
              } else {
                mark(function.orElse(null), inA, inB);
              }
              onlyLoop.setVisible(loop.isPresent());
            }
          });
        });
  }

  private void mark(
      @Nullable FunctionDiff function, @Nullable SourceSpan inA, @Nullable SourceSpan inB) {
    if (function == null) {
      open(Objects.requireNonNull(diff).functions().getFirst());
      position.setText(
          "No code of "
              + Objects.requireNonNull(inA != null ? inA : inB).shortName()
              + " on either side");
      return;
    }
    List<Integer> rows = function.rowsOf(inA, inB);
    open(function, Set.copyOf(rows));
    List<Integer> stretch = LoopDiff.longestStretch(rows);
    goTo(stretch.getFirst(), stretch.getLast());
  }

  /** Goes to a function by its linkage name, or to a source file by its path. */
  public void revealFunction(String symbol) {
    if (diff == null) {
      pending = () -> revealFunction(symbol);
    } else {
      open(diff.function(symbol).orElse(diff.functions().getFirst()));
    }
  }

  /** Goes to the next difference, or for -1 to the one before, on through the other functions. */
  public void stepDifference(int direction) {
    if (diff == null || current == null || diff.isSame()) {
      return;
    }
    int found = Collections.binarySearch(differences, cursor);
    int next = found >= 0 ? found + direction : -found - (direction > 0 ? 1 : 2);
    if (onlyLoop.isVisible() && onlyLoop.isSelected()) {
      next = Math.floorMod(next, Math.max(1, differences.size()));
    } else if (next < 0 || next >= differences.size()) {
      int differing = diff.functions().size() - diff.count(FunctionDiff.Status.SAME);
      int index = diff.functions().indexOf(current);
      int other = index < differing ? index + direction : Math.min(0, direction);
      open(diff.functions().get(Math.floorMod(other, differing)));
      next = direction > 0 ? 0 : differences.size() - 1;
    }
    if (!differences.isEmpty()) {
      goTo(differences.get(next), differences.get(next));
    }
  }

  /** The comparison; empty while it is being made. */
  public Optional<CodeDiff> diff() {
    return Optional.ofNullable(diff);
  }

  public Optional<FunctionDiff> currentFunction() {
    return Optional.ofNullable(current);
  }

  /** The row of the current function that is selected, or -1. */
  public int currentRow() {
    return cursor;
  }

  /** Lets go of the code. The viewer cannot be used afterwards. */
  public void dispose() {
    generation++;
    showEmpty(Feather.COLUMNS, "", "");
    shortcuts.dispose();
    a.view().dispose();
    b.view().dispose();
  }

  private void install(CodeDiff made, String before) {
    if (made.functions().isEmpty()) {
      showEmpty(Feather.COLUMNS, "Nothing to compare", "Neither side has code in this form.");
      return;
    }
    diff = made;
    functions.setFunctions(made.functions());
    summary.setText(made.isSame() ? "No differences" : made.summary());
    setCenter(split);
    if (pending != null) {
      pending.run();
    } else {
      open(made.function(before).orElse(made.functions().getFirst()));
    }
  }

  private void showEmpty(Ikon icon, String title, String hint) {
    diff = null;
    current = null;
    pending = null;
    cursor = -1;
    functions.setFunctions(List.of());
    onlyLoop.setVisible(false);
    a.clear();
    b.clear();
    find.close();
    Stream.of(name, position, summary).forEach(label -> label.setText(""));
    setCenter(new EmptyState(icon, title, hint));
  }

  private void open(FunctionDiff function) {
    generation++;
    onlyLoop.setVisible(false);
    open(function, Set.of());
    if (!differences.isEmpty()) {
      goTo(differences.getFirst(), differences.getFirst());
    }
  }

  private void open(FunctionDiff function, Set<Integer> revealed) {
    current = function;
    differences = function.differences();
    a.show(function, revealed);
    b.show(function, revealed);
    functions.highlight(function);
    name.setText(function.name());
    if (function.a() == null || function.b() == null) {
      find.aimAt(leading(), function.a() == null ? "B" : "A");
    }
    find.refresh();
    setCursorRow(-1);
  }

  private void goTo(int first, int last) {
    a.view().setCursorRow(first);
    b.view().setCursorRow(first);
    leading().reveal(first, first, last);
    setCursorRow(first);
  }

  /** A side that is on show; the other follows it. */
  private RowView leading() {
    return current != null && current.a() == null ? b.view() : a.view();
  }

  private void setCursorRow(int row) {
    cursor = row;
    a.describe(row);
    b.describe(row);
    int found = Collections.binarySearch(differences, row);
    int count = differences.size();
    if (count == 0) {
      position.setText("same on both sides");
    } else if (current != null && row >= 0 && current.rows().get(row).differs()) {
      position.setText("difference " + (found >= 0 ? found + 1 : -found - 1) + " of " + count);
    } else {
      position.setText(count + (count == 1 ? " difference" : " differences"));
    }
  }

  private void follow(DiffSide side, DiffSide other, String label) {
    side.view().setPartner(other.view());
    side.view()
        .focusedProperty()
        .addListener((_, _, focused) -> {
          if (focused) {
            find.aimAt(side.view(), label);
          }
        });
    side.view()
        .setListener(
            new RowView.Listener() {
              @Override
              public void picked(int row, boolean clicked) {
                other.view().setCursorRow(row);
                setCursorRow(row);
              }
            });
  }

  private Node toolbar() {
    name.setId("diff-name");
    name.getStyleClass().add("diff-name");
    position.setId("diff-position");
    position.setMinWidth(USE_PREF_SIZE);
    summary.setId("diff-summary");
    onlyLoop.setId("diff-only-loop");
    onlyLoop.setSelected(true);
    onlyLoop.setMinWidth(USE_PREF_SIZE);
    onlyLoop.setTooltip(
        new Tooltip("Each side's largest copy of the loop, in place of the whole function"));
    Stream.of(position, summary).forEach(label -> label.getStyleClass().add("viewer-title"));
    var bar =
        new HBox(
            listButton,
            Buttons.icon(
                "previous-difference",
                Feather.ARROW_UP,
                "Previous difference (Shift+F7)",
                () -> stepDifference(-1)),
            Buttons.icon(
                "next-difference",
                Feather.ARROW_DOWN,
                "Next difference (F7)",
                () -> stepDifference(1)),
            name,
            position,
            Buttons.spacer(),
            onlyLoop,
            summary,
            Buttons.icon("diff-find", Feather.SEARCH, "Find (Ctrl+F)", find::open));
    bar.getStyleClass().add("viewer-toolbar");
    return bar;
  }

  /** For code that is one function: leaves out the list and the count of functions. */
  public void hideFunctions() {
    split.getItems().remove(functions);
    for (Node node : List.of(listButton, summary)) {
      node.setVisible(false);
      node.setManaged(false);
    }
  }

  private void toggleList() {
    if (!split.getItems().remove(functions)) {
      split.getItems().addFirst(functions);
      split.setDividerPositions(0.2);
    }
  }
}
