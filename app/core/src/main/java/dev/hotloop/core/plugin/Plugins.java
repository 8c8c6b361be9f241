package dev.hotloop.core.plugin;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.Installation;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The plugins that could be loaded, in their order.
 *
 * @param problems one sentence for each that could not
 */
public record Plugins(List<Plugin> all, List<String> problems) {

  /** Those that ship, and those in the user's folder. */
  public static Plugins discover() {
    return discover(Installation.dataDirectory().resolve("plugins"));
  }

  public static Plugins discover(Path folder) {
    PluginJars jars = PluginJars.in(folder);
    var sources = new LinkedHashMap<String, Iterator<Plugin>>();
    sources.put("A plugin", ServiceLoader.load(Plugin.class).iterator());
    jars.loaders()
        .forEach((jar, loader) ->
            sources.put(
                "The plugin in " + jar, ServiceLoader.load(Plugin.class, loader).iterator()));
    return from(sources, jars.problems());
  }

  /** The keys say where the plugins come from, as the subject of a sentence. */
  static Plugins from(Map<String, Iterator<Plugin>> sources, List<String> earlierProblems) {
    var loaded = new LinkedHashMap<String, Plugin>();
    var problems = new LinkedHashSet<>(earlierProblems);
    sources.forEach((subject, found) ->
        loadEach(
            found,
            subject,
            problems,
            plugin -> {
              if (plugin.apiLevel() > Plugin.API_LEVEL) {
                problems.add(
                    "The plugin "
                        + plugin.id()
                        + " needs a newer Hotloop (API level "
                        + plugin.apiLevel()
                        + ").");
              } else if (loaded.putIfAbsent(answered(plugin), plugin) != null) {
                problems.add(
                    plugin.getClass().getName()
                        + " was left out: another plugin has the id "
                        + plugin.id()
                        + ".");
              }
            }));
    return new Plugins(
        loaded.values().stream()
            .sorted(Comparator.comparingInt(Plugin::order).thenComparing(Plugin::id))
            .toList(),
        List.copyOf(problems));
  }

  /** Loads each in turn, so that a broken one costs only itself. */
  public static <T> void loadEach(
      Iterator<T> found, String subject, Set<String> problems, Consumer<T> use) {
    while (true) {
      try {
        if (!found.hasNext()) {
          return;
        }
        use.accept(found.next());
      } catch (RuntimeException | Error e) {
        // The same failure twice means that the loader cannot step past it.
        if (!problems.add(
            subject + " could not be loaded: " + Objects.requireNonNullElse(e.getCause(), e))) {
          return;
        }
      }
    }
  }

  /** Asks now what every command will ask later, and returns the id. */
  private static String answered(Plugin plugin) {
    var _ =
        List.of(
            plugin.order(), List.copyOf(plugin.services()), List.copyOf(plugin.demoArguments()));
    return requireNonNull(plugin.id(), "its id is null");
  }

  public Services services() {
    return new Services(all.stream().flatMap(plugin -> plugin.services().stream()).toList());
  }
}
