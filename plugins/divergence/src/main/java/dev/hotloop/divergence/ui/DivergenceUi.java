package dev.hotloop.divergence.ui;

import dev.hotloop.divergence.DivergencePlugin;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.Stage;
import javafx.stage.Window;

/** The divergence plugin's window parts. */
public final class DivergenceUi implements PluginUi {
  @Override
  public String pluginId() {
    return DivergencePlugin.ID;
  }

  @Override
  public PluginView open(Workbench workbench) {
    return new DivergenceView(workbench, DivergenceUi::askForFolder);
  }

  private static Optional<Path> askForFolder(Path start) {
    var chooser = new DirectoryChooser();
    chooser.setTitle("Export IR and PTX to");
    chooser.setInitialDirectory(start.toFile());
    return Optional.ofNullable(
            chooser.showDialog(
                Window.getWindows().stream()
                    .filter(Stage.class::isInstance)
                    .findFirst()
                    .orElse(null)))
        .map(File::toPath);
  }
}
