package dev.hotloop.shell.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.project.Project;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.Screenshots;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Setting up a project without writing TOML. */
class ProjectFormTest {
  private static final String MAIN = "int main(void) { return 0; }\n";

  @TempDir Path temporary;
  private WindowDriver driver;

  @AfterEach
  void closeWindow() {
    driver.close();
  }

  private void start(Path path) {
    driver =
        new WindowDriver(
            temporary.resolve("settings"),
            () -> ScriptedPlugin.installed(),
            new WindowRequest(path, false));
    driver.waitUntilIdle();
  }

  private void fill(String selector, String text) {
    Fx.run(() -> ((TextInputControl) driver.shown(selector).getFirst()).setText(text));
  }

  private Project project() {
    return driver.workbench().workspace().project();
  }

  @Test
  void theToolbarPicksATargetAndGoesBack() {
    Path folder = temporary.resolve("project");
    TestProjects.write(folder.resolve("main.c"), MAIN);
    TestProjects.write(
        folder.resolve("hotloop.toml"),
        "[build]\nsources = [\"main.c\"]\n[targets.my_phone]\ntriple = \"aarch64-linux-gnu\"\ncpu = \"cortex-a55\"\n");
    start(folder);
    IntConsumer pick =
        item ->
            Fx.run(() ->
                ((MenuButton) driver.shown("#target").getFirst()).getItems().get(item).fire());

    pick.accept(1);
    driver.waitForText("#target", "my_phone");
    driver.runJob("#build");
    assertThat(project().build().units().getFirst().flags()).contains("-mcpu=cortex-a55");

    pick.accept(0);
    driver.waitForText("#target", "This machine");
    assertThat(project().build().units().getFirst().flags()).contains("-march=native");
  }

  @Test
  void aFolderOfSeveralProgramsBecomesAProject() {
    Path folder = temporary.resolve("my proj é");
    TestProjects.write(folder.resolve("first.c"), MAIN);
    TestProjects.write(folder.resolve("second.c"), MAIN);
    start(null);

    driver.click("#set-up");
    Fx.waitUntil(
        "the folder can be typed",
        () -> {
          var field = driver.shown("#setting-folder").getFirst();
          return field.equals(field.getScene().getFocusOwner());
        });
    fill("#setting-folder", folder.toString());
    driver.press(KeyCode.ENTER);
    driver.waitForText("#project-preview", "sources = [\"first.c\"]");
    Fx.run(() ->
        ((ComboBox<?>) driver.shown("#setting-program").getFirst()).getSelectionModel().select(1));
    driver.waitForText("#project-preview", "sources = [\"second.c\"]");
    fill("#setting-flags", "-O2 '-DX");
    driver.click("#form-save");
    driver.waitForText("#form-state", "Flags: A ' is never closed");
    Screenshots.save(driver.stage.getScene(), "project-form");
    assertThat(folder.resolve("hotloop.toml")).doesNotExist();

    fill("#setting-flags", "-O2");
    driver.waitForText("#form-state", "Ready: 1 source.");
    driver.click("#form-save");

    driver.waitForText("#documents", "int main(void)");
    assertThat(project().build().units()).hasSize(1);
    assertThat(project().build().units().getFirst().source()).hasFileName("second.c");
  }

  @Test
  void theOpenProjectsSettingsChangeOnlyOnSave() {
    Path file = temporary.resolve("code/hotloop.toml");
    TestProjects.write(file.resolveSibling("main.c"), MAIN);
    TestProjects.write(file, "# Mine.\n[build]\nsources = [\"main.c\"]\n");
    start(file);

    driver.press(KeyCode.CONTROL, KeyCode.COMMA);
    driver.waitForText("#form-state", "Ready");
    fill("#setting-args", "12");
    driver.click("#form-cancel");
    driver.waitForText("#documents", "int main(void)");
    assertThat(file).content().doesNotContain("12");

    driver.press(KeyCode.CONTROL, KeyCode.COMMA);
    driver.waitForText("#form-state", "Ready");
    fill("#setting-args", "34 'five six'");
    driver.click("#form-save");
    driver.waitForText("#documents", "int main(void)");
    driver.waitUntilIdle();
    assertThat(project().run().args()).containsExactly("34", "five six");
    assertThat(file).content().startsWith("# Mine.\n");
  }

  @Test
  void theTargetsPageAddsTestsPicksAndRemoves() {
    Path folder = temporary.resolve("project");
    TestProjects.write(folder.resolve("main.c"), MAIN);
    start(folder);
    Fx.run(() -> ((MenuButton) driver.shown("#target").getFirst()).getItems().getLast().fire());
    driver.click("#target-save");
    driver.waitForText("#target-problem", "Name the host");
    fill("#target-name", "phone");
    Fx.run(() -> driver.node("#target-way", ComboBox.class).getSelectionModel().selectLast());
    fill("#target-triple", "aarch64-linux-gnu");
    fill("#target-cpu", "cortex-a55");
    driver.click("#target-save");
    driver.click("#test-phone");
    driver.waitForText("#trial-phone", "ran under QEMU");
    assertThat(folder.resolve("hotloop.toml")).content().contains("[targets.phone]", "main.c");
    driver.click("#use-phone");
    driver.waitForText("#use-phone", "In use");
    Screenshots.save(driver.stage.getScene(), "targets");
    driver.click("#remove-phone");
    Fx.waitUntil("it is gone", () -> driver.shown("#use-phone").isEmpty());
    assertThat(project().targets()).isEmpty();
    assertThat(project().build().units().getFirst().flags()).contains("-march=native");
  }
}
