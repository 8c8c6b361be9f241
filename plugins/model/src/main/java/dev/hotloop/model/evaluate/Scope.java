package dev.hotloop.model.evaluate;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The atoms that change with one index, in an order in which they can be computed. */
final class Scope {
  /**
   * Computes one atom.
   *
   * @param inner for a sum or a maximum, whose parts are its bounds and its body
   */
  record Step(int slot, Atom atom, List<Terms> parts, @Nullable Scope inner) {}

  final int indexSlot;
  final List<Step> steps = new ArrayList<>();

  private final @Nullable Scope outer;
  private final Atom.@Nullable Symbol index;
  private final Map<Atom, Integer> slots = new HashMap<>();
  private final AtomicInteger slotCount;

  /** The outermost scope, in which the arguments have the first slots. */
  Scope(List<Atom.Symbol> arguments) {
    arguments.forEach(argument -> slots.put(argument, slots.size()));
    slotCount = new AtomicInteger(arguments.size());
    outer = null;
    index = null;
    indexSlot = -1;
  }

  private Scope(Scope outer, Atom.Symbol index) {
    this.outer = outer;
    this.index = index;
    slotCount = outer.slotCount;
    indexSlot = slotCount.getAndIncrement();
    slots.put(index, indexSlot);
  }

  int slotCount() {
    return slotCount.get();
  }

  Terms compile(Expr value) {
    return new Terms(value, this::slotOf);
  }

  /** Each atom is computed once, as far out as it can be. */
  private int slotOf(Atom atom) {
    if (outer != null && !Expr.of(atom).has(requireNonNull(index))) {
      return outer.slotOf(atom);
    }
    Integer slot = slots.get(atom);
    if (slot != null) {
      return slot;
    }
    Step step =
        switch (atom) {
          case Atom.Symbol symbol ->
              throw new IllegalArgumentException(symbol.name() + " has no value");
          case Atom.Over over -> {
            var inner = new Scope(this, over.range().index());
            List<Terms> parts =
                List.of(
                    compile(over.range().from()),
                    compile(over.range().to()),
                    inner.compile(over.body()));
            yield new Step(slotCount.getAndIncrement(), atom, parts, inner);
          }
          default -> {
            List<Terms> parts = atom.parts().stream().map(this::compile).toList();
            yield new Step(slotCount.getAndIncrement(), atom, parts, null);
          }
        };
    steps.add(step);
    slots.put(atom, step.slot());
    return step.slot();
  }

  /** How many sums and maxima lie in each other within it, with its own. */
  int depth() {
    int deepest = 0;
    for (Step step : steps) {
      deepest = step.inner() == null ? deepest : Math.max(deepest, step.inner().depth());
    }
    return deepest + 1;
  }
}
