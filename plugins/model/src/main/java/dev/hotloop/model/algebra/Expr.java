package dev.hotloop.model.algebra;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sum of products with exact rational factors. Its own operations assume nothing about
 * any symbol; {@link Facts} simplifies with what is known.
 */
public final class Expr {
  public static final Expr ZERO = new Expr(Map.of());
  public static final Expr ONE = of(1);

  private final Map<Product, BigFraction> terms;
  private final Set<Atom> atoms = new LinkedHashSet<>();
  private final Set<Atom.Symbol> symbols = new LinkedHashSet<>();
  private final int hash;
  private final int size;

  private Expr(Map<Product, BigFraction> terms) {
    this.terms = terms;
    int sum = 0;
    long nodes = terms.size();
    for (Map.Entry<Product, BigFraction> term : terms.entrySet()) {
      sum += mix(term.getKey().hashCode(), term.getValue().hashCode());
      atoms.addAll(term.getKey().powers().keySet());
      Limits.require(
          term.getValue().getNumerator().bitLength() + term.getValue().getDenominator().bitLength()
              <= Limits.DIGIT_BITS,
          "a number of thousands of digits");
    }
    for (Atom atom : atoms) {
      addSymbols(atom, symbols);
      nodes += 1;
      for (Expr part : atom instanceof Atom.Named ? List.<Expr>of() : atom.parts()) {
        nodes += part.size;
      }
    }
    Limits.require(nodes <= Limits.SIZE, "more than 100,000 parts");
    hash = sum;
    size = (int) nodes;
  }

  static int mix(int a, int b) {
    long mixed = (a * 0x9E37_79B9_7F4A_7C15L + b) * 0xBF58_476D_1CE4_E5B9L;
    return (int) (mixed >>> Integer.SIZE);
  }

  private static void addSymbols(Atom atom, Set<Atom.Symbol> free) {
    switch (atom) {
      case Atom.Symbol symbol -> free.add(symbol);
      case Atom.Over over -> {
        free.addAll(over.range().from().symbols);
        free.addAll(over.range().to().symbols);
        over.body().symbols.stream()
            .filter(symbol -> !symbol.equals(over.range().index()))
            .forEach(free::add);
      }
      default -> atom.parts().forEach(part -> free.addAll(part.symbols));
    }
  }

  private static Expr of(Map<Product, BigFraction> terms) {
    terms.values().removeIf(factor -> factor.signum() == 0);
    return new Expr(terms);
  }

  public static Expr of(Product product, BigFraction factor) {
    return factor.signum() == 0 ? ZERO : new Expr(Map.of(product, factor));
  }

  public static Expr of(long number) {
    return of(Product.ONE, new BigFraction(number));
  }

  /** The shortest decimal that reads as this number, so that 0.1 is a tenth. */
  public static Expr of(double number) {
    if (!Double.isFinite(number)) {
      throw new ArithmeticException("a number that is not finite");
    }
    BigDecimal exact = BigDecimal.valueOf(number);
    BigInteger scale = BigInteger.TEN.pow(Math.abs(exact.scale()));
    return of(
        Product.ONE,
        exact.scale() > 0
            ? new BigFraction(exact.unscaledValue(), scale)
            : new BigFraction(exact.unscaledValue().multiply(scale)));
  }

  public static Expr of(Atom atom) {
    return of(new Product(Map.of(atom, 1)), BigFraction.ONE);
  }

  public static Expr sum(Stream<Expr> parts) {
    var all = new LinkedHashMap<Product, BigFraction>();
    parts.forEachOrdered(part ->
        part.terms.forEach((product, factor) -> all.merge(product, factor, BigFraction::add)));
    return of(all);
  }

  public static Expr named(String name, Expr value) {
    return value.isConstant() ? value : of(new Atom.Named(name, value));
  }

  public static Expr max(Expr... choices) {
    return extreme(true, List.of(choices));
  }

  public static Expr min(Expr... choices) {
    return extreme(false, List.of(choices));
  }

  public static Expr extreme(boolean greatest, List<Expr> choices) {
    // Of those that differ only by a constant, one is the winner.
    var best = new LinkedHashMap<Expr, Expr>();
    choices.stream()
        .flatMap(choice ->
            choice.asAtom().orElse(null) instanceof Atom.Extreme inner
                    && inner.greatest() == greatest
                ? inner.choices().stream()
                : Stream.of(choice))
        .forEach(choice ->
            best.merge(
                choice.only(product -> !product.powers().isEmpty()),
                choice,
                (a, b) -> (a.constant().compareTo(b.constant()) > 0) == greatest ? a : b));
    return best.size() == 1
        ? best.firstEntry().getValue()
        : of(new Atom.Extreme(greatest, new LinkedHashSet<>(best.values())));
  }

