package dev.hotloop.tuning.search;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.job.Parallel;
import dev.hotloop.tuning.space.Change;
import dev.hotloop.tuning.space.SearchSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes out of a winner the changes that do not matter, and says what each of the rest is worth.
 */
final class Shrinker {
  /** A change is dropped if it is worth less than this. */
  private static final double WORTH = 1.007;

  /** What all the dropped changes together may cost. */
  private static final double TOLERATED = 1.015;

  private static final String UNPRICED =
      "Without it the list fails, or compiles or runs too slowly to time.";

  private final SearchSpace space;
  private final Pricing pricing;
  private final BooleanSupplier hasTime;

  Shrinker(SearchSpace space, Pricing pricing, BooleanSupplier hasTime) {
    this.space = space;
    this.pricing = pricing;
    this.hasTime = hasTime;
  }

  TuneResult.Winner shrink(String file, Optimization found) {
    Optimization current = withoutIdleChanges(found);
    Map<Change, Double> factors = price(current);
    String remark = "";
    for (boolean first = true; first || hasTime.getAsBoolean(); first = false) {
      Optional<Optimization> smaller = withoutCheapChanges(found, current, factors);
      if (smaller.isEmpty()) {
        break;
      }
      current = smaller.get();
      if (!hasTime.getAsBoolean()) {
        remark = "Priced before the last changes were dropped.";
        break;
      }
      current = withoutIdleChanges(current);
      factors = price(current);
    }
    var contributions = new ArrayList<TuneResult.Contribution>();
    for (Change change : space.changes(current)) {
      Double factor = factors.get(change);
      contributions.add(
          new TuneResult.Contribution(
              change.text(), factor, pricing.provenance(), factor == null ? UNPRICED : remark));
    }
    contributions.sort(
        Comparator.comparingDouble(
            part -> -Objects.requireNonNullElse(part.factor(), Double.MAX_VALUE)));
    return new TuneResult.Winner(file, current, List.copyOf(contributions));
  }

  /** Those that leave the code as it is need no run. */
  private Optimization withoutIdleChanges(Optimization list) {
    Optional<String> code = code(list);
    List<Change> changes = space.changes(list);
    List<Boolean> same =
        Parallel.map(changes, change -> code(without(list, List.of(change))).equals(code));
    List<Change> idle =
        IntStream.range(0, changes.size()).filter(same::get).mapToObj(changes::get).toList();
    if (idle.isEmpty() || code(without(list, idle)).equals(code)) {
      return without(list, idle);
    }
    // Two changes can stand in for each other.
    Optimization smaller = list;
    for (Change change : idle) {
      Optimization next = without(smaller, List.of(change));
      smaller = code(next).equals(code) ? next : smaller;
    }
    return smaller;
  }

  private Map<Change, Double> price(Optimization list) {
    List<Change> changes = space.changes(list);
    List<Optimization> rivals =
        changes.stream()
            .map(change -> without(list, List.of(change)))
            .filter(rival -> !rival.equals(list))
            .distinct()
            .toList();
    Map<Optimization, Double> ratios = rivals.isEmpty() ? Map.of() : pricing.against(list, rivals);
    var factors = new HashMap<Change, Double>();
    for (Change change : changes) {
      Double ratio = ratios.get(without(list, List.of(change)));
      if (ratio != null) {
        factors.put(change, ratio);
      }
    }
    return factors;
  }

  /**
   * All of the cheap ones if the list then still keeps up with the one found, else the cheapest.
   */
  private Optional<Optimization> withoutCheapChanges(
      Optimization found, Optimization list, Map<Change, Double> factors) {
    List<Change> cheap =
        factors.entrySet().stream()
            .filter(change -> change.getValue() < WORTH)
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    if (cheap.isEmpty()) {
      return Optional.empty();
    }
    List<Optimization> rivals =
        Stream.of(without(list, cheap), without(list, cheap.subList(0, 1))).distinct().toList();
    Map<Optimization, Double> ratios = pricing.against(found, rivals);
    return rivals.stream()
        .filter(rival -> ratios.getOrDefault(rival, Double.MAX_VALUE) < TOLERATED)
        .findFirst();
  }

  private Optimization without(Optimization list, List<Change> dropped) {
    return dropped.isEmpty()
        ? list
        : space.apply(
            space.changes(list).stream().filter(change -> !dropped.contains(change)).toList());
  }

  private Optional<String> code(Optimization list) {
    try {
      return Optional.of(pricing.code(list));
    } catch (HotloopException e) {
      return Optional.empty();
    }
  }
}
