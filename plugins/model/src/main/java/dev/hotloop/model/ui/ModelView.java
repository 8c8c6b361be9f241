package dev.hotloop.model.ui;

import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.model.study.LoopAnnotations;
import dev.hotloop.model.study.ModelRequest;
import dev.hotloop.model.study.ModelResult;
import dev.hotloop.model.study.Modeller;
import dev.hotloop.model.study.Study;
import dev.hotloop.viewer.AnnotatedCode;
import dev.hotloop.viewer.Selection;
import dev.hotloop.viewer.plugin.Dock;
import dev.hotloop.viewer.plugin.PluginAction;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Compiles one open project's models, and shows each in its document. */
final class ModelView implements PluginView {
  private final Workbench workbench;
  private @Nullable String subject;

  ModelView(Workbench workbench) {
    this.workbench = workbench;
  }

  @Override
  public List<PluginAction> actions() {
    return List.of(
        new PluginAction(
            "model",
            "Model",
            Feather.TRENDING_UP,
            "Compile a formula for the run time, and see what stops it scaling",
            KeyCombination.keyCombination("Shift+F12"),
            () -> study(ModelRequest.of(subject, Map.of()))));
  }

  @Override
  public List<Dock> docks() {
    return List.of();
  }

  private void study(ModelRequest request) {
    Workspace workspace = workbench.workspace();
    workbench.run(
        request.calibrate() ? "Calibrating" : request.measure() ? "Measuring" : "Modelling",
        job -> {
          Study study = Modeller.study(workspace, request, job);
          study.save(workspace.store(), job);
          return study;
        },
        this::show);
  }

  @Override
  public boolean reopen(StoredResult stored) {
    if (!stored.kind().equals(ModelResult.KIND)) {
      return false;
    }
    Store store = workbench.workspace().store();
    workbench.run("Opening " + stored.title(), job -> Study.load(store, stored, job), this::show);
    return true;
  }

  private void show(Study study) {
    subject = study.result().name();
    var code =
        new AnnotatedCode(
            "Model of " + subject,
            study.code(),
            LoopAnnotations.of(study.result(), workbench.workspace().project().root()));
    Runnable showSource =
        () -> {
          workbench.show(code);
          code.annotations().findings().stream()
              .findFirst()
              .ifPresent(first -> workbench.goTo(new Selection(first.anchor(), null)));
        };
    workbench.openDocument(
        "model",
        "Model",
        new ModelDocument(study, workbench.theme(), this::study, showSource),
        () -> {});
  }
}
