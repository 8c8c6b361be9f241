package dev.hotloop.model.ui;

import dev.hotloop.model.ModelPlugin;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;

/** The model plugin's window parts. */
public final class ModelUi implements PluginUi {
  @Override
  public String pluginId() {
    return ModelPlugin.ID;
  }

  @Override
  public PluginView open(Workbench workbench) {
    return new ModelView(workbench);
  }
}
