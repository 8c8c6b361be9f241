package dev.hotloop.model.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.study.Study;
import dev.hotloop.model.text.Exports;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.control.Alert;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;

/** Copies or saves the formula, with the sliders' values. */
final class ExportMenu extends MenuButton {
  ExportMenu(Study study, Supplier<List<Parameter>> parameters) {
    super("Export");
    setId("model-export");
    var saving = new ArrayList<MenuItem>();
    for (Exports.Format format : Exports.Format.values()) {
      Supplier<String> text =
          () -> Exports.document(format, study.predictor().compiled(), parameters.get());
      getItems()
          .add(
              item(
                  "Copy " + format.title(),
                  () ->
                      Clipboard.getSystemClipboard()
                          .setContent(Map.of(DataFormat.PLAIN_TEXT, text.get()))));
      saving.add(
          item(
              "Save " + format.title() + "…",
              () -> save(study.result().name().replace(".", "-") + format.ending(), text.get())));
    }
    getItems().add(new SeparatorMenuItem());
    getItems().addAll(saving);
  }

  private static MenuItem item(String text, Runnable action) {
    var item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private void save(String name, String text) {
    var chooser = new FileChooser();
    chooser.setInitialFileName(name);
    File file = chooser.showSaveDialog(getScene().getWindow());
    if (file != null) {
      try {
        FileTrees.writeWhole(file.toPath(), text.getBytes(UTF_8));
      } catch (HotloopException e) {
        new Alert(Alert.AlertType.ERROR, e.summary()).show();
      }
    }
  }
}
