package dev.hotloop.shell.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.job.MachineLock;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Sample;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.viewer.SelectionModel;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window's own flows, with a scripted plugin in place of the bundled ones. */
class WindowTest {
  private static final String SOURCE =
      """
      #include <stdio.h>
      __attribute__((noinline)) int triangle(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += i ^ n;
        return sum;
      }
      int main(int argc, char **argv) { printf("%d\\n", triangle(argc * 100)); }
      """;

  private static final String STALE = "#stale-banner";

  @TempDir Path temporary;

  private final ScriptedPlugin plugin = new ScriptedPlugin("scripted");
  private Path project;
  private WindowDriver driver;

  @BeforeEach
  void writeProject() {
    project = temporary.resolve("my proj é");
    TestProjects.write(project.resolve("main.c"), SOURCE);
    TestProjects.write(
        project.resolve("hotloop.toml"), "[build]\nsources = [\"*.c\"]\nflags = [\"-O2\"]\n");
  }

  @AfterEach
  void closeWindow() {
    if (driver != null) {
      driver.close();
    }
  }

  private void start(Path path, PluginUi... plugins) {
    start(new WindowRequest(path, false), plugins);
  }

  private void start(WindowRequest request, PluginUi... plugins) {
    closeWindow();
    driver =
        new WindowDriver(
            temporary.resolve("settings"), () -> ScriptedPlugin.installed(plugins), request);
    driver.waitUntilIdle();
  }

  @Test
  void aGpuProjectOpensWithAnInvitationToAnalyseIt() {
    Path kernel = TestProjects.write(temporary.resolve("gpu/k.cl"), "__kernel void k() {}\n");
    driver =
        new WindowDriver(
            temporary.resolve("settings"),
            WindowPlugins::discover,
            new WindowRequest(kernel, false));

    driver.waitForText("#navigator-docks", "No kernel analysed yet");
    assertThat(driver.text("#navigator-docks")).doesNotContain("No profile yet");
    assertThat(driver.text("#panel-docks")).doesNotContain("was found");
  }

  @Test
  void openingShowsTheSourcesAndLeavesNoTrace() {
    start(project, plugin);

    driver.waitForText("#documents", "int triangle(int n)");
    assertThat(driver.stage.getTitle()).startsWith("my proj é");
    assertThat(driver.text("#status-bar"))
        .contains("LLVM " + TestProjects.TOOLCHAIN.llvmVersion(), "scripted is here");
    assertThat(project.resolve(".hotloop")).doesNotExist();
  }

  @Test
  void buildShowsIrAndAssemblyAndSearchFindsAFunction() {
    start(project, plugin);

    driver.click("#build");
    driver.waitForText("#status-bar", "Build: done");
    driver.waitForText("#documents", "define ");
    driver.press(KeyCode.CONTROL, KeyCode.K);
    driver.robot.write("trian");
    Fx.waitUntil("suggestions are shown", () -> !driver.shown(".suggestion").isEmpty());
    driver.press(KeyCode.ENTER);

    SelectionModel selection = driver.workbench().selection();
    Fx.waitUntil(
        "the function is selected",
        () -> selection.current().anchor() != null && selection.current().anchor().position() < 6);
    assertThat(selection.current().anchor().listing())
        .isEqualTo(project.resolve("main.c").toString());
    driver.press(KeyCode.CONTROL, KeyCode.L);
    assertThat(driver.text("#log")).contains("exit 0");
  }

  @Test
  void aSourceThatDoesNotCompileShowsTheCompilersWords() {
    TestProjects.write(project.resolve("main.c"), "int main(void) { return nowhere; }\n");
    start(project);

    driver.click("#build");

    driver.waitForText("#failure-detail", "undeclared identifier 'nowhere'");
    driver.click("#dismiss-failure");
    assertThat(driver.shows("#failure")).isFalse();
  }

  @Test
  void anUnexpectedFaultKeepsItsStackTraceForTheLog() {
    plugin.work =
        (_, job) -> {
          job.note("Mind the gap.");
          throw new IllegalStateException("out of tea");
        };
    start(project, plugin);

    driver.press(KeyCode.F9);

    driver.waitForText("#failure", "Try failed");
    driver.waitForText("#notes", "Mind the gap.");
    assertThat(driver.text("#failure")).doesNotContain("IllegalStateException");
    driver.click("#tab-log");
    driver.click("#log", "Try failed");
    assertThat(driver.text("#log-detail")).contains("IllegalStateException: out of tea");

    plugin.work = (_, _) -> {};
    driver.click("#scripted");
    driver.waitForText("#status-bar", "Try: done");
    assertThat(driver.shows("#notes")).isFalse();
  }

