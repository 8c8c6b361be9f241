package dev.hotloop.divergence.kernel;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the kernel that a launch or an option names. */
public final class KernelNames {
  private record Entry(Unit unit, Body body) {
    String symbol() {
      return body.code().symbol();
    }
  }

  private final Project project;
  private final List<Entry> entries;

  public KernelNames(Project project, List<Unit> units) {
    this.project = project;
    entries =
        units.stream()
            .flatMap(unit -> unit.kernels().stream().map(body -> new Entry(unit, body)))
            .toList();
  }

  /**
   * Each unit's kernels by their symbols, with their launches. With a name, only those that have
   * it.
   */
  public Map<Unit, Map<String, List<KernelLaunch>>> assign(@Nullable String only) {
    var units = new LinkedHashMap<Unit, Map<String, List<KernelLaunch>>>();
    for (Entry entry : only == null ? entries : named(only, "--kernel")) {
      units
          .computeIfAbsent(entry.unit(), _ -> new LinkedHashMap<>())
          .put(entry.symbol(), new ArrayList<>());
    }
    for (KernelLaunch launch : project.launches()) {
      List<Entry> found = named(launch.kernel(), "A launch");
      // Each file that includes a kernel's header has its own copy.
      if (found.stream().map(entry -> List.of(entry.symbol(), place(entry))).distinct().count()
          > 1) {
        throw HotloopException.badInput(
            "A launch names " + launch.kernel() + ", which fits " + found.size() + " kernels.",
            "Write one of: "
                + found.stream().map(this::nameOf).distinct().collect(Collectors.joining("; "))
                + ".");
      }
      for (Entry entry : found) {
        List<KernelLaunch> own = units.getOrDefault(entry.unit(), Map.of()).get(entry.symbol());
        if (own != null) {
          own.add(launch);
        }
      }
    }
    return units;
  }

  /** The plainest name that fits this kernel alone. */
  public String nameOf(Unit unit, Body kernel) {
    return nameOf(new Entry(unit, kernel));
  }

  private String nameOf(Entry entry) {
    return Stream.of(entry.body().name(), entry.symbol(), file(entry) + ":" + entry.body().name())
        .filter(name ->
            matching(name).stream()
                .allMatch(other ->
                    other.symbol().equals(entry.symbol()) && place(other).equals(place(entry))))
        .findFirst()
        .orElse(file(entry) + ":" + entry.symbol());
  }

  private String file(Entry entry) {
    return project.displayName(entry.unit().source().toString());
  }

  private static String place(Entry entry) {
    return entry.unit().location(entry.body(), entry.body().code().instructions().getLast()).file();
  }

  private List<Entry> named(String name, String asker) {
    List<Entry> found = matching(name);
    if (found.isEmpty()) {
      throw HotloopException.badInput(
          asker + " names " + name + ", and the project has no such kernel.",
          "Did you mean "
              + Spelling.nearest(name, entries.stream().map(this::nameOf).toList()).orElseThrow()
              + "? A template has a kernel only for the arguments that its file uses.");
    }
    return found;
  }

  /** A whole name goes before one that leaves out template arguments or namespaces. */
  private List<Entry> matching(String name) {
    List<UnaryOperator<String>> shortenings =
        List.of(
            whole -> whole,
            whole -> whole.replaceFirst("<.*", ""),
            whole -> whole.replaceFirst("^[^<]*::", ""),
            whole -> whole.replaceFirst("<.*", "").replaceFirst(".*::", ""));
    return shortenings.stream()
        .map(shorten ->
            entries.stream()
                .filter(entry ->
                    Stream.of(entry.symbol(), shorten.apply(entry.body().name()))
                        .flatMap(own -> Stream.of(own, file(entry) + ":" + own))
                        .anyMatch(own -> plain(own).equals(plain(name))))
                .toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Without spaces, and without the endings that a demangler gives to numbers. */
  private static String plain(String name) {
    return name.replace(" ", "").replaceAll("(?<=[<,-]\\d{1,20})[ul]+(?=[,>])", "");
  }
}
