package dev.hotloop.shell.window;

import dev.hotloop.shell.window.controls.Controls;
import dev.hotloop.shell.window.job.Jobs;
import dev.hotloop.shell.window.workbench.ProjectSession;
import dev.hotloop.viewer.plugin.PluginAction;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.scene.input.KeyCombination;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The window's own commands, and the keys of every command. */
final class WindowCommands {
  final PluginAction openFolder;
  final PluginAction openFile;
  final PluginAction setUp;
  final PluginAction projectSettings;
  final PluginAction closeProject;
  final PluginAction theme;
  final PluginAction help;
  final PluginAction quit;

  private final PluginAction cancel;
  private final MainWindow window;
  private final Stage stage;
  private final WindowFrame frame;
  private final Set<KeyCombination> bound = new HashSet<>();

  WindowCommands(MainWindow window, Stage stage, WindowFrame frame, Jobs jobs) {
    this.window = window;
    this.stage = stage;
    this.frame = frame;
    openFolder =
        Controls.action(
            "open-folder",
            "Open folder…",
            Feather.FOLDER,
            "With sources, a hotloop.toml or a compile database",
            "Shortcut+O",
            this::chooseFolder);
    openFile =
        Controls.action(
            "open-file",
            "Open file…",
            Feather.FILE_TEXT,
            "A source, kernel or IR file, or a compile database",
            "Shortcut+Shift+O",
            this::chooseFile);
    setUp =
        Controls.action(
            "set-up",
            "Set up a project…",
            Feather.SLIDERS,
            "Choose sources, flags and a workload in a form",
            "Shortcut+N",
            () -> window.setUp(null, window::open));
    projectSettings =
        Controls.action(
            "project-settings",
            "Project settings…",
            Feather.SETTINGS,
            "Sources, flags, workload and output check",
            "Shortcut+Comma",
            this::editProject);
    closeProject =
        Controls.action(
            "close-project",
            "Close project",
            Feather.HOME,
            "Back to the welcome page",
            "Shortcut+Shift+W",
            window::closeProject);
    theme =
        Controls.action(
            "theme",
            "Switch theme",
            Feather.MOON,
            "Switch between light and dark",
            "Shortcut+Shift+T",
            frame::switchTheme);
    help =
        Controls.action(
            "help",
            "Keyboard shortcuts",
            Feather.HELP_CIRCLE,
            "Keyboard shortcuts",
            "F1",
            this::showHelp);
    cancel =
        Controls.action(
            "cancel-jobs",
            "Cancel",
            Feather.X,
            "Cancel the running and waiting jobs",
            "Shortcut+Period",
            jobs::cancelShown);
    quit =
        Controls.action(
            "quit", "Quit", Feather.LOG_OUT, "Close the window", "Shortcut+Q", stage::close);
  }

  List<PluginAction> waysToStart() {
    return List.of(openFolder, openFile, setUp);
  }

  private List<PluginAction> own() {
    return List.of(
        openFolder, openFile, setUp, projectSettings, closeProject, cancel, theme, help, quit);
  }

  /** Makes a project's action bring the project to the front, and clear the failure before it. */
  PluginAction inProject(PluginAction action) {
    return new PluginAction(
        action.id(),
        action.label(),
        action.icon(),
        action.description(),
        action.shortcut(),
        () -> {
          window.leaveForm();
          action.run().run();
        });
  }

  /** Where two commands want one key, the window's own keeps it. */
  void bindKeys(@Nullable ProjectSession session) {
    Map<KeyCombination, Runnable> accelerators = stage.getScene().getAccelerators();
    bound.forEach(accelerators::remove);
    bound.clear();
    var actions = new ArrayList<>(own());
    if (session != null) {
      actions.addAll(session.viewActions());
      session.actions().stream().map(this::inProject).forEach(actions::add);
    }
    for (PluginAction action : actions) {
      KeyCombination key = action.shortcut();
      if (key != null && bound.add(key)) {
        accelerators.put(key, action.run());
      }
    }
  }

  void editProject() {
    window
        .session()
        .ifPresent(session ->
            window.setUp(
                session.workspace().project().origin(),
                file -> {
                  window.leaveForm();
                  session.reloadFrom(file);
                }));
  }

  private void showHelp() {
    var groups = new ArrayList<HelpSheet.Group>();
    groups.add(HelpSheet.Group.of("Window", own()));
    window
        .session()
        .ifPresent(session -> {
          groups.add(HelpSheet.Group.of("Run", session.actions()));
          groups.add(HelpSheet.Group.of("Layout", session.viewActions()));
          groups.add(HelpSheet.CODE);
        });
    frame.showSheet(close -> new HelpSheet(groups, close));
  }

  private void chooseFolder() {
    var chooser = new DirectoryChooser();
    chooser.setTitle("Open a project's folder");
    chooser.setInitialDirectory(startingFolder());
    open(chooser.showDialog(stage));
  }

  private void chooseFile() {
    var chooser = new FileChooser();
    chooser.setTitle("Open a source file or project file");
    chooser.setInitialDirectory(startingFolder());
    chooser
        .getExtensionFilters()
        .addAll(
            new FileChooser.ExtensionFilter(
                "Sources and projects",
                "*.c",
                "*.cpp",
                "*.cc",
                "*.cxx",
                "*.cu",
                "*.cl",
                "*.pam",
                "*.ll",
                "*.bc",
                "*.toml",
                "compile_commands.json"),
            new FileChooser.ExtensionFilter("All files", "*"));
    open(chooser.showOpenDialog(stage));
  }

  private File startingFolder() {
    return window
        .session()
        .map(session -> session.workspace().project().root())
        .filter(Files::isDirectory)
        .orElse(Path.of("").toAbsolutePath())
        .toFile();
  }

  private void open(@Nullable File chosen) {
    if (chosen != null) {
      window.open(chosen.toPath());
    }
  }
}