  public static Expr round(boolean up, Expr above, Expr below) {
    if (!below.isConstant() || !above.isConstant()) {
      return of(new Atom.Round(up, above, below));
    }
    BigFraction quotient = above.over(below).constant();
    BigInteger[] parts = quotient.getNumerator().divideAndRemainder(quotient.getDenominator());
    int step = parts[1].signum() == (up ? 1 : -1) ? parts[1].signum() : 0;
    return of(Product.ONE, new BigFraction(parts[0]).add(step));
  }

  public static Expr test(boolean exactly, Expr value) {
    if (!value.isConstant()) {
      return of(new Atom.Test(exactly, value));
    }
    return (exactly ? value.isZero() : value.constant().signum() >= 0) ? ONE : ZERO;
  }

  public static Expr over(boolean sum, Range range, Expr body) {
    return body.isZero() ? ZERO : of(new Atom.Over(sum, range, body));
  }

  public Expr plus(Expr other) {
    return other.isZero() ? this : sum(Stream.of(this, other));
  }

  public Expr plus(long number) {
    return plus(of(number));
  }

  public Expr minus(Expr other) {
    return plus(other.times(-1));
  }

  public Expr times(long number) {
    return times(of(number));
  }

  public Expr times(Expr other) {
    Limits.require(
        (long) terms.size() * other.terms.size() <= Limits.SIZE, "more than 100,000 parts");
    var all = new LinkedHashMap<Product, BigFraction>();
    terms.forEach((left, a) ->
        other.terms.forEach(
            (right, b) -> all.merge(left.times(right), a.multiply(b), BigFraction::add)));
    return of(all);
  }

  public Expr over(Expr divisor) {
    return times(divisor.to(-1));
  }

  public Expr to(int power) {
    if (power >= 0) {
      return Stream.generate(() -> this).limit(power).reduce(Expr::times).orElse(ONE);
    }
    if (isZero()) {
      throw new ArithmeticException("a division by 0");
    }
    if (terms.size() > 1) {
      return of(new Product(Map.of(new Atom.Divisor(this), power)), BigFraction.ONE);
    }
    Map.Entry<Product, BigFraction> term = terms.entrySet().iterator().next();
    Expr inverse = of(Product.ONE, term.getValue().reciprocal());
    for (Map.Entry<Atom, Integer> factor : term.getKey().powers().entrySet()) {
      inverse =
          inverse.times(
              factor.getKey() instanceof Atom.Divisor(Expr sum)
                  ? sum.to(-factor.getValue())
                  : of(new Product(Map.of(factor.getKey(), -factor.getValue())), BigFraction.ONE));
    }
    return inverse.to(-power);
  }

  public Expr to(Expr exponent) {
    if (exponent.isInteger() && Math.abs(exponent.value()) <= Limits.DEGREE) {
      return to((int) exponent.value());
    }
    return isConstant() && exponent.isConstant()
        ? of(Math.pow(value(), exponent.value()))
        : of(new Atom.Power(this, exponent));
  }

  public Expr log2() {
    return isConstant() ? of(log2(value())) : of(new Atom.Log2(this));
  }

  /** Exact for a power of two. */
  public static double log2(double value) {
    int exponent = Math.getExponent(value);
    return value > 0
        ? exponent + Math.log(Math.scalb(value, -exponent)) / Math.log(2)
        : Math.log(value);
  }

  public Expr floor() {
    return rounded(false);
  }

  public Expr ceil() {
    return rounded(true);
  }

  private Expr rounded(boolean up) {
    Expr below = denominator();
    return round(up, cleared(), below);
  }

  /** The least that {@link #cleared} must multiply by. */
  private Product commonDivisor() {
    var powers = new LinkedHashMap<Atom, Integer>();
    terms
        .keySet()
        .forEach(product ->
            product
                .powers()
                .forEach((atom, power) -> powers.merge(atom, Math.max(0, -power), Math::max)));
    powers.values().removeIf(power -> power == 0);
    return new Product(powers);
  }

