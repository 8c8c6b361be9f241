package dev.hotloop.tiling.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tiling.Fixtures;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.Screenshots;
import dev.hotloop.viewer.testing.TestWorkbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TilingFlowTest {
  @TempDir Path folder;

  @Test
  void planApplyAndUndo() throws IOException {
    String source =
        Fixtures.PRODUCT.replace(
            "    multiply();\n    multiply();",
            "    for (int i = 0; i < N; i++)\n        for (int j = 0; j < N; j++)\n            c[i][j] = a[i][j];\n    multiply();");
    Fx.start();
    try (Workspace workspace =
            Fixtures.open(TestProjects.single(folder, "product.c", source, "-O3"));
        TestWorkbench workbench = Fx.call(() -> new TestWorkbench(workspace))) {
      var stage = Fx.show(1400, 900, () -> workbench.install(new TilingUi()));
      var robot = Fx.robot();
      Fx.run(() ->
          workbench.view().actions().getFirst().more().stream()
              .filter(CheckMenuItem.class::isInstance)
              .findFirst()
              .ifPresent(item -> ((CheckMenuItem) item).setSelected(true)));
      robot.clickOn("#tile");
      Fx.waitUntil(
          "the verdict",
          () -> text("#tiling-verdict").contains("predicted") || !workbench.failures().isEmpty());
      assertThat(workbench.failures()).isEmpty();
      Fx.settle();
      Screenshots.save(stage.getScene(), "tiling");

      String planned = text("#tiling-words");
      Fx.run(() -> robot.lookup("#tiling-registers").queryAs(Slider.class).setValue(0));
      Fx.waitUntil("a smaller block", () -> !text("#tiling-words").equals(planned));
      Fx.run(() -> robot.lookup("#tiling-size-0-2").queryAs(Slider.class).setValue(2));
      assertThat(Fx.call(() -> text("#tiling-words"))).contains("k=4");

      robot.clickOn("#tiling-apply");
      Fx.waitUntil("the change", () -> text("#tiling-outcome").startsWith("Changed"));
      assertThat(Files.readString(folder.resolve("product.c"))).contains("/* Hotloop: ");
      robot.clickOn("#tiling-undo");
      Fx.waitUntil("the undo", () -> text("#tiling-outcome").startsWith("Restored"));
      assertThat(Files.readString(folder.resolve("product.c"))).isEqualTo(source);

      Files.writeString(folder.resolve("product.c"), source + "// mine\n");
      robot.clickOn("#tiling-apply");
      Fx.waitUntil("the refusal", () -> text("#tiling-outcome").contains("has changed"));
      assertThat(Files.readString(folder.resolve("product.c"))).isEqualTo(source + "// mine\n");

      robot.clickOn("#tiling-viewer");
      Fx.waitUntil("the marked source", () -> workbench.shown().isPresent());
      assertThat(workbench.shown().get().annotations().findings())
          .anySatisfy(finding -> assertThat(finding.summary()).isEqualTo("Nest transformed"));
    } finally {
      Fx.closeAll();
    }
  }

  private static String text(String query) {
    return Fx.robot().lookup(query).tryQueryAs(Label.class).map(Label::getText).orElse("");
  }
}
