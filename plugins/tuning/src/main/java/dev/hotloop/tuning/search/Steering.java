package dev.hotloop.tuning.search;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.build.Recipe;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the user can do to a running search, from any thread. It takes effect between steps. */
public final class Steering {

  private final Queue<Recipe> proposals = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Boolean> pins = new ConcurrentHashMap<>();
  private volatile Set<String> banned = Set.of();
  private volatile boolean paused;
  private volatile boolean finishing;

  /** A pause uses none of the budget, and leaves the machine free. */
  public void pause(boolean on) {
    paused = on;
  }

  /** Ends the search now, and goes on to shrink and confirm the best so far. */
  public void finish() {
    finishing = true;
  }

  /** A pinned trial is measured, bred from, and takes part in the final play-off. */
  public void pin(int trial, boolean on) {
    pins.put(trial, on);
  }

  /** Sets the passes and options, beyond the request's, that no new candidate or winner may use. */
  public void ban(Set<String> names) {
    banned = Set.copyOf(names);
  }

  /** Adds a resolved list as a pinned trial. */
  public void propose(String file, Optimization optimization) {
    propose(new Recipe(Optimization.AS_CONFIGURED, Map.of(file, optimization)));
  }

  /** The same for each of a recipe's lists; its default is tried on every hot file. */
  public void propose(Recipe recipe) {
    proposals.add(recipe);
  }

  boolean paused() {
    return paused && !finishing;
  }

  boolean finishing() {
    return finishing;
  }

  Set<String> banned() {
    return banned;
  }

  Optional<Recipe> nextProposal() {
    return Optional.ofNullable(proposals.poll());
  }

  /** The pins that were set or cleared since the last call. */
  Map<Integer, Boolean> takePins() {
    var taken = Map.copyOf(pins);
    taken.forEach(pins::remove);
    return taken;
  }
}
