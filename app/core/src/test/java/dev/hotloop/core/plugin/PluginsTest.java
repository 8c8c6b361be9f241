package dev.hotloop.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotloop.core.profile.Profiler;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PluginsTest {
  private record Named(String id, String name, int apiLevel, int order, List<Object> services)
      implements Plugin {}

  private static Supplier<Plugin> plugin(String id, int apiLevel, int order, Object... services) {
    return () -> new Named(id, id, apiLevel, order, List.of(services));
  }

  @Test
  void aBrokenDuplicateOrTooNewPluginCostsOnlyItself() {
    Supplier<Plugin> broken =
        () -> {
          throw new ServiceConfigurationError("no such class");
        };
    List<Supplier<Plugin>> found =
        List.of(
            plugin("late", 1, 9),
            broken,
            () -> {
              throw new AssertionError("its own check");
            },
            plugin("late", 1, 1),
            plugin("future", Plugin.API_LEVEL + 1, 1),
            plugin("early", 1, 2));
    Plugins plugins = from(found);
    assertThat(plugins.all()).extracting(Plugin::id).containsExactly("early", "late");
    assertThat(plugins.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).contains("no such class"),
            problem -> assertThat(problem).contains("its own check"),
            problem -> assertThat(problem).contains("another plugin has the id late"),
            problem -> assertThat(problem).contains("future needs a newer Hotloop"));
  }

  @Test
  void servicesAreFoundByTheirInterface() {
    Profiler profiler = (_, _, _) -> null;
    Services services = from(List.of(plugin("one", 1, 1, profiler))).services();
    assertThat(services.all(Profiler.class)).containsExactly(profiler);
    assertThat(services.first(RemedyProvider.class)).isEmpty();
  }

  private static Plugins from(List<Supplier<Plugin>> found) {
    return Plugins.from(
        Map.of("A plugin", found.stream().map(Supplier::get).iterator()), List.of());
  }
}
