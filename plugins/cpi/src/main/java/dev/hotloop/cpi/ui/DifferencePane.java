package dev.hotloop.cpi.ui;

import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.annotate.Focus;
import dev.hotloop.cpi.annotate.ProfileIndex;
import dev.hotloop.cpi.history.ProfileDifference;
import dev.hotloop.cpi.history.ProfileDifference.Row;
import dev.hotloop.cpi.history.ProfileDifference.Side;
import dev.hotloop.cpi.history.StoredProfiles;
import dev.hotloop.cpi.view.FunctionKey;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.EmptyState;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** How time moved between two stored profiles, by source loop or by function. */
final class DifferencePane implements ProfilePane {
  private record Subtracted(ProfileDifference difference, String keyA, String keyB) {}

  private final Workbench workbench;
  private final ComboBox<StoredResult> first = chooser("difference-a");
  private final ComboBox<StoredResult> second = chooser("difference-b");
  private final Label total = Bars.caption("difference-total");
  private final Label notes = Sheet.wrapped("", "pane-footer");
  private final CostTree<Row> table;
  private final BorderPane box = new BorderPane();
  private final Latest work = new Latest("profile-difference");
  private @Nullable Navigation navigation;
  private @Nullable Focus focus;
  private @Nullable Subtracted shown;
  private boolean byLoop = true;
  private boolean listing;
  private double reach = 1;

  DifferencePane(Workbench workbench) {
    this.workbench = workbench;
    table =
        new CostTree<>(
            "difference-table",
            "difference-name",
            "Where",
            new CostTree.Rows<>(Row::title, DifferencePane::describe, _ -> List.of(), _ -> false),
            this::choose);
    table
        .node()
        .setPlaceholder(
            new EmptyState(
                Feather.REPEAT,
                "Nothing here was sampled",
                "Try the other of Loops and Functions."));

    addColumns();
    notes.setMaxWidth(Double.MAX_VALUE);
    total.getStyleClass().setAll("label", "strong");
    total.setAlignment(Pos.CENTER_RIGHT);
    first.valueProperty().subscribe(this::subtract);
    second.valueProperty().subscribe(this::subtract);
    box.setTop(
        Bars.of(
            Bars.choices(
                new Bars.Choice(
                    "difference-loops",
                    "Loops",
                    "Source loops, with nested loops and without called functions",
                    () -> list(true)),
                new Bars.Choice(
                    "difference-functions",
                    "Functions",
                    "Functions, without those that they call",
                    () -> list(false))),
            new Label(" A"),
            first,
            new Label(" B"),
            second,
            total));
  }

