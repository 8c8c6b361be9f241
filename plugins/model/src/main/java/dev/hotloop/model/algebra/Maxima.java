package dev.hotloop.model.algebra;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the greatest value over a range at one of its ends, where it can. */
final class Maxima {
  private enum Trend {
    FLAT,
    RISING,
    FALLING,
    UNKNOWN;

    Trend and(Trend other) {
      return this == FLAT ? other : other == FLAT || other == this ? this : UNKNOWN;
    }

    Trend reversed() {
      return this == RISING ? FALLING : this == FALLING ? RISING : this;
    }
  }

  private final Facts facts;

  Maxima(Facts facts) {
    this.facts = facts;
  }

  Expr of(Range range, Expr body) {
    if (body.isZero()) {
      return body;
    }
    Expr some =
        facts.assumeNotNegative(range.length().plus(-1))
            ? Expr.ONE
            : facts.test(false, range.length().plus(-1));
    return some.isZero() ? some : some.times(ofSome(range, body));
  }

  private Expr ofSome(Range range, Expr body) {
    Atom.Symbol index = range.index();
    Expr varying =
        body.only(product ->
            product.powers().keySet().stream().anyMatch(atom -> Expr.holds(atom, index)));
    Expr fixed = body.minus(varying);
    if (varying.isZero()) {
      return body;
    }
    Trend trend = range.length().equals(Expr.ONE) ? Trend.FALLING : trend(range, varying);
    if (trend != Trend.UNKNOWN) {
      return fixed.plus(at(varying, index, trend == Trend.RISING ? range.to() : range.from()));
    }
    for (Atom atom : varying.atomsWith(index)) {
      if (atom instanceof Atom.Extreme extreme
          && extreme.greatest()
          && varying.isLinearIn(atom)
          && varying.factorOf(atom, 0).isZero()
          && facts.within(range).notNegative(varying.factorOf(atom, 1))) {
        List<Expr> each =
            extreme.choices().stream()
                .map(choice -> ofSome(range, varying.replacing(atom, choice)))
                .toList();
        if (each.stream()
                .flatMap(most -> most.atoms().stream())
                .filter(Atom.Over.class::isInstance)
                .count()
            == 0) {
          return fixed.plus(facts.max(each));
        }
      }
      Optional<Expr> turned =
          atom instanceof Atom.Round round ? turned(range, round, varying) : Optional.empty();
      if (turned.isPresent()) {
        return fixed.plus(turned.get());
      }
    }
    return fixed.plus(
        isConvex(range, varying)
            ? facts.max(List.of(at(varying, index, range.from()), at(varying, index, range.to())))
            : Expr.over(false, range, varying));
  }

  private Expr at(Expr body, Atom.Symbol index, Expr value) {
    return facts.simplify(body.with(index, value));
  }

  private boolean isConvex(Range range, Expr body) {
    return body.atomsWith(range.index()).equals(List.of(range.index()))
        && body.terms().keySet().stream().allMatch(product -> product.powerOf(range.index()) >= 0)
        && facts
            .within(range)
            .notNegative(difference(difference(body, range.index()), range.index()));
  }

  private static Expr difference(Expr body, Atom.Symbol index) {
    return body.with(index, index.expr().plus(1)).minus(body);
  }

  /** A body whose period is the range's length may start where one of its quotients steps. */
  private Optional<Expr> turned(Range range, Atom.Round round, Expr body) {
    Atom.Symbol index = range.index();
    Expr slope =
        round
            .above()
            .slope(index)
            .filter(each -> each.isConstant() && Math.abs(each.value()) == 1)
            .orElse(null);
    Facts anywhere = facts.withAny(index);
    if (slope == null
        || !round.below().equals(range.length())
        || !facts.isDivision(round)
        || !anywhere
            .simplify(body.with(index, index.expr().plus(range.length())))
            .equals(anywhere.simplify(body))) {
      return Optional.empty();
    }
    Range remainders = Range.counting(Atom.Symbol.index(index.name()), range.length());
    Expr moved =
        body.replacing(round, Expr.ZERO)
            .with(
                index,
                remainders.index().expr().minus(round.above().factorOf(index, 0)).times(slope));
    Expr simple = facts.within(remainders).simplify(moved);
    return simple.atomsWith(remainders.index()).size() < body.atomsWith(index).size()
            || simple.size() < body.size()
        ? Optional.of(ofSome(remainders, simple))
        : Optional.empty();
  }

  private Trend trend(Range range, Expr body) {
    Atom.Symbol index = range.index();
    Facts inside = facts.within(range);
    Expr plain =
        body.only(product ->
            product.powers().entrySet().stream()
                .allMatch(factor ->
                    factor.getKey().equals(index)
                        ? factor.getValue() > 0
                        : !Expr.holds(factor.getKey(), index)));
    Trend trend =
        sign(
            facts.within(new Range(index, range.from(), range.to().plus(-1))),
            difference(plain, index));
    var factors = new LinkedHashMap<Product, Expr>();
    body.minus(plain)
        .terms()
        .forEach((product, factor) ->
            factors.merge(
                product.only(atom -> Expr.holds(atom, index)),
                Expr.of(product.only(atom -> !Expr.holds(atom, index)), factor),
                Expr::plus));
    for (Map.Entry<Product, Expr> term : factors.entrySet()) {
      Trend own = Trend.FLAT;
      Map<Atom, Integer> powers = term.getKey().powers();
      for (Map.Entry<Atom, Integer> factor : powers.entrySet()) {
        boolean alone = powers.size() == 1 && factor.getValue() == 1;
        Expr value = factor.getKey().with(factor.getKey().parts());
        Trend ofAtom =
            alone || inside.notNegative(factor.getValue() < 0 ? value.plus(-1) : value)
                ? trend(range, factor.getKey())
                : Trend.UNKNOWN;
        own = own.and(factor.getValue() < 0 ? ofAtom.reversed() : ofAtom);
      }
      Trend sign = sign(facts, term.getValue());
      trend =
          trend.and(
              sign == Trend.RISING ? own : sign == Trend.FALLING ? own.reversed() : Trend.UNKNOWN);
    }
    return trend;
  }

  private Trend trend(Range range, Atom atom) {
    return switch (atom) {
      case Atom.Symbol _ -> Trend.RISING;
      case Atom.Extreme _, Atom.Log2 _, Atom.Divisor _ ->
          atom.parts().stream().map(part -> trend(range, part)).reduce(Trend.FLAT, Trend::and);
      case Atom.Round round
          when !round.below().has(range.index()) && facts.notNegative(round.below()) ->
          trend(range, round.above());
      case Atom.Test test when !test.exactly() -> trend(range, test.value());
      default -> Trend.UNKNOWN;
    };
  }

  private static Trend sign(Facts known, Expr value) {
    if (value.isZero()) {
      return Trend.FLAT;
    }
    return known.notNegative(value)
        ? Trend.RISING
        : known.notNegative(value.times(-1)) ? Trend.FALLING : Trend.UNKNOWN;
  }
}
