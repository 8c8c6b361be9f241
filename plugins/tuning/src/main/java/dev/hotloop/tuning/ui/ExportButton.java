package dev.hotloop.tuning.ui;

import dev.hotloop.core.build.Build;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.project.Project;
import dev.hotloop.tuning.export.Exports;
import dev.hotloop.tuning.search.TuneResult;
import dev.hotloop.tuning.search.Winners;
import dev.hotloop.viewer.plugin.Workbench;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.control.MenuButton;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Writes what builds a search's winner without Hotloop, or its executable. */
final class ExportButton extends MenuButton {
  private final Workbench workbench;
  private final TuneResult result;

  ExportButton(Workbench workbench, TuneResult result) {
    super("Export", new FontIcon(Feather.DOWNLOAD));
    this.workbench = workbench;
    this.result = result;
    setId("tune-export");
    setMinWidth(USE_PREF_SIZE);

    getItems()
        .setAll(
            Parts.item(
                "tune-export-build",
                "Compiler wrapper, Make and CMake snippets, recipe…",
                this::chooseFolder),
            Parts.item("tune-export-executable", "Executable…", this::chooseFile));
  }

  void writeBuildFiles(Path folder) {
    Workspace workspace = workbench.workspace();
    workbench.runBeside(
        "Exporting",
        job -> {
          List<Path> files = Exports.write(workspace, build(workspace, job), folder, job);
          job.note(
              files.stream()
                  .map(file -> file.getFileName().toString())
                  .collect(Collectors.joining(", ", "Wrote ", " to " + folder + ".")));
          return files;
        },
        _ -> {});
  }

  void writeExecutable(Path file) {
    Workspace workspace = workbench.workspace();
    workbench.runBeside(
        "Exporting " + file.getFileName(),
        job -> {
          Exports.requireWritableExecutable(workspace.project(), file);
          Exports.executable(build(workspace, job), file);
          job.note("Wrote " + file + ".");
          return file;
        },
        _ -> {});
  }

  private Build build(Workspace workspace, Job job) {
    Build build = Winners.build(workspace, result, job);
    if (result.comparison() == null) {
      job.note(Exports.UNCHECKED);
    }
    return build;
  }

  private void chooseFolder() {
    var chooser = new DirectoryChooser();
    chooser.setTitle("Folder for the wrapper and the snippets");
    chooser.setInitialDirectory(workbench.workspace().project().root().toFile());
    Optional.ofNullable(chooser.showDialog(getScene().getWindow()))
        .map(File::toPath)
        .ifPresent(this::writeBuildFiles);
  }

  private void chooseFile() {
    Project project = workbench.workspace().project();
    var chooser = new FileChooser();
    chooser.setTitle("Export the executable");
    chooser.setInitialDirectory(project.root().toFile());
    chooser.setInitialFileName(project.name() + "-tuned");
    Optional.ofNullable(chooser.showSaveDialog(getScene().getWindow()))
        .map(File::toPath)
        .ifPresent(this::writeExecutable);
  }
}
