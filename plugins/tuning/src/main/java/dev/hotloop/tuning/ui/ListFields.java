package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.tuning.compare.Outlines;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.theme.Themes;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The fields of a pass list and of its options. */
final class ListFields extends VBox {
  private final Workbench workbench;
  private final PassListArea passes;
  private final TextArea optOptions = new TextArea();
  private final TextField codegenOptions = new TextField();

  ListFields(Workbench workbench) {
    super(5);
    this.workbench = workbench;
    passes =
        new PassListArea("tune-passes", () -> new PassLists(workbench.workspace().toolchain()));
    passes.setMinHeight(48);
    passes.setPrefHeight(110);
    setVgrow(passes, Priority.ALWAYS);
    getChildren().addAll(passes, options());
  }

  void onChange(Runnable action) {
    for (ObservableValue<String> field :
        List.of(passes.textProperty(), optOptions.textProperty(), codegenOptions.textProperty())) {
      field.addListener((_, _, _) -> action.run());
    }
  }

  TypedList typed(String file) {
    return new TypedList(
        file, passes.textProperty().getValue(), optOptions.getText(), codegenOptions.getText());
  }

  void show(TypedList list) {
    if (!passes.textProperty().getValue().equals(list.passes())) {
      passes.edit(list.passes());
    }
    optOptions.setText(list.optOptions());
    codegenOptions.setText(list.codegenOptions());
  }

  /** Replaces each level in the list by its passes. */
  void expand() {
    var list = new TypedList("", passes.textProperty().getValue(), "", "");
    Workspace workspace = workbench.workspace();
    passes.expand(
        job -> new Outlines(workspace).of(Recipe.everywhere(list.resolve(workspace, job)), job));
  }

  void dispose() {
    passes.dispose();
  }

  private Node options() {
    optOptions.setId("tune-opt-options");
    optOptions.setPromptText("LLVM options, as in -unroll-count=4");

    optOptions.setPrefRowCount(2);
    optOptions.setMinHeight(USE_PREF_SIZE);
    codegenOptions.setId("tune-codegen-options");
    var grid = new GridPane(6, 4);
    grid.addRow(0, Parts.fixed(Parts.label("Optimiser", "muted")), optOptions);
    grid.addRow(1, Parts.fixed(Parts.label("Code generator", "muted")), codegenOptions);
    for (Node field : List.of(optOptions, codegenOptions)) {
      field.getStyleClass().add(Themes.MONO);
      GridPane.setHgrow(field, Priority.ALWAYS);
    }
    GridPane.setVgrow(optOptions, Priority.ALWAYS);
    setVgrow(grid, Priority.ALWAYS);
    return grid;
  }
}
