package dev.hotloop.core.code.nest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A sum of products of variables. Each product is sorted, and the empty one is the constant. */
record Polynomial(Map<List<Variable>, Long> terms) {
  static final Polynomial ZERO = new Polynomial(Map.of());

  record Division(Polynomial quotient, Polynomial remainder) {}

  Polynomial {
    var kept = new LinkedHashMap<>(terms);
    kept.values().removeIf(factor -> factor == 0);
    terms = kept;
  }

  static Polynomial of(long constant) {
    return new Polynomial(Map.of(List.of(), constant));
  }

  static Polynomial of(Variable variable) {
    return new Polynomial(Map.of(List.of(variable), 1L));
  }

  Polynomial plus(Polynomial other) {
    var sum = new LinkedHashMap<>(terms);
    other.terms.forEach((product, factor) -> sum.merge(product, factor, Math::addExact));
    return new Polynomial(sum);
  }

  Polynomial minus(Polynomial other) {
    return plus(other.times(of(-1)));
  }

  Polynomial times(Polynomial other) {
    var sum = new LinkedHashMap<List<Variable>, Long>();
    terms.forEach((left, first) ->
        other.terms.forEach((right, second) ->
            sum.merge(
                Stream.concat(left.stream(), right.stream()).sorted().toList(),
                Math.multiplyExact(first, second),
                Math::addExact)));
    return new Polynomial(sum);
  }

  int degree() {
    return terms.keySet().stream().mapToInt(List::size).max().orElse(0);
  }

  /** Whether no counter is multiplied by a variable. */
  boolean isLinearInCounters() {
    return terms.keySet().stream()
        .allMatch(product -> product.size() < 2 || product.stream().noneMatch(Variable::counts));
  }

  List<Variable> variables() {
    return terms.keySet().stream().flatMap(List::stream).distinct().sorted().toList();
  }

  /** What a variable is multiplied by. */
  Polynomial factorOf(Variable variable) {
    var factors = new LinkedHashMap<List<Variable>, Long>();
    terms.forEach((product, factor) -> {
      var rest = new ArrayList<>(product);
      if (rest.remove(variable)) {
        factors.put(List.copyOf(rest), factor);
      }
    });
    return new Polynomial(factors);
  }

  Polynomial with(Variable variable, long value) {
    Polynomial result = this;
    while (result.variables().contains(variable)) {
      result = result.plus(result.factorOf(variable).times(of(value).minus(of(variable))));
    }
    return result;
  }

  /**
   * Divided by the greatest common divisor of its factors, so that the first variable's is
   * positive.
   */
  Polynomial primitive() {
    long divisor = 0;
    for (long factor : terms.values()) {
      divisor = org.hipparchus.util.ArithmeticUtils.gcd(divisor, factor);
    }
    long signed = divisor * Long.signum(terms.getOrDefault(leading(), 1L));
    var reduced = new LinkedHashMap<>(terms);
    reduced.replaceAll((_, factor) -> factor / signed);
    return new Polynomial(reduced);
  }

  private List<Variable> leading() {
    return terms.keySet().stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
  }

  Division dividedBy(Polynomial divisor) {
    List<Variable> leading = divisor.leading();
    long leadingFactor = divisor.terms.getOrDefault(leading, 1L);
    Polynomial quotient = ZERO;
    // Each round clears the terms that hold the leading product, and may bring in lower ones.
    for (int round = 0; round < degree(); round++) {
      var more = new LinkedHashMap<List<Variable>, Long>();
      minus(quotient.times(divisor))
          .terms
          .forEach((product, factor) -> {
            var rest = new ArrayList<>(product);
            if (factor % leadingFactor == 0 && leading.stream().allMatch(rest::remove)) {
              more.put(List.copyOf(rest), factor / leadingFactor);
            }
          });
      quotient = quotient.plus(new Polynomial(more));
    }
    return new Division(quotient, minus(quotient.times(divisor)));
  }
}