  @Test
  void cancelEndsTheChildAndWhatWaitsBehindIt() {
    start(project, plugin);
    ProcessHandle child = startEndlessChild();
    driver.click("#scripted");
    driver.waitForText("#status-bar", "1 more waiting");

    driver.click("#cancel");

    driver.waitForText("#status-bar", "Try: cancelled");
    assertThat(child.isAlive()).isFalse();
    assertThat(plugin.events).isEmpty();
    assertThat(driver.shows("#failure")).isFalse();
  }

  @Test
  void workBesideALongJobRunsAtOnceAndIsCancelledAlone() {
    start(project, plugin);
    ProcessHandle child = startEndlessChild();
    Workbench workbench = driver.workbench();

    Integer quick = Fx.await(Fx.call(() -> workbench.runBeside("Quick", _ -> 7, _ -> {})));
    assertThat(quick).isEqualTo(7);
    CompletableFuture<?> slow =
        Fx.call(() ->
            workbench.runBeside(
                "Slow", job -> Processes.run(Command.of(List.of("sleep", "4322")), job), _ -> {}));
    driver.waitForText("#status-bar", "Slow");
    driver.click("#cancel");

    Fx.waitUntil("it is cancelled", slow::isCancelled);
    driver.waitForText("#status-bar", "Try");
    assertThat(child.isAlive()).isTrue();
  }

  @Test
  void nothingIsLoggedOnScreenWhileAProgramIsTimed() {
    var timing = new CompletableFuture<Boolean>();
    var timed = new CompletableFuture<Boolean>();
    plugin.work =
        (_, job) -> {
          try (var _ = MachineLock.timing(job);
              var _ = job.onCancel(() -> timed.complete(true))) {
            job.note("Noisy machine.");
            timing.complete(true);
            timed.join();
          }
        };
    start(project, plugin);
    driver.click("#scripted");
    Fx.await(timing);

    driver.click("#scripted");
    driver.waitForText("#status-bar", "1 more waiting");
    assertThat(driver.shows("#notes")).isFalse();
    assertThat(driver.shows(".progress-bar:indeterminate")).isFalse();

    timed.complete(true);
    driver.waitForText("#notes", "Noisy machine.");
  }

  @Test
  void noChildOutlivesTheWindow() {
    start(project, plugin);
    ProcessHandle child = startEndlessChild();

    driver.close();

    assertThat(child.isAlive()).isFalse();
    assertThat(plugin.events).containsExactly("closed");
  }

  private ProcessHandle startEndlessChild() {
    plugin.work = (_, job) -> Processes.run(Command.of(List.of("sleep", "4321")), job);
    driver.click("#scripted");
    Supplier<Optional<ProcessHandle>> child =
        () ->
            ProcessHandle.current()
                .children()
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 4321"))
                .findFirst();
    Fx.waitUntil("the child runs", () -> child.get().isPresent());
    return child.get().orElseThrow();
  }

  @Test
  void aJobSeesTheEditedProjectAndABadEditLosesNothing() {
    plugin.work =
        (workspace, _) ->
            plugin.events.add(
                workspace.project().build().units().size()
                    + " units, "
                    + workspace.project().run().args());
    start(project, plugin);

    TestProjects.write(project.resolve("hotloop.toml"), "[build]\nsorces = [\"*.c\"]\n");
    driver.click("#scripted");
    driver.waitForText("#failure", "sorces");
    assertThat(plugin.events).isEmpty();
    assertThat(driver.text("#documents")).contains("triangle");

    TestProjects.write(
        project.resolve("hotloop.toml"), "[build]\nsources = [\"*.c\"]\n[run]\nargs = [\"7\"]\n");
    TestProjects.write(project.resolve("more.c"), "int one_more;\n");
    driver.click("#scripted");
    plugin.awaitEvent("2 units, [7]");
    assertThat(driver.shows("#failure")).isFalse();
    driver.click("#tab-files");
    driver.click("#files", "more.c");
    driver.waitForText("#documents", "one_more");
  }

