package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.TuningPlugin;
import dev.hotloop.tuning.search.Tuner;
import dev.hotloop.viewer.plugin.PluginUi;
import dev.hotloop.viewer.plugin.PluginView;
import dev.hotloop.viewer.plugin.Workbench;

/** The tuning plugin's window parts. */
public final class TuningUi implements PluginUi {
  @Override
  public String pluginId() {
    return TuningPlugin.ID;
  }

  @Override
  public PluginView open(Workbench workbench) {
    return new TuningView(workbench, Tuner::tune);
  }
}
