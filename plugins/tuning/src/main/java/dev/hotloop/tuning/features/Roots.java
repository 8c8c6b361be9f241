package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.ModuleGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Chooses the functions from which a module is walked. They are exported ones, which every pass
 * list keeps, so that all candidates are walked from the same places whatever they inline.
 */
final class Roots {
  private static final int MOST = 16;

  /**
   * @param share its part of the profile; 0 where there is none
   */
  record Root(int function, double share) {}

  private Roots() {}

  static List<Root> choose(
      Program program, Map<String, Double> hotness, Map<String, Set<String>> inlinedInto) {
    var exported = new ArrayList<Integer>();
    var indexOf = new HashMap<String, Integer>();
    var callers = new HashMap<String, Set<String>>();
    inlinedInto.forEach((callee, hosts) -> callers.put(callee, new HashSet<>(hosts)));
    for (int i = 0; i < program.module().functions().size(); i++) {
      ModuleGraph.Function function = program.function(i);
      if (function.instructions() > 0 && function.exported()) {
        exported.add(i);
        indexOf.put(function.symbol(), i);
      }
      for (int callee : function.callees()) {
        callers
            .computeIfAbsent(program.function(callee).symbol(), _ -> new HashSet<>())
            .add(function.symbol());
      }
    }
    var shares = new TreeMap<String, Double>();
    new TreeMap<>(hotness)
        .forEach((symbol, share) -> {
          Set<String> entries =
              share > 0 && Double.isFinite(share)
                  ? entries(symbol, indexOf.keySet(), callers)
                  : Set.of();
          entries.forEach(entry -> shares.merge(entry, share / entries.size(), Double::sum));
        });
    if (!shares.isEmpty()) {
      return shares.entrySet().stream()
          .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
          .limit(MOST)
          .map(entry ->
              new Root(Objects.requireNonNull(indexOf.get(entry.getKey())), entry.getValue()))
          .toList();
    }
    Integer main = indexOf.get("main");
    return (main != null ? List.of(main) : exported)
        .stream().map(function -> new Root(function, 0)).toList();
  }

  /** The nearest exported functions through which one is reached. */
  private static Set<String> entries(
      String symbol, Set<String> exported, Map<String, Set<String>> callers) {
    var entries = new HashSet<String>();
    var seen = new HashSet<>(List.of(symbol));
    var pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      String next = pending.pop();
      if (exported.contains(next)) {
        entries.add(next);
      } else {
        callers.getOrDefault(next, Set.of()).stream().filter(seen::add).forEach(pending::push);
      }
    }
    return entries;
  }
}