  private void addColumns() {
    table.figures("difference-time-a", "Time A", 70, row -> time(row.a()));
    table.figures("difference-time-b", "Time B", 70, row -> time(row.b()));
    table.figures(
        "difference-change",
        "B − A",
        150,
        row -> new Figure(row.seconds(), row.changeText(), !row.change().isReal()));
    table.column(
        "difference-bar",
        "Change, with its error bar",
        Row::seconds,
        () -> {
          var bar = new ChangeBar();
          return (cell, row) -> {
            bar.prefWidthProperty().bind(cell.widthProperty().subtract(20));
            bar.show(row, reach);
            cell.setGraphic(bar);
          };
        });
    table.figures(
        "difference-verdict",
        "Verdict",
        125,
        row ->
            new Figure(
                Math.abs(row.seconds()) / row.margin(), row.verdict(), !row.change().isReal()));
    table.figures(
        "difference-count-a",
        "Instrs A",
        68,
        row -> Figure.count(row.a() == null ? null : row.a().instructions()));
    table.figures(
        "difference-count-b",
        "Instrs B",
        68,
        row -> Figure.count(row.b() == null ? null : row.b().instructions()));
    table.figures("difference-cpi-a", "CPI A", 54, row -> cpi(row.a()));
    table.figures("difference-cpi-b", "CPI B", 54, row -> cpi(row.b()));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public void show(ProfileIndex index) {
    navigation = new Navigation(workbench, index);
    Store store = workbench.workspace().store();
    work.compute(() -> StoredProfiles.in(store).all(), this::offer, this::failed);
  }

  @Override
  public void follow(ProfileIndex index, Selection selection, Focus next) {
    focus = next;
    reveal();
  }

  /** A new profile is set against the one before it; otherwise the user's choice stands. */
  private void offer(List<StoredResult> stored) {
    if (!stored.equals(first.getItems())) {
      listing = true;
      first.getItems().setAll(stored);
      second.getItems().setAll(stored);
      first.setValue(stored.size() < 2 ? null : stored.get(1));
      second.setValue(stored.isEmpty() ? null : stored.getFirst());
      listing = false;
    }
    subtract();
  }

  private void subtract() {
    if (listing) {
      return;
    }
    StoredResult a = first.getValue();
    StoredResult b = second.getValue();
    if (a == null || b == null || a.equals(b)) {
      work.cancel();
      explain(
          "Two profiles are needed",
          "Change the code or its flags and profile again, or choose two stored profiles above.");
      return;
    }
    explain("Reading the two profiles", "");
    Store store = workbench.workspace().store();
    work.compute(
        () -> {
          ProfiledCode before = ProfiledCode.load(store, a);
          ProfiledCode after = ProfiledCode.load(store, b);
          return new Subtracted(
              ProfileDifference.between(before, after),
              before.profile().buildKey(),
              after.profile().buildKey());
        },
        result -> {
          shown = result;
          Row whole = result.difference().total();
          total.setText("Program: " + whole.changeText() + ", " + whole.verdict());
          notes.setText(String.join(" ", result.difference().notes()));
          box.setCenter(table.node());
          box.setBottom(notes);
          list(byLoop);
        },
        this::failed);
  }

  private void list(boolean loops) {
    byLoop = loops;
    reach =
        rows().stream().mapToDouble(row -> Math.abs(row.seconds()) + row.margin()).max().orElse(1);
    table.setRoots(rows());
    table.node().refresh();
    // Not scrolled to: the greatest changes, at the top, are what the user came for.
    table.mark(focusedRow());
  }

  private List<Row> rows() {
    return shown == null
        ? List.of()
        : byLoop ? shown.difference().loops() : shown.difference().functions();
  }

  private void reveal() {
    if (table.selected().filter(this::isFocused).isEmpty()) {
      table.reveal(focusedRow());
    }
  }

  private List<Row> focusedRow() {
    return rows().stream().filter(this::isFocused).limit(1).toList();
  }

  private boolean isFocused(Row row) {
    if (focus == null) {
      return false;
    }
    return byLoop
        ? focus.loop() != null && isOf(row, focus.loop())
        : focus.function() != null
            && FunctionKey.of(focus.function()).equals(new FunctionKey(row.module(), row.name()));
  }

  private void choose(Row row) {
    if (navigation != null && byLoop) {
      navigation.index().profile().loops().stream()
          .filter(loop -> isOf(row, loop))
          .findFirst()
          .ifPresent(navigation::toLoop);
    } else if (navigation != null) {
      navigation.toFunction(new FunctionKey(row.module(), row.name()));
    }
  }

  /** Lines mean something only on the side whose build the viewer shows. */
  private boolean isOf(Row row, Profile.LoopCost loop) {
    if (shown == null || navigation == null || loop.source() == null) {
      return false;
    }
    String key = navigation.index().profile().buildKey();
    Side side = key.equals(shown.keyB()) ? row.b() : key.equals(shown.keyA()) ? row.a() : null;
    return side != null
        && Objects.equals(side.line(), loop.source().start().line())
        && loop.source().start().file().equals(side.file())
        && loop.source().function().equals(row.function());
  }

  private void failed(String problem) {
    explain("Could not read the stored profiles", problem);
  }

  private void explain(String title, String hint) {
    shown = null;
    total.setText("");
    box.setCenter(new EmptyState(Feather.COLUMNS, title, hint));
    box.setBottom(null);
  }

  private static String describe(Row row) {
    return row.title()
        + "\nSamples: "
        + (row.a() == null ? 0 : row.a().samples())
        + " in A, "
        + (row.b() == null ? 0 : row.b().samples())
        + " in B";
  }

  private static Figure time(@Nullable Side side) {
    return side == null || side.samples() == 0
        ? Figure.count(null)
        : new Figure(
            side.seconds(), Formats.seconds(side.seconds()), side.samples() < Cost.FEW_SAMPLES);
  }

  private static Figure cpi(@Nullable Side side) {
    return side == null || side.cpi() == null
        ? Figure.count(null)
        : new Figure(side.cpi(), Formats.ratio(side.cpi()), side.samples() < Cost.FEW_SAMPLES);
  }

  private static ComboBox<StoredResult> chooser(String id) {
    var chooser = new ComboBox<StoredResult>();
    chooser.setId(id);
    chooser.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable StoredResult result) {
            return result == null ? "" : result.label();
          }

          @Override
          public StoredResult fromString(String text) {
            throw new UnsupportedOperationException("The chooser cannot be edited.");
          }
        });
    return chooser;
  }
}
