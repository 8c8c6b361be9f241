package dev.hotloop.tiling.ui;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.model.Model;
import dev.hotloop.tiling.model.Prediction;
import dev.hotloop.tiling.model.Sizer;
import dev.hotloop.tiling.model.Tolerances;
import dev.hotloop.tiling.patch.FileEdit;
import dev.hotloop.tiling.plan.Plan;
import dev.hotloop.tiling.plan.PlanWords;
import dev.hotloop.tiling.plan.Shape;
import dev.hotloop.tiling.search.Study;
import dev.hotloop.tiling.search.TileRequest;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.tiling.search.Tiler;
import dev.hotloop.viewer.widgets.Background;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One nest's plan, with controls that change it and a prediction that follows them. */
final class PlanPane extends ScrollPane {
  private final Consumer<TileRequest.Choice> measure;
  private final VBox content = new VBox(10);
  private final Label words = wrapped("");
  private final GridPane misses = new GridPane(18, 4);
  private final VBox sizes = new VBox(4);
  private final ReusePicture reuse = new ReusePicture();
  private final TilePicture tiles = new TilePicture();
  private @Nullable Study study;
  private @Nullable Plan plan;
  private @Nullable Tolerances tolerances;
  private int generation;

  PlanPane(Consumer<TileRequest.Choice> measure) {
    this.measure = measure;
    content.setPadding(new Insets(12));
    words.setId("tiling-words");
    misses.setId("tiling-misses");
    setContent(content);
    setFitToWidth(true);
  }

  void show(TileResult.Row row, Tiler.@Nullable Planned planned) {
    generation++;
    content.getChildren().setAll(wrapped(row.reason()));
    if (!row.sizes().isEmpty()) {
      Label values =
          wrapped(
              row.sizes().entrySet().stream()
                  .map(size -> size.getKey() + " = " + size.getValue())
                  .collect(Collectors.joining(", ")));
      values.getStyleClass().add(Styles.TEXT_MUTED);
      content.getChildren().add(values);
    }
    if (planned == null) {
      if (row.before() != null) {
        showMisses(row.before(), Objects.requireNonNullElse(row.after(), row.before()));
        content
            .getChildren()
            .addAll(misses, wrapped("Run Tile again to try other plans for this nest."));
      }
      return;
    }
    study = planned.study();
    tolerances = Tolerances.usual(study.machine());
    var tryIt = new Button("Measure this plan");
    tryIt.setId("tiling-measure");
    tryIt.setOnAction(_ ->
        measure.accept(
            new TileRequest.Choice(planned.study().nest(), Objects.requireNonNull(plan))));
    var controls = new VBox(6, heading("Order"), shapes(planned), heading("Tolerances"));
    controls
        .getChildren()
        .add(
            Steps.slider(
                "tiling-registers",
                "Registers",
                Tolerances.REGISTER_STEPS,
                tolerances.registers(),
                Formats::percent,
                share -> retolerate(now -> now.withRegisters(share))));
    for (int level = 0; level < tolerances.caches().size(); level++) {
      int cache = level;
      controls
          .getChildren()
          .add(
              Steps.slider(
                  "tiling-L" + (level + 1),
                  "L" + (level + 1) + " conflicts",
                  Tolerances.CACHE_STEPS,
                  tolerances.caches().get(level),
                  Formats::percent,
                  chance -> retolerate(now -> now.withCache(cache, chance))));
    }
    controls.getChildren().addAll(heading("Tile sizes"), sizes, tryIt);
    controls.setMinWidth(USE_PREF_SIZE);
    var pictures =
        new VBox(
            8,
            heading("Predicted"),
            words,
            misses,
            heading("Reuse between the loops"),
            reuse,
            heading("Tiles"),
            tiles);
    HBox.setHgrow(pictures, Priority.ALWAYS);
    content.getChildren().add(new HBox(28, controls, pictures));
    adopt(planned.plan());
  }

