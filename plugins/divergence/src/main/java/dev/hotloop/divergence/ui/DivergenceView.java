package dev.hotloop.divergence.ui;

import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import dev.hotloop.divergence.analysis.Spread;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.kernel.Survey;
import dev.hotloop.divergence.study.DivergeRequest;
import dev.hotloop.divergence.study.DivergenceResult;
import dev.hotloop.divergence.study.Diverger;
import dev.hotloop.divergence.study.Study;
import dev.hotloop.divergence.study.StudyAnnotations;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.diff.DiffViewer;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCombination;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Runs one open project's studies, and keeps the panes on the selected branch. */
final class DivergenceView implements PluginView {
  private static final String BRANCHES = "divergence-list";
  private static final String BRANCH = "divergence-branch";
  private static final String FUSION = "divergence-fusion";
  private static final String KERNELS = "divergence-kernels";

  private record Shown(Study study, StudyAnnotations places, Annotations annotations) {
    static Shown of(Study study, Workspace workspace) {
      var places = new StudyAnnotations(study, workspace.project().root());
      return new Shown(study, places, places.build());
    }

    List<DivergenceResult.Branch> branches() {
      return study.result().branches();
    }
  }

  private final Workbench workbench;
  private final Function<Path, Optional<Path>> askForFolder;
  private final BranchTable table =
      Parts.styled(new BranchTable(() -> study(false, null), this::choose));
  private final BranchInspector inspector = Parts.styled(new BranchInspector(this::follow));
  private final FusionPane fusion =
      Parts.styled(
          new FusionPane(() -> study(true, null), this::compare, this::export, this::choose));
  private final KernelsPane kernels =
      Parts.styled(new KernelsPane(hazard -> goTo(hazard.file(), hazard.line(), null)));
  private final CheckMenuItem simulate = new CheckMenuItem("Simulate the launches");
  private @Nullable Target gpu;
  private final Subscription following;
  private int width;
  private @Nullable Shown shown;

  /** The function asks for a folder to export to, given one to start in. */
  DivergenceView(Workbench workbench, Function<Path, Optional<Path>> askForFolder) {
    this.workbench = workbench;
    this.askForFolder = askForFolder;
    simulate.setSelected(true);
    following = workbench.selection().currentProperty().subscribe(this::selected);
  }

  @Override
  public List<PluginAction> actions() {
    var items = new ArrayList<MenuItem>();
    var widths = new ToggleGroup();
    for (int lanes : List.of(0, 32, 64)) {
      var item =
          new RadioMenuItem(
              lanes == 0 ? "Warps as wide as the target's" : "Warps of " + lanes + " lanes");
      item.setId("diverge-warp-" + lanes);
      item.setToggleGroup(widths);
      item.setSelected(lanes == width);
      item.setOnAction(_ -> width = lanes);
      items.add(item);
    }
    items.addAll(List.of(new SeparatorMenuItem(), simulate, new SeparatorMenuItem()));
    var machines = new ToggleGroup();
    for (Target target :
        Stream.concat(
                Stream.of(Target.LOCAL),
                workbench.workspace().project().targets().stream()
                    .filter(each -> each.access() instanceof Target.Ssh))
            .toList()) {
      var item =
          new RadioMenuItem(
              "Also run them on the GPU of "
                  + (target.equals(Target.LOCAL) ? "this machine" : target.name()));
      item.setMnemonicParsing(false);
      item.setToggleGroup(machines);
      item.setOnAction(_ -> gpu = target);
      items.add(item);
    }
    var none = new RadioMenuItem("Use no GPU");
    none.setToggleGroup(machines);
    none.setSelected(true);
    none.setOnAction(_ -> gpu = null);
    items.add(none);
    return List.of(
        new PluginAction(
            "diverge",
            "Divergence",
            Feather.GIT_BRANCH,
            "Show which branches of GPU kernels split a warp",
            KeyCombination.keyCombination("F12"),
            () -> study(false, null),
            items));
  }

  @Override
  public List<Dock> docks() {
    return List.of(
        new Dock(BRANCHES, "Branches", Dock.Side.NAVIGATOR, table),
        new Dock(BRANCH, "Branch", Dock.Side.INSPECTOR, inspector),
        new Dock(FUSION, "Fusion", Dock.Side.PANEL, fusion),
        new Dock(KERNELS, "Kernels", Dock.Side.PANEL, kernels));
  }

