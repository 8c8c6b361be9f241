package dev.hotloop.tiling.ui;

import dev.hotloop.tiling.TilingPlugin;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;

/** The tiling plugin's window parts. */
public final class TilingUi implements PluginUi {
  @Override
  public String pluginId() {
    return TilingPlugin.ID;
  }

  @Override
  public PluginView open(Workbench workbench) {
    return new TilingView(workbench);
  }
}
