package dev.hotloop.model.algebra;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Atoms with their powers, none of which is 0. */
public record Product(Map<Atom, Integer> powers) {
  static final Product ONE = new Product(Map.of());

  Product times(Product other) {
    if (powers.isEmpty() || other.powers.isEmpty()) {
      return powers.isEmpty() ? other : this;
    }
    var all = new LinkedHashMap<>(powers);
    other.powers.forEach((atom, power) ->
        all.merge(atom, power, (a, b) -> atom instanceof Atom.Test && a > 0 && b > 0 ? 1 : a + b));
    all.values().removeIf(power -> power == 0);
    Limits.require(
        all.values().stream().allMatch(power -> Math.abs(power) <= Limits.DEGREE),
        "a power above " + Limits.DEGREE);
    return new Product(all);
  }

  Product only(Predicate<Atom> kept) {
    var some = new LinkedHashMap<>(powers);
    some.keySet().removeIf(kept.negate());
    return new Product(some);
  }

  public int powerOf(Atom atom) {
    return powers.getOrDefault(atom, 0);
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (Map.Entry<Atom, Integer> factor : powers.entrySet()) {
      hash += Expr.mix(factor.getKey().hashCode(), factor.getValue());
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Product product && powers.equals(product.powers);
  }
}