  /** GPU code cannot be profiled, so its project does not open with an invitation to that. */
  @Override
  public void start() {
    if (workbench.workspace().project().build().units().stream()
        .anyMatch(unit -> unit.language().isForGpus())) {
      List.of(BRANCHES, BRANCH, KERNELS).forEach(workbench::reveal);
    }
  }

  private void study(boolean fuse, @Nullable Path export) {
    Workspace workspace = workbench.workspace();
    boolean run = simulate.isSelected() && !workspace.project().launches().isEmpty();
    var request =
        new DivergeRequest(
            new Survey.Settings(width, Uniformity.Rules.FULL),
            null,
            run,
            fuse,
            gpu,
            false,
            export,
            null);
    workbench.run(
        fuse ? "Fusing branches" : "Analysing divergence",
        job -> {
          Study study = Diverger.study(workspace, request, job);
          if (export != null) {
            job.note(
                "Wrote "
                    + Formats.counted(study.result().files().size(), "file", "files")
                    + " to "
                    + export
                    + ".");
          }
          return Shown.of(study, workspace);
        },
        this::show);
  }

  private void export() {
    askForFolder
        .apply(workbench.workspace().project().root())
        .ifPresent(folder -> study(true, folder));
  }

  @Override
  public boolean reopen(StoredResult stored) {
    if (!stored.kind().equals(DivergenceResult.KIND)) {
      return false;
    }
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Opening " + stored.title(),
        _ -> Shown.of(Study.load(workspace.store(), stored), workspace),
        this::show);
    return true;
  }

  private void show(Shown next) {
    shown = next;
    DivergenceResult result = next.study().result();
    table.show(result);
    fusion.show(next.study());
    kernels.show(result);
    inspector.clear();
    workbench.show(new AnnotatedCode("Divergence", next.study().code(), next.annotations()));
    List.of(BRANCHES, BRANCH, result.fusions().isEmpty() ? KERNELS : FUSION)
        .forEach(workbench::reveal);
    next.branches().stream()
        .min(Comparator.comparing(branch -> branch.verdict() == Spread.UNIFORM))
        .ifPresent(this::choose);
  }

  private void choose(DivergenceResult.Branch branch) {
    if (shown != null) {
      goTo(
          branch.file(), branch.line(), StudyAnnotations.rangeId(shown.branches().indexOf(branch)));
    }
  }

  private void choose(DivergenceResult.Fusion site) {
    if (shown != null) {
      shown.branches().stream()
          .filter(site::isOf)
          .findFirst()
          .ifPresentOrElse(this::choose, () -> goTo(site.file(), site.line(), null));
    }
  }

  /** The branch stays selected, so that its other causes stay in view. */
  private void follow(DivergenceResult.Link cause) {
    goTo(cause.file(), cause.line(), workbench.selection().current().rangeId());
  }

  private void goTo(String file, int line, @Nullable String rangeId) {
    Shown now = shown;
    if (now != null) {
      if (!workbench.shows(now.annotations())) {
        workbench.show(new AnnotatedCode("Divergence", now.study().code(), now.annotations()));
      }
      workbench.goTo(new Selection(now.places().anchor(file, line), rangeId));
    }
  }

  private void selected(Selection selection) {
    Shown now = shown;
    if (now == null || !workbench.shows(now.annotations())) {
      return;
    }
    int index =
        IntStream.range(0, now.branches().size())
            .filter(i -> StudyAnnotations.rangeId(i).equals(selection.rangeId()))
            .findFirst()
            .orElse(-1);
    table.select(index);
    if (index < 0) {
      inspector.clear();
      return;
    }
    DivergenceResult.Branch branch = now.branches().get(index);
    inspector.show(
        branch,
        now.study().result().kernels().stream()
            .filter(kernel -> kernel.file().equals(branch.unit()))
            .findFirst()
            .orElseThrow()
            .warp());
    fusion.select(branch);
  }

  private void compare() {
    if (shown != null) {
      var diff = new DiffViewer();
      workbench.openDocument("divergence-diff", "Before and after fusion", diff, diff::dispose);
      diff.show("As compiled", shown.study().code().ir(), "Fused", shown.study().fused());
    }
  }

  @Override
  public void close() {
    following.unsubscribe();
  }
}
