package dev.hotloop.core;

import java.nio.file.Path;
import java.util.Objects;

/** Where Hotloop itself and the user's own settings live. */
public final class Installation {
  /** This machine's, as a triple names it. */
  public static final String ARCHITECTURE =
      System.getProperty("os.arch").replace("amd64", "x86_64");

  private Installation() {}

  /** The folder that holds {@code sample-projects}; the launcher sets the property. */
  public static Path home() {
    return Path.of(System.getProperty("hotloop.home", ".")).toAbsolutePath().normalize();
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "development");
  }

  public static Path configDirectory() {
    return userDirectory("XDG_CONFIG_HOME", ".config");
  }

  public static Path cacheDirectory() {
    return userDirectory("XDG_CACHE_HOME", ".cache");
  }

  public static Path dataDirectory() {
    return userDirectory("XDG_DATA_HOME", ".local/share");
  }

  private static Path userDirectory(String variable, String underHome) {
    String chosen = System.getenv(variable);
    if (chosen != null && chosen.startsWith("/")) {
      return Path.of(chosen, "hotloop");
    }
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return Path.of(home, underHome, "hotloop");
  }
}