  private BigFraction commonDenominator() {
    return new BigFraction(
        terms.values().stream()
            .map(BigFraction::getDenominator)
            .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b))));
  }

  Expr denominator() {
    return expanded(of(commonDivisor(), commonDenominator()));
  }

  /** This times its {@link #denominator}. */
  Expr cleared() {
    return expanded(times(of(commonDivisor(), commonDenominator())));
  }

  private static Expr expanded(Expr withDivisors) {
    return withDivisors.map(atom -> atom instanceof Atom.Divisor(Expr sum) ? sum : of(atom));
  }

  /** Never negative for a positive divisor. */
  public Expr mod(Expr divisor) {
    return minus(divisor.times(round(false, this, divisor)));
  }

  public Expr atLeast(Expr other) {
    return test(false, minus(other));
  }

  public Expr equalTo(Expr other) {
    return test(true, minus(other));
  }

  /** Of a condition or a probability. */
  public Expr not() {
    return ONE.minus(this);
  }

  /** Replaces each atom of its own terms. */
  public Expr map(Function<Atom, Expr> change) {
    var changed = new HashMap<Atom, Expr>();
    for (Atom atom : atoms) {
      Expr next = change.apply(atom);
      if (!next.asAtom().equals(Optional.of(atom))) {
        changed.put(atom, next);
      }
    }
    if (changed.isEmpty()) {
      return this;
    }
    return sum(
        terms.entrySet().stream()
            .map(term -> {
              Expr product =
                  of(term.getKey().only(atom -> !changed.containsKey(atom)), term.getValue());
              // A condition that has become false guards the divisions beside it.
              for (Atom atom :
                  term.getKey().powers().keySet().stream()
                      .filter(changed::containsKey)
                      .sorted(Comparator.comparing(each -> term.getKey().powerOf(each) < 0))
                      .toList()) {
                product =
                    product.isZero()
                        ? product
                        : product.times(
                            requireNonNull(changed.get(atom)).to(term.getKey().powerOf(atom)));
              }
              return product;
            }));
  }

  /** Replaces an atom of its own terms, and not within other atoms. */
  public Expr replacing(Atom old, Expr next) {
    return map(atom -> atom.equals(old) ? next : of(atom));
  }

  /** Replaces symbols everywhere. */
  public Expr with(Map<Atom.Symbol, Expr> values) {
    if (Collections.disjoint(values.keySet(), symbols)) {
      return this;
    }
    return map(atom ->
        switch (atom) {
          case Atom.Symbol symbol -> values.getOrDefault(symbol, symbol.expr());
          case Atom.Over over when values.containsKey(over.range().index()) -> {
            var outer = new HashMap<>(values);
            outer.remove(over.range().index());
            yield over(
                over.sum(), over.range().map(bound -> bound.with(values)), over.body().with(outer));
          }
          default -> atom.with(atom.parts().stream().map(part -> part.with(values)).toList());
        });
  }

  public Expr with(Atom.Symbol symbol, Expr value) {
    return with(Map.of(symbol, value));
  }

  public Expr only(Predicate<Product> kept) {
    var some = new LinkedHashMap<>(terms);
    some.keySet().removeIf(kept.negate());
    return new Expr(some);
  }

  /** The terms in which an atom has this power, without it. */
  public Expr factorOf(Atom atom, int power) {
    return sum(
        terms.entrySet().stream()
            .filter(term -> term.getKey().powerOf(atom) == power)
            .map(term -> of(term.getKey().only(other -> !other.equals(atom)), term.getValue())));
  }

  public boolean isLinearIn(Atom atom) {
    return terms.keySet().stream()
        .allMatch(product -> product.powerOf(atom) == 0 || product.powerOf(atom) == 1);
  }

  /** Its slope along a symbol, if it is a line. */
  public Optional<Expr> slope(Atom.Symbol symbol) {
    return isLinearIn(symbol) && atomsWith(symbol).stream().allMatch(symbol::equals)
        ? Optional.of(factorOf(symbol, 1))
        : Optional.empty();
  }

  public List<Atom> atomsWith(Atom.Symbol symbol) {
    return atoms.stream().filter(atom -> holds(atom, symbol)).toList();
  }

  static boolean holds(Atom atom, Atom.Symbol symbol) {
    var free = new HashSet<Atom.Symbol>();
    addSymbols(atom, free);
    return free.contains(symbol);
  }

  public boolean has(Atom.Symbol symbol) {
    return symbols.contains(symbol);
  }

  /** Those that no sum or maximum within it binds. */
  public Set<Atom.Symbol> symbols() {
    return Collections.unmodifiableSet(symbols);
  }

  public Set<Atom> atoms() {
    return Collections.unmodifiableSet(atoms);
  }

  public Map<Product, BigFraction> terms() {
    return Collections.unmodifiableMap(terms);
  }

  public Optional<Atom> asAtom() {
    return terms.size() == 1
            && atoms.size() == 1
            && BigFraction.ONE.equals(terms.get(new Product(Map.of(atoms.iterator().next(), 1))))
        ? Optional.of(atoms.iterator().next())
        : Optional.empty();
  }

  public boolean isZero() {
    return terms.isEmpty();
  }

  public boolean isConstant() {
    return atoms.isEmpty();
  }

  public boolean isInteger() {
    return isConstant() && constant().isInteger();
  }

  /** Its term without atoms. */
  public BigFraction constant() {
    return terms.getOrDefault(Product.ONE, BigFraction.ZERO);
  }

  public double value() {
    return toDouble(constant());
  }

  public static double toDouble(BigFraction number) {
    return number.getNumerator().bitLength() <= 53 && number.getDenominator().bitLength() <= 53
        ? number.getNumerator().doubleValue() / number.getDenominator().doubleValue()
        : new BigDecimal(number.getNumerator())
            .divide(new BigDecimal(number.getDenominator()), MathContext.DECIMAL128)
            .doubleValue();
  }

  public int size() {
    return size;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Expr expr && hash == expr.hash && terms.equals(expr.terms));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
