package dev.hotloop.cpi.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.CallNode;
import dev.hotloop.core.profile.ExecutedFlow;
import dev.hotloop.core.profile.Profile;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.testing.TestProjects;
import dev.hotloop.cpi.CpiPlugin;
import dev.hotloop.cpi.MissTable;
import dev.hotloop.cpi.ProfiledCode;
import dev.hotloop.cpi.Programs;
import dev.hotloop.cpi.diagnose.Diagnosis;
import dev.hotloop.cpi.sample.Misses;
import dev.hotloop.cpi.view.Records;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.testing.Fx;
import dev.hotloop.viewer.testing.TestWorkbench;
import dev.hotloop.viewer.theme.Theme;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.TreeTableRow;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;

/** The views on a profile written by hand, so that every figure is known. */
class ProfileViewsTest implements FileAsker {
  @TempDir Path folder;
  private Workspace workspace;
  private TestWorkbench bench;
  private Stage stage;
  private FxRobot robot;

  /** In main a loop loads, and then calls a helper that calls the C library. */
  private static Records program(long loadSamples) {
    var made = new Records(loadSamples + 210);
    made.source =
        List.of("int main() {", "", "for (;;)", "p = *p;", "n++;", "", "", "", "helper();");
    made.function("main", 0x100, loadSamples, 10 * loadSamples);
    made.function("memcpy", Listing.NO_ADDRESS, 200, null);
    made.function("helper", 0x200, 10, 50L);
    made.instruction("main", 0x100, "mov rax, qword ptr [rax]", 4, loadSamples, 0, 1000L);
    made.instruction("helper", 0x200, "ret", 9, 10, 10, 50L);
    made.instruction("main", 0x104, "inc rbx", 5, 0, loadSamples, 1000L);
    made.lines.add(new Profile.LineCost(Records.FILE, 4, made.cost(loadSamples, 1000L)));
    made.lines.add(new Profile.LineCost(Records.FILE, 9, made.cost(10, 50L)));
    made.loop("chase", null, "main", 0x100, 3, loadSamples, 1000);
    made.sourceLoops.add(
        new Profile.SourceLoopCost(Records.written("main", 3), made.cost(loadSamples, 4000L)));
    int main = made.call(CallNode.NO_PARENT, "main", null, 0);
    made.call(main, "main", "chase", loadSamples);
    made.call(made.call(main, "helper", null, 10), "memcpy", null, 200);
    made.flows.add(
        new ExecutedFlow(
            Records.MODULE,
            0x100,
            List.of(
                new ExecutedFlow.Block(0x100, 0x100, 1000L, "chase", made.cost(loadSamples, 1000L)),
                new ExecutedFlow.Block(0x104, 0x104, 1000L, "chase", made.cost(0, 1000L))),
            List.of(new ExecutedFlow.Edge(0, 1, 1000L), new ExecutedFlow.Edge(1, 0, 990L))));
    var finding =
        new Finding(
            Anchor.instruction(Records.MODULE, 0x100),
            Finding.Severity.WARNING,
            "profile",
            "Cache-missing load",
            "It waits.",
            "Call `prefetch` early.");
    made.misses =
        List.of(
            MissTable.of(
                new Misses(
                    Misses.Kind.FIRST_LEVEL_CACHE,
                    Provenance.SIMULATED,
                    Map.of(
                        finding.anchor(),
                        900L,
                        Anchor.instruction(Records.MODULE, 0x104),
                        7L,
                        Anchor.instruction(Records.MODULE, 0x200),
                        40L))),
            MissTable.of(new Misses(Misses.Kind.BRANCH, Provenance.SIMULATED, Map.of())));
    made.diagnosis =
        new Diagnosis(
            List.of(
                new Diagnosis.Cause(
                    Diagnosis.Kind.CACHE_MISS, finding, Records.at(4), "chase", 0.6)),
            List.of(new Diagnosis.Bound("chase", 100, "znver3", "load latency")),
            List.of());
    return made;
  }

  @Override
  public Optional<Path> toOpen(String title, Path start) {
    return Optional.of(folder.resolve("absent.data"));
  }

  @Override
  public Optional<Path> toSave(String title, Path start, String name) {
    return Optional.of(folder.resolve(name));
  }