  private ComboBox<String> shapes(Tiler.Planned planned) {
    List<Shape> shapes =
        Stream.concat(
                Stream.of(planned.study().orders().written()),
                planned.study().orders().others().stream())
            .toList();
    var box = new ComboBox<String>();
    box.setId("tiling-shape");
    shapes.forEach(shape -> box.getItems().add(shape.name()));
    box.getSelectionModel().select(shapes.indexOf(planned.plan().shape()));
    box.getSelectionModel()
        .selectedIndexProperty()
        .addListener((_, _, index) -> resize(shapes.get(index.intValue())));
    return box;
  }

  private void retolerate(UnaryOperator<Tolerances> change) {
    tolerances = change.apply(Objects.requireNonNull(tolerances));
    resize(Objects.requireNonNull(plan).shape());
  }

  private void resize(Shape shape) {
    int mine = ++generation;
    Study nest = Objects.requireNonNull(study);
    Tolerances wanted = Objects.requireNonNull(tolerances);
    var _ =
        CompletableFuture.supplyAsync(
                () -> nest.sized(shape, wanted), Background.thread("tile-sizes"))
            .thenAcceptAsync(
                sized -> {
                  if (mine == generation) {
                    adopt(sized);
                  }
                },
                Platform::runLater);
  }

  private void adopt(Plan adopted) {
    sizes.getChildren().clear();
    Study nest = Objects.requireNonNull(study);
    for (int band = 0; band < adopted.tilings().size(); band++) {
      Shape.Band loops = adopted.shape().bands().get(band);
      var title = new Label(PlanWords.lines(nest.nest(), loops.statements()));
      title.getStyleClass().add(Styles.TEXT_MUTED);
      sizes.getChildren().add(title);
      for (int member = 0; member < loops.members().size(); member++) {
        sizes.getChildren().add(sizeSlider(nest, adopted, band, member));
      }
    }
    predict(adopted);
  }

  private Region sizeSlider(Study nest, Plan adopted, int band, int member) {
    int now = adopted.tilings().get(band).inner().get(member);
    double extent = nest.geometry().extent(adopted.shape(), band, member);
    List<Integer> steps =
        Stream.concat(
                Stream.concat(Sizer.SIZES.stream(), Stream.of(now))
                    .filter(size -> size != Plan.WHOLE && (size < extent || size == now))
                    .distinct()
                    .sorted(),
                Stream.of(Plan.WHOLE))
            .toList();
    return Steps.slider(
        "tiling-size-" + band + "-" + member,
        FileEdit.decoded(adopted.shape().bands().get(band).members().get(member).name()),
        steps,
        now,
        size -> size == Plan.WHOLE ? "whole" : size.toString(),
        size -> predict(Objects.requireNonNull(plan).withSize(band, member, size)));
  }

  private void predict(Plan changed) {
    plan = changed;
    Study nest = Objects.requireNonNull(study);
    Model model = nest.model(Objects.requireNonNull(tolerances));
    words.setText(PlanWords.forPeople(nest.nest(), changed));
    showMisses(model.predict(nest.asWritten()), model.predict(changed));
    reuse.show(nest, model, changed);
    tiles.show(nest, changed);
  }

  private void showMisses(Prediction before, Prediction after) {
    misses.getChildren().clear();
    misses.addRow(0, new Label(), heading("As written"), heading("This plan"));
    int levels = before.misses().size();
    for (int level = 0; level < levels; level++) {
      misses.addRow(
          level + 1,
          new Label("L" + (level + 1) + " misses"),
          count(before.misses().get(level)),
          count(after.misses().get(level)));
    }
    misses.addRow(
        levels + 1,
        new Label("Time of one call"),
        new Label(Formats.seconds(before.seconds())),
        new Label(Formats.seconds(after.seconds())));
  }

  private static Label count(double lines) {
    return new Label(Formats.count(Math.round(lines)));
  }

  private static Label heading(String text) {
    var label = new Label(text);
    label.getStyleClass().add(Styles.TEXT_BOLD);
    return label;
  }

  private static Label wrapped(String text) {
    var label = new Label(text);
    label.setMnemonicParsing(false);
    label.setWrapText(true);
    label.setMinHeight(USE_PREF_SIZE);
    return label;
  }
}
