package dev.hotloop.shell.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.plugin.Plugin;
import dev.hotloop.core.plugin.Plugins;
import dev.hotloop.viewer.plugin.PluginUi;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowPluginsTest {
  private record Named(String id, String name, int apiLevel) implements Plugin {}

  @Test
  void partsFollowTheirPluginsOrderAndBrokenOnesAreReported() {
    var plugins = new Plugins(List.of(new Named("a", "A", 1), new Named("b", "B", 1)), List.of());
    Iterator<PluginUi> found =
        Stream.of("b", "broken", "orphan", "a")
            .<PluginUi>map(id -> {
              if (id.equals("broken")) {
                throw new ServiceConfigurationError("no such class");
              }
              return new ScriptedPlugin(id);
            })
            .iterator();

    WindowPlugins loaded = WindowPlugins.from(plugins, List.of(found));

    assertThat(loaded.uis()).extracting(PluginUi::pluginId).containsExactly("a", "b");
    assertThat(loaded.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).contains("no such class"),
            problem -> assertThat(problem).contains("orphan"));
  }
}
