package dev.hotloop.shell.window;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.core.plugin.Services;
import dev.hotloop.viewer.plugin.PluginUi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;

/**
 * The plugins as the window sees them.
 *
 * @param uis in the order of their plugins
 * @param problems one sentence for each part that could not be loaded
 */
public record WindowPlugins(Services services, List<PluginUi> uis, List<String> problems) {

  public static WindowPlugins discover() {
    Plugins plugins = Plugins.discover();
    return from(
        plugins,
        plugins.all().stream()
            .map(plugin -> plugin.getClass().getClassLoader())
            .distinct()
            .map(loader -> ServiceLoader.load(PluginUi.class, loader).iterator())
            .toList());
  }

  static WindowPlugins from(Plugins plugins, List<Iterator<PluginUi>> sources) {
    List<String> order = plugins.all().stream().map(Plugin::id).toList();
    var problems = new LinkedHashSet<>(plugins.problems());
    var uis = new ArrayList<PluginUi>();
    for (Iterator<PluginUi> found : sources) {
      Plugins.loadEach(
          found,
          "A plugin's window parts",
          problems,
          ui -> {
            if (order.contains(ui.pluginId())) {
              uis.add(ui);
            } else {
              problems.add(
                  "The window parts of the plugin "
                      + ui.pluginId()
                      + " were left out, as the plugin is not loaded.");
            }
          });
    }
    uis.sort(Comparator.comparingInt(ui -> order.indexOf(ui.pluginId())));
    return new WindowPlugins(plugins.services(), List.copyOf(uis), List.copyOf(problems));
  }
}
