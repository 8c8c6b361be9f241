package dev.hotloop.core.plugin;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.io.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The jars in the user's plugin folder. Each has a class loader of its own. */
record PluginJars(Map<Path, ClassLoader> loaders, List<String> problems) {

  static PluginJars in(Path folder) {
    var loaders = new LinkedHashMap<Path, ClassLoader>();
    var problems = new ArrayList<String>();
    String listing = "META-INF/services/" + Plugin.class.getName();
    try {
      for (Path file :
          FileTrees.list(folder).stream()
              .filter(entry -> entry.toString().matches("(?is).*\\.jar"))
              .toList()) {
        try (var jar = new java.util.jar.JarFile(file.toFile())) {
          if (jar.getEntry(listing) == null) {
            problems.add(file + " was left out: it has no " + listing + ".");
          } else {
            loaders.put(file, new Loader(file));
          }
        } catch (IOException e) {
          problems.add(
              file + " was left out: it cannot be read as a jar (" + e.getMessage() + ").");
        }
      }
    } catch (HotloopException e) {
      problems.add(e.summary());
    }
    return new PluginJars(loaders, problems);
  }

  /** It sees Hotloop's classes, but only its own jar's lists of services. */
  private static final class Loader extends java.net.URLClassLoader {
    Loader(Path jar) throws IOException {
      super(
          jar.toString(), new java.net.URL[] {jar.toUri().toURL()}, Plugin.class.getClassLoader());
    }

    @Override
    public Enumeration<java.net.URL> getResources(String name) throws IOException {
      return name.startsWith("META-INF/services/dev.hotloop.")
          ? findResources(name)
          : super.getResources(name);
    }
  }
}
