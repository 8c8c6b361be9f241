package dev.hotloop.shell.window.setup;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.plugin.TargetTrial;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.plugin.Workspaces;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.project.ProjectFile;
import dev.hotloop.core.project.ProjectWriter;
import dev.hotloop.core.project.Target;
import dev.hotloop.core.project.TargetTables;
import dev.hotloop.core.remote.Device;
import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.viewer.plugin.Workbench;
import dev.hotloop.viewer.widgets.Buttons;
import dev.hotloop.viewer.widgets.Prose;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Adds, tests and picks the machines that a project runs on. */
public final class TargetsPage extends ScrollPane {

  /** What the page needs of the open project. */
  public interface Owner {
    ObservableValue<String> target();

    void chooseTarget(String name);

    /** The result completes once the workspace follows that file. */
    CompletableFuture<?> reloadFrom(Path origin);
  }

  private record Trial(boolean passed, String text) {}

  private final Workbench workbench;
  private final Owner owner;
  private final VBox list = new VBox(14);
  private final TargetForm form = new TargetForm();
  private final Label heading = Controls.heading("Add a target");
  private final Label problem = Controls.label("", "form-state");
  private final Map<Target, Trial> trials = new HashMap<>();
  private final Subscription following;

  public TargetsPage(Workbench workbench, Owner owner) {
    this.workbench = workbench;
    this.owner = owner;
    setId("targets-page");
    getStylesheets()
        .add(requireNonNull(TargetsPage.class.getResource("form.css")).toExternalForm());
    problem.setId("target-problem");
    problem.setWrapText(true);
    problem.pseudoClassStateChanged(Styles.STATE_DANGER, true);
    Button save = button("target-save", "Save", this::save);
    save.getStyleClass().add(Styles.ACCENT);
    var column =
        new VBox(
            Controls.label("Targets", "form-title"),
            list,
            heading,
            form,
            new HBox(
                8,
                problem,
                Controls.spacer(),
                button("target-clear", "Clear", () -> edit(TargetForm.blank())),
                save));
    column.getStyleClass().addAll("form-fields", "form-column");
    column.setMaxWidth(860);
    setContent(column);
    setFitToWidth(true);
    following = owner.target().subscribe(_ -> refresh());
  }

  public void dispose() {
    following.unsubscribe();
  }

  private void refresh() {
    list.getChildren().setAll(workbench.workspace().project().allTargets().map(this::row).toList());
  }

  private Node row(Target target) {
    boolean inUse = target.name().equals(owner.target().getValue());
    Button use =
        button(
            "use-" + target.name(),
            inUse ? "In use" : "Use",
            () -> owner.chooseTarget(target.name()));
    use.setDisable(inUse);
    use.setMinWidth(70);
    var line =
        new HBox(
            8,
            new VBox(
                Controls.label(target.name(), Styles.TEXT_BOLD),
                Controls.label(target.describe(), "muted")),
            Controls.spacer());
    if (!target.equals(Target.LOCAL)) {
      line.getChildren()
          .addAll(
              Buttons.icon(
                  "edit-" + target.name(), Feather.EDIT_2, "Change it", () -> edit(target)),
              Buttons.icon(
                  "remove-" + target.name(),
                  Feather.TRASH_2,
                  "Remove it from hotloop.toml",
                  () -> write(target.name(), null)));
    }
    line.getChildren().addAll(button("test-" + target.name(), "Test", () -> test(target)), use);
    line.setAlignment(Pos.CENTER_LEFT);
    Trial trial = trials.get(target);
    if (trial == null) {
      return line;
    }
    Label result = Controls.label(Prose.quoted(trial.text()), "form-remark");
    result.setId("trial-" + target.name());
    result.setWrapText(true);
    result.setMinHeight(USE_PREF_SIZE);
    result.setGraphic(new FontIcon(trial.passed() ? Feather.CHECK : Feather.X));
    result.pseudoClassStateChanged(Styles.STATE_DANGER, !trial.passed());
    return new VBox(4, line, result);
  }

  private void test(Target target) {
    Workspace open = workbench.workspace();
    workbench.run(
        "Testing " + target.name(),
        job -> {
          Project project = open.device().map(Device::original).orElse(open.project());
          // On a small cluster, the node that this workspace holds may be the only one.
          open.device().ifPresent(device -> device.release(job));
          try (Workspace there =
              Workspaces.open(project, target, open.toolchain(), open.services(), job)) {
            return new Trial(true, TargetTrial.run(there, job));
          } catch (HotloopException e) {
            return new Trial(false, String.valueOf(e.getMessage()));
          }
        },
        trial -> {
          trials.put(target, trial);
          refresh();
        });
  }

  private void edit(Target target) {
    form.show(target);
    heading.setText(
        (target.name().isEmpty() ? "Add a target" : "Change the target").toUpperCase(Locale.ROOT));
    problem.setText("");
  }

  private void save() {
    try {
      write(form.replaces(), form.target());
    } catch (HotloopException e) {
      problem.setText(e.summary());
    }
  }

  /** A project that has no file gets one. */
  private void write(String replaced, @Nullable Target target) {
    if (replaced.equals(owner.target().getValue())) {
      owner.chooseTarget(Target.LOCAL.name());
    }
    Workspace workspace = workbench.workspace();
    workbench.run(
        "Saving the targets",
        job -> {
          ProjectSetup setup = ProjectSetup.of(workspace.project().origin(), "", job);
          if (setup.editor() != null && !workspace.project().scope().isEmpty()) {
            throw HotloopException.badInput(
                "A lone file has no targets, and " + setup.file() + " is another project's.",
                "Open that project.");
          }
          String before =
              setup.editor() == null
                  ? ProjectWriter.text(setup.settings())
                  : ProjectFile.text(setup.file());
          String text = TargetTables.edited(setup.file(), before, replaced, target);
          if (setup.editor() == null) {
            ProjectWriter.create(setup.file(), text);
          } else {
            setup.editor().save(text);
          }
          return setup.file();
        },
        file -> {
          var _ =
              owner
                  .reloadFrom(file)
                  .thenRun(() -> {
                    edit(TargetForm.blank());
                    refresh();
                  });
        });
  }

  private static Button button(String id, String label, Runnable action) {
    var button = new Button(label);
    button.setId(id);
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }
}
