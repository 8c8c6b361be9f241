package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** A sum of variables with integer factors, and a constant. No factor is 0. */
public record Affine(SortedMap<Variable, Long> terms, long constant) implements Serializable {
  public static final Affine ZERO = of(0);

  public Affine {
    var kept = new TreeMap<>(terms);
    kept.values().removeIf(factor -> factor == 0);
    terms = Collections.unmodifiableSortedMap(kept);
  }

  public static Affine of(long constant) {
    return new Affine(new TreeMap<>(), constant);
  }

  public static Affine of(Variable variable) {
    return new Affine(new TreeMap<>(Map.of(variable, 1L)), 0);
  }

  public static Affine counter(int depth) {
    return of(Variable.counter(depth));
  }

  public Affine plus(Affine other) {
    var sum = new TreeMap<>(terms);
    other.terms.forEach((variable, factor) -> sum.merge(variable, factor, Math::addExact));
    return new Affine(sum, Math.addExact(constant, other.constant));
  }

  public Affine plus(long more) {
    return new Affine(terms, Math.addExact(constant, more));
  }

  public Affine minus(Affine other) {
    return plus(other.times(-1));
  }

  public Affine times(long factor) {
    var product = new TreeMap<>(terms);
    product.replaceAll((_, old) -> Math.multiplyExact(old, factor));
    return new Affine(product, Math.multiplyExact(constant, factor));
  }

  /** The factor of the counter at a depth. */
  public long factor(int depth) {
    return terms.getOrDefault(Variable.counter(depth), 0L);
  }

  /** The depths of the counters in it, outermost first. */
  public List<Integer> counters() {
    return terms.keySet().stream().filter(Variable::counts).map(Variable::index).toList();
  }

  public Affine withCounter(int depth, Affine value) {
    return plus(value.minus(counter(depth)).times(factor(depth)));
  }

  public double evaluate(ToDoubleFunction<Variable> values) {
    double sum = constant;
    for (Map.Entry<Variable, Long> term : terms.entrySet()) {
      sum += term.getValue() * values.applyAsDouble(term.getKey());
    }
    return sum;
  }
}
