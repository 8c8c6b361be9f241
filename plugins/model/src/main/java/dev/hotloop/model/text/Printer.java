package dev.hotloop.model.text;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.job.Job;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Domain;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Facts;
import dev.hotloop.model.algebra.Product;
import dev.hotloop.model.language.Model;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Writes expressions. It collects the named values that they hold. */
public final class Printer {
  private final Notation notation;
  private final Facts wholes;
  private final Map<Atom.Symbol, String> indexes = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final SequencedMap<String, String> definitions = new LinkedHashMap<>();

  public Printer(Notation notation, Model model) {
    this.notation = notation;
    wholes = new Facts(new Domain(model.sizes(), Job.silent()));
    model.parameters().forEach(parameter -> taken.add(parameter.name()));
  }

  /** Of the named values so far, each after those that it needs. */
  public SequencedMap<String, String> definitions() {
    return definitions;
  }

  public String name(String name) {
    return notation.name(name);
  }

  public String number(double value) {
    return notation.number(BigDecimal.valueOf(value));
  }

  /** Writes something in which an index is known by the name that the writer is given. */
  public String binding(Atom.Symbol index, UnaryOperator<String> writer) {
    String name = index.name();
    for (int number = 2; !taken.add(name); number++) {
      name = index.name() + number;
    }
    String hidden = indexes.put(index, name);
    String written = writer.apply(notation.name(name));
    taken.remove(name);
    indexes.compute(index, (_, _) -> hidden);
    return written;
  }

  public String of(Expr value) {
    return added(terms(withCeilings(value)));
  }

  private static String added(List<String> terms) {
    var text = new StringBuilder();
    for (String term :
        terms.stream().sorted(Comparator.comparing(each -> each.startsWith("-"))).toList()) {
      text.append(
          text.isEmpty() ? term : term.startsWith("-") ? " - " + term.substring(1) : " + " + term);
    }
    return text.isEmpty() ? "0" : text.toString();
  }

  /** The algebra keeps ceil(n / d) as floor((n - 1) / d) + 1, which holds for whole numbers. */
  private Expr withCeilings(Expr value) {
    Expr best = value;
    for (Atom atom : value.atoms()) {
      if (atom instanceof Atom.Round round && wholes.isDivision(round)) {
        Expr other =
            best.replacing(atom, Expr.round(true, round.above().plus(1), round.below()).plus(-1));
        best = other.size() < best.size() ? other : best;
        other =
            best.replacing(
                atom, Expr.round(true, round.above().times(-1), round.below()).times(-1));
        best =
            round.above().terms().values().stream().allMatch(factor -> factor.signum() < 0)
                ? other
                : best;
      }
    }
    return best;
  }

  /** A factor that several terms share, such as a time, is written once. */
  private List<String> terms(Expr value) {
    for (Atom atom : value.atoms()) {
      if (value.terms().size() > 1
          && value.terms().keySet().stream().allMatch(product -> product.powerOf(atom) == -1)) {
        return List.of(
            notation.fraction(
                List.of(operand(value.factorOf(atom, -1), true)), List.of(atom(atom))));
      }
    }
    var terms = new ArrayList<String>();
    Expr rest = value;
    for (Atom shared = sharedFactor(rest); shared != null; shared = sharedFactor(rest)) {
      Expr factor = rest.factorOf(shared, 1);
      boolean negative = factor.terms().values().stream().allMatch(each -> each.signum() < 0);
      List<String> inner = terms(withCeilings(negative ? factor.times(-1) : factor));
      String written = added(inner);
      terms.add(
          (negative ? "-" : "")
              + notation.product(
                  List.of(
                      atom(shared),
                      inner.size() > 1 || written.startsWith("-")
                          ? notation.grouped(written)
                          : written)));
      rest = rest.factorOf(shared, 0);
    }
    rest.terms().entrySet().stream()
        .sorted(
            Comparator.comparingInt(
                term -> -term.getKey().powers().values().stream().mapToInt(Math::abs).sum()))
        .forEach(term -> terms.add(term(term.getKey(), term.getValue())));
    return terms;
  }

