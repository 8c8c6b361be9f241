package dev.hotloop.divergence.ui;

import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.viewer.widgets.EmptyState;
import dev.hotloop.viewer.widgets.ShareBar;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The branches, the most wasteful first. */
final class BranchTable extends BorderPane {
  private final TableView<DivergenceResult.Branch> table =
      Parts.table("divergence-branches", "These kernels have no branch.");
  private final Label headline = Parts.label("", "muted");
  private final TableColumn<DivergenceResult.Branch, Double> wasted = new TableColumn<>("Waste");
  private double total;

  BranchTable(Runnable analyse, Consumer<DivergenceResult.Branch> chosen) {
    Parts.column(table, "Branch", 125, this::place);
    wasted.setPrefWidth(70);
    wasted.setSortable(false);
    wasted.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(share(cell.getValue())));
    wasted.setCellFactory(_ -> ShareBar.tableCell());
    table.getColumns().add(wasted);
    Parts.column(table, "Splits", 70, DivergenceResult.Branch::splits);
    table.setRowFactory(_ ->
        new TableRow<>() {
          @Override
          protected void updateItem(DivergenceResult.@Nullable Branch branch, boolean empty) {
            super.updateItem(branch, empty);
            setTooltip(
                branch == null || empty
                    ? null
                    : new Tooltip(branch.kernel() + ", " + branch.place()));
          }
        });
    Parts.onChoice(table, chosen);
    setCenter(
        new EmptyState(
                Feather.GIT_BRANCH,
                "No kernel analysed yet",
                "See which branches of CUDA and OpenCL kernels split a warp.")
            .withButton("Analyse", analyse));
  }

  /** With the column, where a line has several. */
  private String place(DivergenceResult.Branch branch) {
    boolean several =
        table.getItems().stream()
            .anyMatch(other ->
                other.line() == branch.line()
                    && other.column() != branch.column()
                    && other.file().equals(branch.file()));
    return Parts.place(branch.file(), branch.line()) + (several ? ":" + branch.column() : "");
  }

  private @Nullable Double share(DivergenceResult.Branch branch) {
    Long own = branch.wastedLaneCycles();
    return own == null ? null : Double.valueOf(own / Math.max(1, total));
  }

  void show(DivergenceResult result) {
    total =
        result.branches().stream()
            .mapToDouble(branch -> Objects.requireNonNullElse(branch.wastedLaneCycles(), 0L))
            .sum();
    wasted.setVisible(result.provenance() != null);
    headline.setText(
        result.headline()
            + (result.provenance() == null
                ? " A [[launch]] in the project file would rank them."
                : ""));
    table.getItems().setAll(result.branches());
    var legend = new FlowPane(4, 4);
    Stream.of(Spread.values()).map(Parts::chip).forEach(legend.getChildren()::add);
    var top = new VBox(6, headline, legend);
    top.setPadding(new Insets(8));
    setTop(top);
    setCenter(table);
  }

  /** A negative index selects none. */
  void select(int index) {
    if (index < 0) {
      table.getSelectionModel().clearSelection();
    } else if (table.getSelectionModel().getSelectedIndex() != index) {
      table.getSelectionModel().select(index);
      table.scrollTo(Math.max(0, index - 3));
    }
  }
}
