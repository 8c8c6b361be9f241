package dev.hotloop.model.algebra;

import dev.hotloop.core.job.Job;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The values of the parameters for which formulas hold: none is negative, and the sizes among them
 * are whole and at least 1. To spare a formula the case of an empty loop, a size may be taken to be
 * a little larger. Not thread-safe.
 */
public final class Domain {
  static final int MOST_ASSUMED = 4;

  /** A few seconds. */
  private static final long MOST_WORK = 5_000_000;

  private final Map<Atom.Symbol, Integer> least = new LinkedHashMap<>();
  private final Job job;
  private long work;

  /** Counts the times that more was assumed, after each of which more can be proven. */
  int raises;

  /** Simplified once, since they hold no index. */
  final Map<Atom.Named, Expr> named = new HashMap<>();

  public Domain(Collection<Atom.Symbol> sizes, Job job) {
    this.job = job;
    sizes.forEach(size -> least.put(size, 1));
  }

  boolean isSize(Atom.Symbol symbol) {
    return least.containsKey(symbol);
  }

  int least(Atom.Symbol size) {
    return least.getOrDefault(size, 0);
  }

  void raise(Set<Atom.Symbol> symbols, int value) {
    raises++;
    symbols.forEach(symbol -> least.computeIfPresent(symbol, (_, old) -> Math.max(old, value)));
  }

  /** The least value of each size. */
  public Map<Atom.Symbol, Integer> least() {
    return Collections.unmodifiableMap(least);
  }

  /**
   * Counts work by the size of what it is done on, so that the limit is the same on every machine.
   */
  void spend(Expr on) {
    job.checkCancelled();
    work += on.size();
    Limits.require(work < MOST_WORK, "too many cases to work through");
  }
}