  private static @Nullable Atom sharedFactor(Expr value) {
    var counts = new LinkedHashMap<Atom, Integer>();
    value
        .terms()
        .keySet()
        .forEach(product ->
            product
                .powers()
                .forEach((atom, power) ->
                    counts.merge(atom, power == 1 ? 1 : -value.terms().size(), Integer::sum)));
    return counts.entrySet().stream()
        .filter(count -> count.getValue() > 1)
        .max(
            Comparator.comparing(
                    (Map.Entry<Atom, Integer> count) -> count.getKey() instanceof Atom.Named)
                .thenComparing(Map.Entry::getValue))
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  private String term(Product product, BigFraction factor) {
    var above = new ArrayList<String>();
    var below = new ArrayList<String>();
    var numerator = new BigDecimal(factor.getNumerator().abs());
    var denominator = new BigDecimal(factor.getDenominator());
    BigDecimal decimal = numerator.divide(denominator, MathContext.DECIMAL64);
    boolean asFraction =
        denominator.doubleValue() <= 720
            && (decimal.multiply(denominator).compareTo(numerator) != 0
                || (!product.powers().isEmpty() && numerator.intValue() == 1));
    BigDecimal leading = asFraction ? numerator : decimal;
    if (leading.compareTo(BigDecimal.ONE) != 0
        || product.powers().values().stream().allMatch(power -> power < 0)) {
      above.add(notation.number(leading));
    }
    if (asFraction && !factor.isInteger()) {
      below.add(notation.number(denominator));
    }
    product.powers().entrySet().stream()
        .sorted(
            Comparator.comparing(each ->
                !(each.getKey() instanceof Atom.Symbol || each.getKey() instanceof Atom.Named)))
        .forEach(each -> {
          String base = atom(each.getKey());
          int power = Math.abs(each.getValue());
          (each.getValue() > 0 ? above : below)
              .add(
                  power == 1
                      ? base
                      : notation.power(
                          each.getKey() instanceof Atom.Power ? notation.grouped(base) : base,
                          "" + power));
        });
    return (factor.signum() < 0 ? "-" : "")
        + (below.isEmpty() ? notation.product(above) : notation.fraction(above, below));
  }

  private String atom(Atom atom) {
    return switch (atom) {
      case Atom.Symbol symbol -> notation.name(indexes.getOrDefault(symbol, symbol.name()));
      case Atom.Named named -> {
        if (!definitions.containsKey(named.name())) {
          String value = of(named.value());
          definitions.put(named.name(), value);
        }
        yield notation.name(named.name());
      }
      case Atom.Divisor divisor -> notation.grouped(of(divisor.value()));
      case Atom.Extreme extreme ->
          notation.call(
              extreme.greatest() ? "max" : "min",
              extreme.choices().stream().map(this::of).collect(Collectors.joining(", ")));
      case Atom.Round round ->
          notation.call(
              round.up() ? "ceil" : "floor",
              round.below().equals(Expr.ONE)
                  ? of(round.above())
                  : notation.fraction(
                      List.of(operand(round.above(), true)),
                      List.of(operand(round.below(), false))));
      case Atom.Test test -> {
        Expr negative =
            test.value()
                .only(product -> requireNonNull(test.value().terms().get(product)).signum() < 0);
        yield notation.test(
            of(test.value().minus(negative)), test.exactly(), of(negative.times(-1)));
      }
      case Atom.Log2 log -> notation.call("log2", of(log.value()));
      case Atom.Power power -> notation.power(enclosed(power.base()), enclosed(power.exponent()));
      case Atom.Over over -> {
        String from = of(over.range().from());
        String to = of(over.range().to());
        yield binding(
            over.range().index(),
            index -> notation.over(over.sum(), index, from, to, of(over.body())));
      }
    };
  }

  private String operand(Expr value, boolean above) {
    return notation == Notation.LATEX || (above && value.terms().size() == 1)
        ? of(value)
        : enclosed(value);
  }

  private String enclosed(Expr value) {
    String text = of(value);
    return text.matches("[\\p{L}\\w.]+") ? text : notation.grouped(text);
  }
}
