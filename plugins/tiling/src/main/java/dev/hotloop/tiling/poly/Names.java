package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Nest;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives new variables names that nothing in the nest goes by. */
final class Names {
  private final Set<String> taken;
  private final Map<String, String> shared = new HashMap<>();

  Names(Nest nest) {
    taken = new HashSet<>(nest.names());
    taken.addAll(
        List.of(
            "hl_hash", "hl_slot", "if", "do", "int", "for", "or", "and", "not", "new", "try",
            "asm"));
  }

  /** A name that stays taken. */
  String claim(String wish) {
    String name = free(wish.replaceAll("\\W+", "_").replaceAll("^_+", ""), List.of());
    taken.add(name);
    return name;
  }

  /** One name for all who ask with the same wish. */
  String shared(String wish) {
    return shared.computeIfAbsent(wish, this::claim);
  }

  /** A name for a loop, which others may use again once it has ended. */
  String free(String wish, Collection<String> open) {
    String name = wish;
    for (int number = 2; taken.contains(name) || open.contains(name); number++) {
      name = wish + number;
    }
    return name;
  }
}
