package dev.hotloop.model.algebra;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;

/**
 * One choice of values that meets some {@link Facts}. It serves only to end hopeless proofs early.
 */
final class Specimen {
  private static final int COUNT = 8;
  private static final int[] SIZES = {0, 0, 1, 2, 6, 30, 200, 5000};
  private static final double[] AMOUNTS = {0.001, 0.4, 1, 3, 70, 20_000};

  private final Facts facts;
  private final int leastSize;
  private final int seed;
  private final Map<Atom, Double> values = new HashMap<>();

  private Specimen(Facts facts, int leastSize, int seed) {
    this.facts = facts;
    this.leastSize = leastSize;
    this.seed = seed;
  }

  static List<Specimen> some(Facts facts, int leastSize) {
    return IntStream.range(0, COUNT)
        .mapToObj(seed -> new Specimen(facts, leastSize, seed))
        .toList();
  }

  boolean refutes(Expr notNegative) {
    double sum = 0;
    double magnitude = 0;
    for (Map.Entry<Product, BigFraction> term : notNegative.terms().entrySet()) {
      double value = of(term);
      sum += value;
      magnitude += Math.abs(value);
    }
    return sum < -1e-9 * magnitude;
  }

  private double of(Map.Entry<Product, BigFraction> term) {
    double product = Expr.toDouble(term.getValue());
    for (Map.Entry<Atom, Integer> factor : term.getKey().powers().entrySet()) {
      product *= Math.pow(of(factor.getKey()), factor.getValue());
    }
    return product;
  }

  private double of(Expr value) {
    return value.terms().entrySet().stream().mapToDouble(this::of).sum();
  }

  /** NaN where it is not known. */
  private double of(Atom atom) {
    Double known = values.get(atom);
    if (known == null) {
      known = compute(atom);
      values.put(atom, known);
    }
    return known;
  }

  private double compute(Atom atom) {
    return switch (atom) {
      case Atom.Symbol symbol -> choose(symbol);
      // No proof looks inside one, so any value will do.
      case Atom.Named named -> AMOUNTS[draw(named.name(), AMOUNTS.length)];
      case Atom.Divisor divisor -> of(divisor.value());
      case Atom.Extreme extreme ->
          extreme.choices().stream()
              .mapToDouble(this::of)
              .reduce(extreme.greatest() ? Math::max : Math::min)
              .orElseThrow();
      case Atom.Round round ->
          round.up()
              ? Math.ceil(of(round.above()) / of(round.below()))
              : Math.floor(of(round.above()) / of(round.below()));
      case Atom.Test test ->
          Double.isNaN(of(test.value()))
              ? Double.NaN
              : of(test.value()) == 0 || (!test.exactly() && of(test.value()) > 0) ? 1 : 0;
      case Atom.Log2 log -> Expr.log2(of(log.value()));
      case Atom.Power power -> Math.pow(of(power.base()), of(power.exponent()));
      case Atom.Over _ -> Double.NaN;
    };
  }

  private double choose(Atom.Symbol symbol) {
    for (Range range : facts.ranges.reversed()) {
      if (range.index().equals(symbol)) {
        double from = of(range.from());
        double to = of(range.to());
        return from <= to
            ? Math.floor(from + (to - from) * draw(symbol.name(), 3) / 2)
            : Double.NaN;
      }
    }
    if (facts.domain.isSize(symbol) || symbol.number() != 0) {
      return (symbol.number() == 0 ? Math.max(leastSize, facts.domain.least(symbol)) : 0)
          + SIZES[draw(symbol.name(), SIZES.length)];
    }
    return AMOUNTS[draw(symbol.name(), AMOUNTS.length)];
  }

  private int draw(String name, int choices) {
    return Math.floorMod(Expr.mix(name.hashCode(), seed * 7919), choices);
  }
}
