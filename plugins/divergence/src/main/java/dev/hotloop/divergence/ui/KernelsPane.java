package dev.hotloop.divergence.ui;

import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.study.DivergenceResult;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;

/** The launches, and the costly accesses and unsafe barriers. */
final class KernelsPane extends SplitPane {
  private final TableView<DivergenceResult.Launch> launches =
      Parts.table("divergence-launches", "No launch was simulated.");
  private final TableView<DivergenceResult.Hazard> hazards =
      Parts.table("divergence-findings", "No kernel analysed yet.");
  private final Label detail = Parts.label("");

  KernelsPane(Consumer<DivergenceResult.Hazard> chosen) {
    Parts.column(launches, "Launch (simulated)", 170, DivergenceResult.Launch::kernel);
    Parts.column(launches, "Warp instructions", 120, launch -> Formats.exact(launch.issued()));
    Parts.column(launches, "Lanes in use", 90, launch -> Formats.percent(launch.laneUse()));
    Parts.column(hazards, "Place", 110, hazard -> Parts.place(hazard.file(), hazard.line()));
    Parts.column(hazards, "Kernel", 130, DivergenceResult.Hazard::kernel);
    Parts.column(hazards, "Finding", 260, DivergenceResult.Hazard::summary);
    Parts.column(
        hazards,
        "Cost",
        130,
        hazard ->
            hazard.ratio() == null
                ? ""
                : Formats.ratio(hazard.ratio()) + "x (" + hazard.provenance().label() + ")");
    Parts.onChoice(
        hazards,
        hazard -> {
          detail.setText(hazard.reason() + " " + hazard.remedy());
          chosen.accept(hazard);
        });
    detail.setPadding(new Insets(4, 8, 4, 8));
    var right = new BorderPane(hazards);
    right.setBottom(detail);
    getItems().addAll(launches, right);
    setDividerPositions(0.38);
  }

  void show(DivergenceResult result) {
    launches.getItems().setAll(result.launches());
    hazards.getItems().setAll(result.findings());
    hazards.setPlaceholder(Parts.label("No costly access or unsafe barrier was found.", "muted"));
    detail.setText(
        result.launches().stream()
            .flatMap(launch ->
                Optional.ofNullable(launch.gpu()).stream()
                    .map(gpu -> launch.kernel() + ": " + gpu.sentence()))
            .collect(Collectors.joining("\n")));
  }
}