  @BeforeEach
  void open() {
    workspace = Programs.open(TestProjects.single(folder, "main.c", "int main(void) {}\n"));
    program(1600).result().saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
    program(400).result().saveTo(workspace.store(), dev.hotloop.core.job.Job.silent());
    robot = Fx.robot();
    bench = new TestWorkbench(workspace);
    PluginUi ui =
        new PluginUi() {
          @Override
          public String pluginId() {
            return CpiPlugin.ID;
          }

          @Override
          public PluginView open(Workbench workbench) {
            return new CpiView(workbench, ProfileViewsTest.this);
          }
        };
    stage = Fx.show(1000, 900, () -> bench.install(ui));
    StoredResult latest = workspace.store().latest(ProfiledCode.KIND).orElseThrow();
    Fx.run(() -> bench.view().reopen(latest));
    await("#inspector", "Loop at a.c:3");
  }

  @AfterEach
  void close() {
    Fx.closeAll();
    bench.close();
    workspace.close();
    assertThat(bench.failures()).isEmpty();
  }

  @Test
  void theInspectorGivesErrorBarsHeadroomCausesAndRawSamples() {
    assertThat(text("#inspector"))
        .contains(
            "CPI|100|± 9.80",
            "400, ±10%",
            "100, simulated",
            "up to 4.00×",
            "Cache-missing load",
            "a.c:4, 60.0%");
    assertThat(bench.shown().orElseThrow().annotations().findings())
        .extracting(Finding::anchor)
        .containsExactly(Anchor.instruction(Records.MODULE, 0x100), Anchor.source(Records.FILE, 4));
    Selection before = selection();

    robot.clickOn("#raw-samples");
    await("#inspector", "inc rbx");
    assertThat(bench.shown().orElseThrow().annotations().heat())
        .containsKey(Anchor.source(Records.FILE, 5))
        .doesNotContainKey(Anchor.source(Records.FILE, 4));
    assertThat(selection()).isEqualTo(before);
    robot.clickOn("#raw-samples");
    await("#inspector", "mov rax");

    robot.clickOn("#export-menu").clickOn("#export-folded");
    Fx.waitUntil(
        "it is written", () -> Files.exists(folder.resolve("profile.folded")) && bench.isIdle());
    assertThat(folder.resolve("profile.folded")).content().contains("main;loop a.c:3 400000");
  }

  @Test
  void storedMissesShowForTheLoopAndBesideTheCode() {
    assertThat(text("#inspector"))
        .contains("Misses in one run, simulated|L1 misses|907|Branch misses|none seen");
    assertThat(bench.shown().orElseThrow().annotations().columns())
        .filteredOn(column -> column.title().equals("L1 miss"))
        .singleElement()
        .satisfies(column -> {
          assertThat(column.provenance()).isEqualTo(Provenance.SIMULATED);
          assertThat(column.cells())
              .containsEntry(Anchor.source(Records.FILE, 4), new Annotations.Cell("900", false))
              .containsEntry(
                  Anchor.instruction(Records.MODULE, 0x200), new Annotations.Cell("40", false));
        });
  }

  @Test
  void functionsAndFindingsDriveTheSelection() {
    reveal("hot-functions");
    click("#function-table", "memcpy");
    await("#function-footer", "CPI is unknown. It is not the project's code.");
    robot.clickOn("#functions-calls");
    click("#call-tree", "helper");
    await("#inspector", "10, too few to trust");
    assertThat(Fx.call(() -> node("#inspector-cpi").getPseudoClassStates())).contains(Figure.ROUGH);

    reveal("findings");
    assertThat(text("#finding-list")).contains("It waits.", "Call |prefetch| early.");
    robot.clickOn(".finding-row");
    await("#inspector", "Loop at a.c:3");
    assertThat(selection())
        .isEqualTo(new Selection(Anchor.instruction(Records.MODULE, 0x100), "chase"));
    assertThat(selectedRow("#call-tree")).contains("main");
  }

  @Test
  void theFlameGraphHoversSelectsZoomsAndSearches() {
    reveal("flames");
    robot.clickOn(flame(0.8, 3));
    await("#flame-caption", "memcpy in app    Total: 32.8% (samples: 200, ±14%)");
    await("#inspector", "in helper");
    robot.doubleClickOn(flame(0.8, 2));
    Fx.settle();
    robot.moveTo(flame(0.1, 2));
    await("#flame-caption", "helper in app");
    robot.clickOn("#flame-reset").clickOn(flame(0.1, 2));
    await("#inspector", "Loop at a.c:3");
    robot.clickOn("#flame-search").write("LOOP");
    await("#flame-found", "65.6% of the cycles");
  }

