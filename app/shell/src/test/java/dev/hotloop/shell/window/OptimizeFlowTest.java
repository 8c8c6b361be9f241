package dev.hotloop.shell.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.build.Recipe;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.build.patch.Patch;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.RemedyProvider;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.Screenshots;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Optimize and the history, with real clicks. A remedy of known worth stands in for the searches.
 */
class OptimizeFlowTest {
  private static final String LOOP = "  for (volatile int i = 0; i < 30000000; i++);";
  private static final String PROGRAM =
      "#include <stdio.h>\nint main(void) {\n" + LOOP + "\n  puts(\"done\");\n}\n";

  private final List<RemedyProvider.Request> requests = new CopyOnWriteArrayList<>();

  private final RemedyProvider shortening =
      new RemedyProvider() {
        @Override
        public String name() {
          return "Shortening";
        }

        @Override
        public Stage stage() {
          return Stage.SOURCE;
        }

        @Override
        public Remedy propose(Workspace workspace, Request request, Job job) {
          requests.add(request);
          return new Remedy(
              new Variant(
                  "short",
                  Recipe.BASELINE,
                  Patch.between("main.c", List.of(LOOP), List.of(LOOP.replace("30", "3")))),
              "1 idea",
              List.of("fewer rounds"));
        }
      };

  @TempDir Path folder;

  @Test
  void aLoopIsOptimizedAndItsResultsAreNamedComparedAndDeleted() {
    Path source = TestProjects.write(folder.resolve("project/main.c"), PROGRAM);
    WindowPlugins real = WindowPlugins.discover();
    var services =
        new Services(
            Stream.concat(
                    real.services().all(Object.class).stream()
                        .filter(service -> !(service instanceof RemedyProvider)),
                    Stream.of(shortening))
                .toList());
    try (var driver =
        new WindowDriver(
            folder.resolve("settings"),
            () -> new WindowPlugins(services, real.uis(), List.of()),
            new WindowRequest(source, false))) {
      driver.waitUntilIdle();
      driver.runJob("#profile");
      Fx.waitUntil("a loop is selected", () -> !driver.shown("#optimize-loop").isEmpty());
      Fx.run(() -> driver.node("#optimize-loop", Button.class).fire());
      driver.waitForText("#optimize-page", "faster than your build");
      assertThat(driver.text("#optimize-page"))
          .contains(
              "with the same output", "fewer rounds", "all counted code", "Export the patch…");
      assertThat(requests)
          .singleElement()
          .matches(
              request -> request.exclusive() && request.regions().getFirst().start().line() == 3);

      Workbench workbench = driver.workbench();
      Fx.run(() -> workbench.reveal("results"));
      Fx.run(() -> driver.node("#results", ListView.class).getSelectionModel().clearAndSelect(0));
      driver.click("#result-rename");
      Fx.run(() -> driver.node("#result-name", TextField.class).setText("my best"));
      driver.press(KeyCode.ENTER);
      driver.waitForText("#results", "my best");

      Fx.run(() -> driver.node("#results", ListView.class).getSelectionModel().selectAll());
      driver.click("#result-compare");
      driver.waitForText("#documents", "B is #2 my best");
      Screenshots.save(driver.stage.getScene(), "two-results");

      Fx.run(() -> workbench.reveal("results"));
      Fx.run(() -> driver.node("#result-delete", MenuButton.class).getItems().getFirst().fire());
      driver.waitForText("#results", "Every finished result is kept here");
      assertThat(workbench.workspace().store().results()).isEmpty();
    }
  }
}