  @Test
  void theLatestResultReopensOnItsOwnTextAndIsStaleAfterAnEdit() {
    var count = new AtomicInteger();
    plugin.work =
        (workspace, _) -> {
          var listing =
              new Listing(
                  Layer.SOURCE,
                  project.resolve("main.c").toString(),
                  SOURCE.lines().map(Listing.Line::plain).toList(),
                  List.of());
          workspace
              .store()
              .save(
                  ScriptedPlugin.KIND,
                  "Try " + count.incrementAndGet(),
                  0,
                  List.of(new CodeSnapshot(List.of(listing), List.of(), List.of(), List.of())));
        };
    start(project, plugin);
    driver.click("#scripted");
    driver.click("#scripted");
    driver.click("#tab-results");
    driver.waitForText("#results", "Try 2");
    driver.click("#results", "Try 1");
    plugin.awaitEvent("reopened Try 1");
    assertThat(driver.shows(STALE)).isFalse();

    TestProjects.write(project.resolve("main.c"), SOURCE.replace("triangle", "square"));
    start(project, plugin);

    plugin.awaitEvent("reopened Try 2");
    Fx.waitUntil("the result is marked stale", () -> !driver.shown(STALE).isEmpty());
    assertThat(driver.text("#documents")).contains("triangle").doesNotContain("square");

    TestProjects.write(project.resolve("main.c"), "\uFEFF" + SOURCE.replace("\n", "\r\n"));
    Fx.run(() -> driver.window.session().orElseThrow().noticeEdits());
    Fx.waitUntil("the same text is not stale", () -> driver.shown(STALE).isEmpty());
  }

  @Test
  void aDocumentTakesTheSideDocksRoomAndGivesItBack() {
    start(project, plugin);
    Workbench workbench = driver.workbench();

    Fx.run(() ->
        workbench.openDocument(
            "a", "First", new Label("one"), () -> plugin.events.add("first closed")));
    assertThat(driver.shows("#scripted-navigator")).isFalse();
    assertThat(driver.shows("#scripted-inspector")).isFalse();
    driver.click("#rail-scripted-inspector");
    assertThat(driver.shows("#scripted-inspector")).isTrue();

    Fx.run(() ->
        workbench.openDocument(
            "a", "Second", new Label("two"), () -> plugin.events.add("second closed")));
    assertThat(driver.text("#documents")).contains("Second").doesNotContain("First");
    driver.press(KeyCode.CONTROL, KeyCode.W);

    assertThat(plugin.events).containsExactly("first closed", "second closed");
    assertThat(driver.shows("#scripted-navigator")).isTrue();
  }

  @Test
  void layoutThemeAndRecentProjectsAreRemembered() {
    start(project, plugin);
    Theme before = driver.workbench().theme().getValue();
    driver.click("#toggle-inspector");
    driver.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.T);

    start((Path) null, plugin);
    driver.click(".recent-row", "my proj é");
    driver.waitForText("#documents", "triangle");

    assertThat(driver.workbench().theme().getValue()).isNotEqualTo(before);
    assertThat(driver.shows("#scripted-inspector")).isFalse();
    assertThat(driver.shows("#scripted-navigator")).isTrue();

    FileTrees.delete(project);
    driver.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.W);
    assertThat(driver.text(".recent-row")).contains("not found");
    driver.click("#forget");
    assertThat(driver.shows(".recent-row")).isFalse();
  }

  @Test
  void aFolderThatCannotBeOpenedOffersTheFormAndKeepsTheOpenProject() throws IOException {
    start(project, plugin);
    Path empty = Files.createDirectory(temporary.resolve("empty"));

    Fx.await(Fx.call(() -> driver.window.open(empty)));

    assertThat(driver.text("#failure")).contains("Set up a project");
    assertThat(driver.workbench().workspace().project().root()).isEqualTo(project);
    assertThat(plugin.events).isEmpty();
  }

  @Test
  void aPluginThatFailsToStartCostsOnlyItself() {
    PluginUi broken =
        new PluginUi() {
          @Override
          public String pluginId() {
            return "broken";
          }

          @Override
          public PluginView open(Workbench workbench) {
            throw new NoClassDefFoundError("gone");
          }
        };
    start(project, broken, plugin);

    assertThat(driver.text("#failure")).contains("plugin broken");
    driver.click("#scripted");
    plugin.awaitEvent("done");
  }

  @Test
  void theDemoGivesEachPluginItsTurn() {
    var second = new ScriptedPlugin("second");
    second.work =
        (workspace, _) -> second.events.add(workspace.project().name() + " after " + plugin.events);

    start(new WindowRequest(null, true), plugin, second);

    second.awaitEvent("demo");
    assertThat(second.events).containsExactly(Sample.DEMO + " after [demo]", "demo");
  }

  @Test
  void theHelpSheetListsThePluginsKeys() {
    start(project, plugin);

    driver.press(KeyCode.F1);
    assertThat(driver.text("#help-sheet")).contains("TryF9");
    driver.press(KeyCode.ESCAPE);

    Fx.waitUntil("the sheet is gone", () -> driver.shown("#help-sheet").isEmpty());
  }
}
