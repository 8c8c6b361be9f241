package dev.hotloop.tiling.model;

import dev.hotloop.core.machine.Machine;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What the search varies in place of tile sizes.
 *
 * @param registers the share of the vector registers that a plan may count on
 * @param caches by level, the tolerated chance that a conflict evicts a line before its reuse
 */
public record Tolerances(double registers, List<Double> caches) implements Serializable {
  public static final List<Double> REGISTER_STEPS = List.of(0.5, 0.625, 0.75, 0.875, 1.0);
  public static final List<Double> CACHE_STEPS = List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.4);

  public static Tolerances usual(Machine machine) {
    return new Tolerances(1, Collections.nCopies(machine.caches().size(), 0.2));
  }

  public Tolerances withRegisters(double share) {
    return new Tolerances(share, caches);
  }

  public Tolerances withCache(int level, double chance) {
    var changed = new ArrayList<>(caches);
    changed.set(level, chance);
    return new Tolerances(registers, List.copyOf(changed));
  }
}
