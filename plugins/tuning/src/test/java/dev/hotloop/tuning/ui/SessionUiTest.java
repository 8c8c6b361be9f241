package dev.hotloop.tuning.ui;

import static dev.hotloop.tuning.ui.ScriptedSearch.trial;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.process.Command;
import dev.hotloop.core.process.Processes;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.tuning.Programs;
import dev.hotloop.tuning.TuningPlugin;
import dev.hotloop.tuning.export.Exports;
import dev.hotloop.tuning.search.SteeringProbe;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneRequest;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.Tuner;
import dev.hotloop.tuning.steps.Step;
import dev.hotloop.viewer.chart.ThemedChart;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.TestWorkbench;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.stage.Stage;
import org.jfree.chart.entity.EntityCollection;
import org.jfree.chart.fx.ChartCanvas;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.robot.Motion;

/** The tuning session, with real clicks, builds and predictions. */
class SessionUiTest {
  private static final List<Trial> TRIALS =
      List.of(
          trial(1, 1.1, 1.2),
          trial(2, 1.6, 2.0, 2.2, 2.1),
          trial(3, 1.4),
          trial(4, 3.0, Trial.Status.WRONG, "standard output, line 1"));

  @TempDir Path folder;
  private final ScriptedSearch script = new ScriptedSearch();
  private Searches.Engine engine = script;
  private Workspace workspace;
  private TestWorkbench bench;
  private Stage stage;
  private FxRobot robot;
  private ScriptedSearch.Call search;
  private SteeringProbe steering;

  @BeforeEach
  void open() {
    Project project = TestProjects.single(folder, "main.c", Programs.SQUARES, "-O2");
    workspace = Workspaces.open(project, TestProjects.TOOLCHAIN, new Services(List.of()));
    robot = Fx.robot();
    bench = new TestWorkbench(workspace);
    var ui =
        new PluginUi() {
          @Override
          public String pluginId() {
            return TuningPlugin.ID;
          }

          @Override
          public PluginView open(Workbench workbench) {
            return new TuningView(
                workbench,
                (on, request, steer, listener, job) ->
                    engine.tune(on, request, steer, listener, job));
          }
        };
    stage = Fx.show(1000, 980, () -> bench.install(ui));
    Fx.run(() -> this.<ComboBox<String>>node("#compare-budget").setValue("1ms"));
  }

  @AfterEach
  void close() {
    closeDocuments();
    bench.close();
    Fx.closeAll();
    workspace.close();
  }

  private void closeDocuments() {
    Fx.run(
        () -> stage.getScene().getRoot().lookupAll(".tab-pane").forEach(SessionUiTest::closeTabs));
  }

