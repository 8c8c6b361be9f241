package dev.hotloop.shell.window.navigate;

import dev.hotloop.core.store.StoredResult;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The project's stored results, newest first. */
public final class ResultList extends PickList<StoredResult> {

  public ResultList(Consumer<StoredResult> open) {
    super(
        "results",
        "Every finished result is kept here, with the code that it was made from. Start with a button in the toolbar.",
        open);
  }

  public void show(List<StoredResult> results) {
    setRows(results);
  }

  @Override
  Row row(StoredResult result) {
    return new Row(Feather.ARCHIVE, result.title(), result.when(), result.title());
  }

  @Override
  Pane arrange(Label name, Label aside) {
    var text = new VBox(name, aside);
    text.setAlignment(Pos.CENTER_LEFT);
    return text;
  }
}
