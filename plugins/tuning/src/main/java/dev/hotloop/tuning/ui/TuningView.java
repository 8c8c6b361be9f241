package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Variant;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.TimingPlan;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.Comparer;
import dev.hotloop.tuning.compare.Matchup;
import dev.hotloop.tuning.compare.SideChoice;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.steps.Stepper;
import dev.hotloop.tuning.steps.Subject;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Runs one open project's searches, comparisons and steps, and shows each in its document. */
final class TuningView implements PluginView, VariantActions {
  private static final String DOCK = "pass-lists";
  private static final String DOCUMENT = "comparison";
  private static final String STEPS_DOCUMENT = "steps";
  private static final Duration DEMO_BUDGET = Duration.ofSeconds(3);

  private final Workbench workbench;
  private final PassListsPanel panel;
  private final Searches searches;

  TuningView(Workbench workbench, Searches.Engine engine) {
    this.workbench = workbench;
    panel = new PassListsPanel(workbench, this::comparePanel, this);
    searches = new Searches(workbench, engine, this);
  }

  @Override
  public List<PluginAction> actions() {
    return List.of(
        searches.action(),
        new PluginAction(
            "compare",
            "Compare",
            Feather.COLUMNS,
            "Check and time pass list B against pass list A",
            KeyCombination.keyCombination("F6"),
            this::comparePanel),
        new PluginAction(
            "compare-edit",
            "Compare with my edit",
            Feather.EDIT_3,
            "Check and time the sources as you saved them against the version built before",
            KeyCombination.keyCombination("Shift+F6"),
            () -> compare("Comparing with your edit", Matchup::ofEdit, panel.plan())));
  }

  @Override
  public List<Dock> docks() {
    return List.of(new Dock(DOCK, "Pass lists", Dock.Side.PANEL, panel));
  }

  @Override
  public boolean reopen(StoredResult result) {
    if (result.kind().equals(TuneResult.KIND)) {
      searches.reopen(result);
      return true;
    }
    if (!result.kind().equals(CompareResult.KIND)) {
      return false;
    }
    searches.runNow(
        "Opening " + result.title(),
        withWorkspace((workspace, _) -> Comparer.reopen(workspace.store(), result)),
        this::show);
    return true;
  }

  @Override
  public CompletableFuture<?> demo() {
    workbench.reveal(DOCK);
    return compare(
        "Comparing O1 with O3",
        (workspace, job) ->
            Matchup.of(new SideChoice.Passes("O1"), new SideChoice.Passes("O3"), workspace, job),
        new TimingPlan(DEMO_BUDGET, true));
  }

  @Override
  public void close() {
    panel.dispose();
  }

  @Override
  public void compare(Variant a, Variant b) {
    compare(
        "Comparing " + b.name() + " with " + a.name(),
        (_, _) -> new Matchup(Variant.BASELINE, a, b, null),
        panel.plan());
  }

  @Override
  public void step(Variant variant, @Nullable String file) {
    Anchor selected = workbench.selection().current().anchor();
    CodeSnapshot code = workbench.shownCode();
    trace(
        variant,
        () ->
            new Subject(
                file, null, selected == null ? List.of() : Subject.hintsAt(code, selected)));
  }

  private void trace(Variant variant, Supplier<Subject> subject) {
    searches.runNow(
        "Stepping through " + variant.name(),
        withWorkspace(
            (workspace, job) -> Stepper.trace(workspace, variant.recipe(), subject.get(), job)),
        trace -> {
          var document =
              new StepsDocument(
                  trace,
                  function ->
                      trace(
                          variant, () -> new Subject(trace.file(), function.symbol(), List.of())));
          workbench.openDocument(
              STEPS_DOCUMENT, "Steps of " + variant.name(), document, document::dispose);
        });
  }

  private void comparePanel() {
    workbench.reveal(DOCK);
    SideChoice a = panel.choice(Comparison.Side.A);
    SideChoice b = panel.choice(Comparison.Side.B);
    compare(
        "Comparing B with A", (workspace, job) -> Matchup.of(a, b, workspace, job), panel.plan());
  }

  @com.google.errorprone.annotations.CanIgnoreReturnValue
  private CompletableFuture<?> compare(
      String title, BiFunction<Workspace, Job, Matchup> matchup, TimingPlan plan) {
    boolean withLoops = panel.wantsLoops();
    return searches.runNow(
        title,
        withWorkspace((workspace, job) ->
            Comparer.compare(workspace, matchup.apply(workspace, job), plan, withLoops, job)),
        this::show);
  }

  private <T> Function<Job, T> withWorkspace(BiFunction<Workspace, Job, T> work) {
    Workspace workspace = workbench.workspace();
    return job -> work.apply(workspace, job);
  }

  private void show(Comparer.Outcome outcome) {
    var document = new CompareDocument(outcome, workbench.theme());
    workbench.openDocument(DOCUMENT, outcome.result().title(), document, document::dispose);
  }
}
