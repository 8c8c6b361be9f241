package dev.hotloop.tuning.ui;

import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The passes and options that this project's searches may not use. For the JavaFX thread. */
final class Bans {
  private final ObjectProperty<Set<String>> banned = new SimpleObjectProperty<>(Set.of());
  private final ObjectProperty<List<String>> names = new SimpleObjectProperty<>(List.of());
  private @Nullable SearchSpace space;

  void setSpace(SearchSpace installed) {
    space = installed;
    names.set(installed.names());
  }

  /** Tells the trials that may still win. */
  Predicate<Trial> allowed() {
    if (space == null || banned.get().isEmpty()) {
      return _ -> true;
    }
    SearchSpace narrowed = space.banning(banned.get());
    return trial -> narrowed.allows(trial.optimization());
  }

  ObjectProperty<Set<String>> banned() {
    return banned;
  }

  /** All that can be banned; empty until the installed LLVM has been asked. */
  ObjectProperty<List<String>> names() {
    return names;
  }

  void set(String name, boolean on) {
    var next = new TreeSet<>(banned.get());
    if (on ? next.add(name) : next.remove(name)) {
      banned.set(Collections.unmodifiableSet(next));
    }
  }

  /** What a trial adds to O3 or sets, less what is banned already. */
  List<String> offeredFor(Trial trial) {
    Set<String> words =
        trial.changes().stream()
            .filter(change -> !change.startsWith("without "))
            .map(change -> change.replaceFirst(" (before|after) .*", ""))
            .flatMap(change -> Stream.of(change.toLowerCase(Locale.ROOT).split("[^\\w-]+", -1)))
            .collect(Collectors.toSet());
    return names.get().stream()
        .filter(name -> words.contains(name) && !banned.get().contains(name))
        .toList();
  }
}