  @Test
  void theControlFlowFollowsAndDrivesTheSelection() {
    reveal("control-flow");
    await("#flow-caption", "2 blocks ran");
    Anchor second = Anchor.instruction(Records.MODULE, 0x104);
    Point2D before = block(second);
    robot.drag(before).dropBy(60, 0);
    Fx.waitUntil("the graph has moved", () -> blockNow(second).getX() > before.getX() + 30);
    assertThat(selection().anchor()).isNotEqualTo(second);
    robot.clickOn(block(second));
    Fx.waitUntil(
        "the block is selected",
        () -> bench.selection().current().equals(new Selection(second, "chase")));

    robot.clickOn("#flow-enlarge");
    Fx.waitUntil(
        "both graphs are drawn",
        () -> stage.getScene().getRoot().lookupAll("#flow-graph").size() == 2);
    Fx.run(() -> bench.setTheme(Theme.DARK));
    Fx.run(() -> bench.selection().select(new Selection(Anchor.source(Records.FILE, 2), null)));
    await(".root", "No function to draw");
  }

  @Test
  void theDifferenceNamesRealChangesOnly() {
    Fx.run(() -> bench.selection().select(Selection.NONE));
    robot.clickOn("#profile-more").clickOn("#profile-difference");
    await("#difference-table", "less time, −75%");
    click("#difference-table", "a.c:3 in main");
    await("#inspector", "Loop at a.c:3");
    robot.clickOn("#difference-functions");
    await("#difference-table", "within noise");
    assertThat(selectedRow("#difference-table")).contains("main", "less time");
  }

  @Test
  void otherCodeInTheViewerGetsNoneOfTheProfilesCosts() {
    CodeSnapshot edited = program(1).result().code();
    Fx.run(() -> {
      bench.show(new AnnotatedCode("Build", edited, Annotations.NONE));
      bench.selection().select(new Selection(Anchor.source(Records.FILE, 4), null));
    });
    await("#inspector", "Whole program");
    click("#loop-tree", "main:3");
    await("#inspector", "Loop at a.c:3");
    assertThat(bench.shown().orElseThrow().title()).isEqualTo("Profile of baseline");
  }

  @Test
  void aRecordingThatCannotBeImportedLeavesTheProfileOnShow() {
    robot.clickOn("#profile-more").clickOn("#profile-import");
    Fx.waitUntil("it is refused", () -> !bench.failures().isEmpty());
    assertThat(bench.failures().removeFirst())
        .isInstanceOf(HotloopException.class)
        .hasMessageContaining("absent.data");
    assertThat(text("#inspector")).contains("Loop at a.c:3");
  }

  private Point2D flame(double across, int row) {
    return Fx.call(() -> {
      Region graph = (Region) node("#flame-graph");
      return graph.localToScreen(across * graph.getWidth(), 6 + (row + 0.5) * FlamePicture.ROW);
    });
  }

  private Point2D block(Anchor instruction) {
    return Fx.call(() -> blockNow(instruction));
  }

  private Point2D blockNow(Anchor instruction) {
    FlowPicture graph = (FlowPicture) node("#flow-graph");
    double y = graph.getHeight() / 2;
    double x =
        IntStream.range(0, (int) graph.getWidth())
            .filter(at -> graph.instructionAt(at, y).equals(Optional.of(instruction)))
            .average()
            .orElseThrow();
    return graph.localToScreen(x, y);
  }

  private void reveal(String dock) {
    Fx.run(() -> bench.reveal(dock));
    Fx.settle();
  }

  private Selection selection() {
    return Fx.call(() -> bench.selection().current());
  }

  private void click(String selector, String words) {
    await(selector, words);
    robot.clickOn(
        Fx.call(() ->
            texts(node(selector))
                .filter(text -> text.getText().equals(words))
                .findFirst()
                .orElseThrow()));
  }

  private String selectedRow(String tree) {
    return Fx.call(() ->
        node(tree).lookupAll(".tree-table-row-cell").stream()
            .filter(row -> ((TreeTableRow<?>) row).isSelected())
            .map(ProfileViewsTest::joined)
            .collect(Collectors.joining()));
  }

  private void await(String selector, String words) {
    Fx.waitUntil(selector + " says " + words, () -> joined(node(selector)).contains(words));
    Fx.settle();
  }

  private String text(String selector) {
    return Fx.call(() -> joined(node(selector)));
  }

  private Node node(String selector) {
    return stage.getScene().lookup(selector);
  }

  private static String joined(Node node) {
    return texts(node).map(Text::getText).collect(Collectors.joining("|"));
  }

  private static Stream<Text> texts(Node node) {
    return switch (node) {
      case null -> Stream.empty();
      case Node hidden when !hidden.isVisible() -> Stream.empty();
      case Text text -> Stream.of(text);
      case Parent parent ->
          parent.getChildrenUnmodifiable().stream().flatMap(ProfileViewsTest::texts);
      default -> Stream.empty();
    };
  }
}