  private static void closeTabs(Node pane) {
    for (Tab tab : List.copyOf(((TabPane) pane).getTabs())) {
      if (tab.getOnClosed() != null) {
        tab.getTabPane().getTabs().remove(tab);
        tab.getOnClosed().handle(null);
      }
    }
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // As TestFX's own lookup is.
  private <T extends Node> T node(String query) {
    return robot.lookup(query).query();
  }

  private String text(String query) {
    return Fx.call(() -> this.<Labeled>node(query).getText());
  }

  private void awaitText(String query, String part) {
    Fx.waitUntil(
        query + " has " + part,
        () ->
            robot.lookup(query).queryAllAs(Labeled.class).stream()
                .anyMatch(it -> String.valueOf(it.getText()).contains(part)));
  }

  private void click(String query) {
    Fx.settle();
    robot.clickOn(query, Motion.DIRECT);
    Fx.settle();
  }

  private void clickRow(int number, MouseButton button) {
    Fx.settle();
    Node cell =
        Fx.call(() ->
            table().lookupAll(".table-cell.trial-changes").stream()
                .filter(it ->
                    ((Labeled) it).getText().equals("-unroll-count=" + number)
                        && it.getParent().isVisible())
                .findFirst()
                .orElseThrow());
    robot.clickOn(cell, Motion.DIRECT, button);
    Fx.settle();
  }

  private TableView<Trial> table() {
    return node("#tune-trials");
  }

  private List<Integer> rows() {
    return Fx.call(() -> table().getItems().stream().map(Trial::number).toList());
  }

  private List<Integer> selected() {
    return Fx.call(
        () -> table().getSelectionModel().getSelectedItems().stream().map(Trial::number).toList());
  }

  private void start(List<Trial> trials) {
    script.started = new CompletableFuture<>();
    click("#tune");
    search = Fx.await(script.started);
    steering = new SteeringProbe(search.steering());
    report(trials);
  }

  private void report(List<Trial> trials) {
    trials.forEach(search.listener()::trial);
    Fx.waitUntil("the trials show", () -> Set.copyOf(table().getItems()).containsAll(trials));
    Fx.settle();
  }

  private void setOptions(String options) {
    Fx.run(() -> this.<TextArea>node("#tune-opt-options").setText(options));
  }

  @Test
  void theTableKeepsItsOrderAndSelectionWhileTrialsChange() {
    start(TRIALS);
    assertThat(rows()).containsExactly(2, 1, 3, 4);
    assertThat(text("#tune-best")).isEqualTo("Best so far: ~2.10×, trial 2");
    assertThat(text("#tune-tally")).startsWith("4 variants, 2 measured, 1 ruled out");
    awaitText(".table-cell", "wrong output: standard output, line 1");

    clickRow(3, MouseButton.PRIMARY);
    assertThat(text("#tune-prediction"))
        .isEqualTo("Predicted speed-up 1.40× (95% interval 1.12 to 1.75)");
    report(List.of(trial(3, 1.4, 2.5), trial(5, 0.9)));
    assertThat(rows()).containsExactly(3, 2, 1, 4, 5);
    assertThat(selected()).containsExactly(3);

    click("Predicted (95%)");
    assertThat(rows()).containsExactly(4, 2, 3, 1, 5);
    click("#tune-filter");
    robot.write("wrong", 0);
    assertThat(rows()).containsExactly(4);
    clickRow(4, MouseButton.PRIMARY);
    assertThat(text("#tune-caption")).isEqualTo("wrong output: standard output, line 1");
  }

  @Test
  void aClickOnADotSelectsItsTrialAmongThousands() {
    var random = new Random(4);
    var trials =
        new ArrayList<>(
            IntStream.rangeClosed(1, 2500)
                .mapToObj(n -> trial(n, 0.7 + random.nextDouble()))
                .toList());
    trials.set(1233, trial(1234, 2.5, 4.0));
    start(trials);
    Fx.run(() -> this.<TextField>node("#tune-filter").setText("#77"));

    for (String chart : List.of("#tune-progress", "#tune-accuracy")) {
      Fx.run(() -> table().getSelectionModel().clearSelection());
      Fx.settle();
      robot.clickOn(Fx.call(() -> dotOf(1234, chart)), Motion.DIRECT);
      Fx.settle();
      assertThat(selected()).containsExactly(1234);
    }
  }

  private Point2D dotOf(int number, String chart) {
    var canvas = (ChartCanvas) this.<ThemedChart>node(chart).getChildrenUnmodifiable().getFirst();
    EntityCollection all = canvas.getRenderingInfo().getEntityCollection();
    var box =
        IntStream.range(0, all.getEntityCount())
            .mapToObj(all::getEntity)
            .filter(entity -> TrialDots.trialAt(entity).orElse(0) == number)
            .findFirst()
            .orElseThrow()
            .getArea()
            .getBounds2D();
    return canvas.localToScreen(box.getCenterX(), box.getCenterY());
  }

  @Test
  void pausePinBanAndFinishReachTheSearch() {
    start(TRIALS);
    click("#tune-pause");
    assertThat(steering.paused()).isTrue();
    assertThat(text("#tune-headline")).isEqualTo("Paused");
    Fx.press(KeyCode.SHIFT, KeyCode.F9);
    assertThat(steering.paused()).isFalse();

    clickRow(3, MouseButton.PRIMARY);
    Fx.press(KeyCode.P);
    assertThat(steering.takePins()).isEqualTo(Map.of(3, true));

    Fx.waitUntil(
        "the names are read",
        () -> !this.<ListView<String>>node("#tune-ban-list").getItems().isEmpty());
    clickRow(1, MouseButton.SECONDARY);
    click("#trial-ban--unroll-count");
    click("#tune-tab-bans");
    click("#tune-ban-search");
    robot.write("licm", 0);
    Fx.press(KeyCode.ENTER);
    assertThat(steering.banned()).containsExactlyInAnyOrder("-unroll-count", "licm");
    click("#unban--unroll-count");
    assertThat(steering.banned()).containsExactly("licm");
    assertThat(text("#tune-best")).as("every trial runs licm, so none can win").isEmpty();

    click("#tune-finish");
    assertThat(steering.finishing()).isTrue();

    bench.cancel();
    awaitText("#tune-remark", "trials are kept");
    start(TRIALS);
    assertThat(search.request().resume()).isTrue();
    assertThat(steering.banned()).as("bans outlast a search").containsExactly("licm");
  }

  @Test
  void anEditedListIsPredictedCheckedAndProposed() {
    start(TRIALS);
    clickRow(2, MouseButton.PRIMARY);
    setOptions("-force-vector-width=4");
    awaitText("#tune-prediction", "reorder floating-point sums");
    setOptions("-unroll-count=8");
    awaitText("#tune-prediction", "Predicted speed-up");

    clickRow(1, MouseButton.PRIMARY);
    assertThat(text("#tune-editor-title"))
        .as("a click loses no edit")
        .isEqualTo("Your list, from trial 2");
    click("#tune-measure");
    awaitText("#tune-prediction", "measures it next");
    assertThat(steering.nextProposal()).contains(trial(8, 1).variant().recipe());

    search.listener().trial(SteeringProbe.pinned(trial(8, 1)));
    awaitText("#tune-editor-title", "Trial 8");
    assertThat(selected()).containsExactly(8);

    setOptions("-unroll-count=9");
    clickRow(1, MouseButton.PRIMARY);
    click("#tune-load-selected");
    assertThat(text("#tune-editor-title")).isEqualTo("Trial 1");
    assertThat(bench.failures()).isEmpty();
  }

  @Test
  void twoVariantsAreComparedAndSteppedThroughDuringTheSearch() {
    start(TRIALS);
    Fx.run(() -> table().getSelectionModel().selectIndices(0, 1));
    assertThat(text("#tune-compare")).isEqualTo("Compare 2 with 1");
    click("#tune-compare");
    awaitText("#compare-checked", "checked");
    awaitText(".side-name", "trial 2");
    assertThat(steering.paused()).as("the search goes on afterwards").isFalse();

    click("#tune");
    clickRow(3, MouseButton.PRIMARY);
    click("#tune-steps");
    awaitText("#steps-summary", "steps changed it");
    ListView<Step> steps = node("#steps-list");
    Step first = Fx.call(() -> steps.getSelectionModel().getSelectedItem());
    Fx.press(KeyCode.F8);
    Step second = Fx.call(() -> steps.getSelectionModel().getSelectedItem());
    assertThat(Fx.call(() -> steps.getItems().stream().filter(Step::changed).limit(2).toList()))
        .containsExactly(first, second);
    awaitText("#diff-position", "difference 1 of");
    awaitText("#diff-b .label", "after " + second.pass());
    assertThat(bench.failures()).isEmpty();
  }

  @Test
  void theResultIsShownExportedAndReopened() {
    start(TRIALS);
    search.end().complete(ScriptedSearch.won(TRIALS.get(1), TRIALS));
    awaitText("#tune-verdict", "2.00× faster than the baseline");
    assertThat(text("#tune-speedup")).contains("1.90 to 2.10");
    assertThat(text("#tune-checked")).isEqualTo("checked");
    awaitText("#tune-contributions .label", "~1.90×");
    awaitText("#tune-contributions .label", "out of time");

    Fx.run(() -> {
      this.<ExportButton>node("#tune-export").writeBuildFiles(folder.resolve("out"));
      this.<ExportButton>node("#tune-export").writeExecutable(folder.resolve("tuned"));
    });
    Fx.waitUntil("both are written", bench::isIdle);
    assertThat(bench.failures()).isEmpty();
    assertThat(folder.resolve("out").resolve(Exports.RECIPE)).content().contains("-unroll-count=2");
    assertThat(Processes.run(Command.of(folder.resolve("tuned")), Job.silent()).stdout())
        .isEqualTo("332833500\n");

    Node live = node("#tune-document");
    StoredResult stored = workspace.store().latest(TuneResult.KIND).orElseThrow();
    assertThat(Fx.call(() -> bench.view().reopen(stored))).isTrue();
    Fx.waitUntil("it is open", () -> bench.isIdle() && live.getScene() == null);
    assertThat(text("#tune-verdict")).startsWith("2.00×");
    assertThat(rows()).containsExactly(2, 1, 3, 4);
    assertThat(selected()).containsExactly(2);

    Fx.run(() -> this.<ExportButton>node("#tune-export").writeExecutable(folder.resolve("again")));
    Fx.waitUntil("it is written", bench::isIdle);
    assertThat(folder.resolve("again")).isExecutable();

    TestProjects.write(
        workspace.project().root().resolve("main.c"), Programs.SQUARES.replace("1000", "999"));
    Fx.run(() -> this.<ExportButton>node("#tune-export").writeExecutable(folder.resolve("stale")));
    Fx.waitUntil("it is refused", bench::isIdle);
    assertThat(bench.failures().toString()).contains("changed since this search");
    assertThat(folder.resolve("stale")).doesNotExist();
  }

  @Test
  void closingTheTabEndsAPausedSearch() {
    start(TRIALS);
    click("#tune-pause");
    closeDocuments();

    Fx.waitUntil("the search ends", bench::isIdle);
    assertThat(search.end()).isCancelled();
  }

  @Test
  void aRealSearchEndsWithAVerdict() {
    engine =
        (on, asked, steer, listener, job) ->
            Tuner.tune(
                on,
                new TuneRequest(
                    Duration.ofSeconds(1),
                    true,
                    asked.polly(),
                    null,
                    Set.of(),
                    asked.strategy(),
                    1,
                    false,
                    4),
                steer,
                listener,
                job);
    click("#tune-more");
    click("#tune-with-polly");
    click("#tune");
    Fx.waitUntil("the search ends", bench::isIdle);

    assertThat(bench.failures()).isEmpty();
    assertThat(text("#tune-provenance")).isEqualTo("measured");
    assertThat(text("#tune-checked")).isEqualTo("checked");
    assertThat(Fx.call(() -> List.copyOf(table().getItems())))
        .isNotEmpty()
        .noneMatch(trial -> trial.optimization().toString().contains("polly"));
  }

  @Test
  void aSearchThatRunsNothingCallsEveryFigureAPrediction() {
    click("#tune-more");
    click("#tune-with-runs");
    start(TRIALS);
    assertThat(search.request().measure()).isFalse();
    assertThat(text("#tune-best")).isEqualTo("Best prediction so far: 1.60×, trial 2");

    search.end().complete(ScriptedSearch.predicted(TRIALS.get(2), TRIALS));
    awaitText("#tune-verdict", "Predicted: 1.40×");
    assertThat(text("#tune-provenance")).isEqualTo("predicted");
    assertThat(text("#tune-checked")).isEqualTo("unchecked");
  }
}
