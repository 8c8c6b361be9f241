package dev.hotloop.tuning.ui;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.compare.Outlines;
import dev.hotloop.tuning.compare.SideChoice;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.recipe.RecipeWriter;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Buttons;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses one side: a level, a pass list, or a recipe or patch file. */
final class SideEditor extends VBox {
  private static final List<String> PRESETS = List.of(PassLists.BASELINE, "O1", "O2", "O3", "Os");
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  private final Comparison.Side side;
  private final Workbench workbench;
  private final PassListArea area;
  private final List<Button> presets;
  private final Button expand;
  private final Button step;
  private final MenuItem export;

  /**
   * The file that stands for this side, in place of the text. It is read anew for each comparison.
   */
  private @Nullable SideChoice loaded;

  SideEditor(Comparison.Side side, String initial, Workbench workbench, VariantActions actions) {
    this.side = side;
    this.workbench = workbench;
    getStyleClass().add("side-editor");
    setMinWidth(0);
    area = new PassListArea(id("passes"), () -> new PassLists(workbench.workspace().toolchain()));
    presets = PRESETS.stream().map(this::preset).toList();
    expand =
        Buttons.icon(
            id("expand"),
            Feather.LIST,
            "Expand: write out the nested list, with each level's passes, to edit it",
            this::expand);
    step =
        Buttons.icon(
            id("step"),
            Feather.LAYERS,
            "Step through: see what each pass does to a function",
            () -> step(actions));
    export =
        item(
            "export-recipe",
            "Export as a recipe…",
            () -> choose("Export recipe", true).ifPresent(this::export));

    var files = Parts.withId(id("files"), new MenuButton(null, new FontIcon(Feather.FOLDER)));
    files.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT, Tweaks.NO_ARROW);
    files.setTooltip(new Tooltip("Load a recipe or a patch, or export a recipe"));
    files.setAccessibleText("Recipe and patch files");
    files
        .getItems()
        .setAll(
            item(
                "load-recipe",
                "Load a recipe…",
                () -> choose("Load recipe", false).ifPresent(this::loadRecipe)),
            item(
                "load-patch",
                "Load a patch…",
                () -> choose("Load patch", false).ifPresent(this::loadPatch)),
            new SeparatorMenuItem(),
            export);

    var header = new HBox(Parts.badge(side));
    header.getStyleClass().add("side-header");
    header.getChildren().addAll(presets);
    header.getChildren().addAll(Buttons.spacer(), step, expand, files);
    setVgrow(area, Priority.ALWAYS);
    getChildren().addAll(header, area);
    area.textProperty()
        .addListener((_, _, text) ->
            presets.forEach(preset ->
                preset.pseudoClassStateChanged(CHOSEN, text.strip().equals(preset.getText()))));
    edit(initial);
    area.forgetHistory();
  }

  SideChoice choice() {
    return loaded != null ? loaded : new SideChoice.Passes(area.textProperty().getValue());
  }

  /** A recipe that is only a pass list becomes the editor's text; any other stays a file. */
  void loadRecipe(Path file) {
    var choice = new SideChoice.RecipeFile(file);
    record Loaded(boolean plain, List<String> lines) {}
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Reading " + file.getFileName(),
        job -> {
          Recipe recipe = choice.variant(side, workspace, job).recipe();
          String passes = recipe.defaults().passes();
          return recipe.equals(Recipe.everywhere(Optimization.of(passes)))
              ? new Loaded(true, PassLists.editable(passes))
              : new Loaded(false, SourceText.lines(file));
        },
        read -> {
          String text = String.join("\n", read.lines());
          if (read.plain()) {
            edit(text);
          } else {
            showFile(choice, file, text);
          }
        });
  }

  void loadPatch(Path file) {
    var choice = new SideChoice.PatchFile(file);
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Reading " + file.getFileName(),
        job -> choice.variant(side, workspace, job).patch(),
        text -> showFile(choice, file, text));
  }

  void export(Path file) {
    SideChoice choice = choice();
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Exporting " + file.getFileName(),
        job -> {
          RecipeWriter.write(choice.variant(side, workspace, job).recipe(), file);
          job.note("Wrote " + side + "'s recipe to " + file + ".");
          return file;
        },
        _ -> {});
  }

  void dispose() {
    area.dispose();
  }

  private void expand() {
    SideChoice choice = choice();
    Workspace workspace = workbench.workspace();
    area.expand(
        job -> new Outlines(workspace).of(choice.variant(side, workspace, job).recipe(), job));
  }

  private void step(VariantActions actions) {
    SideChoice choice = choice();
    Workspace workspace = workbench.workspace();
    workbench.runBeside(
        "Checking the list",
        job -> choice.variant(side, workspace, job),
        variant -> actions.step(variant, null));
  }

  private void edit(String text) {
    setLoaded(null);
    area.edit(text);
  }

  private void showFile(SideChoice choice, Path file, String text) {
    setLoaded(choice);
    area.showFile(
        file.getFileName() + " is read for each comparison. Pick a level to write a list again.",
        text);
  }

  private void setLoaded(@Nullable SideChoice choice) {
    loaded = choice;
    expand.setDisable(choice != null);
    export.setDisable(choice instanceof SideChoice.PatchFile);
    step.setDisable(choice instanceof SideChoice.PatchFile);
  }

  private Optional<Path> choose(String title, boolean save) {
    var chooser = new FileChooser();
    chooser.setTitle(title + " for side " + side);
    chooser.setInitialDirectory(workbench.workspace().project().root().toFile());
    chooser.setInitialFileName(save ? "recipe.toml" : null);
    Window window = getScene().getWindow();
    return Optional.ofNullable(
            save ? chooser.showSaveDialog(window) : chooser.showOpenDialog(window))
        .map(File::toPath);
  }

  private Button preset(String word) {
    var button = Parts.fixed(Parts.withId(id("preset") + "-" + word, new Button(word)));
    button.getStyleClass().addAll(Styles.FLAT, "preset");
    button.setFocusTraversable(false);
    button.setOnAction(_ -> edit(word));
    return button;
  }

  private MenuItem item(String name, String label, Runnable action) {
    return Parts.item(id(name), label, action);
  }

  private String id(String name) {
    return name + "-" + Parts.suffix(side);
  }
}
