package dev.hotloop.model.algebra;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.hipparchus.util.CombinatoricsUtils;

/** Puts sums in closed form. What has none stays a sum. */
final class Sums {
  /** Each split can double a formula. */
  private static final int MOST_SPLITS = 4;

  private static final Atom.Symbol COUNT = Atom.Symbol.index("count");

  /** By power: the sum of the powers of the first COUNT numbers from 0. */
  private static final List<Expr> POWER_SUMS = new ArrayList<>();

  private final Facts facts;

  Sums(Facts facts) {
    this.facts = facts;
  }

  Expr of(Range range, Expr body) {
    if (body.isZero()) {
      return body;
    }
    Expr last =
        facts.assumeNotNegative(range.length())
            ? range.to()
            : range.from().plus(facts.max(List.of(Expr.ZERO, range.length()))).plus(-1);
    return closed(new Range(range.index(), range.from(), last), body, MOST_SPLITS);
  }

  /** The range's length must not be negative. */
  private Expr closed(Range range, Expr body, int splits) {
    Atom.Symbol index = range.index();
    facts.domain.spend(body);
    if (range.length().isZero() || range.length().equals(Expr.ONE)) {
      return range.length().isZero() ? Expr.ZERO : facts.simplify(body.with(index, range.from()));
    }
    Expr plain = body.only(product -> isPolynomial(product, index, index));
    Expr rest = body.minus(plain);
    Expr sum = polynomial(range, plain);
    // A test narrows the range, and so goes first.
    for (Atom atom :
        rest.atomsWith(index).stream()
            .sorted(Comparator.comparing(each -> !(each instanceof Atom.Test)))
            .toList()) {
      Expr part =
          rest.only(product ->
              product.powerOf(atom) > 0
                  && (!(atom instanceof Atom.Round) || isPolynomial(product, index, atom)));
      Optional<Expr> done =
          part.isZero() || (splits == 0 && !(atom instanceof Atom.Round))
              ? Optional.empty()
              : switch (atom) {
                case Atom.Test test when test.exactly() ->
                    where(range, test.value(), part.replacing(atom, Expr.ONE), splits - 1);
                case Atom.Test test ->
                    split(
                        range, test.value(), part.replacing(atom, Expr.ONE), Expr.ZERO, splits - 1);
                case Atom.Extreme extreme -> byCases(range, extreme, part, splits - 1);
                case Atom.Round round -> byBlocks(range, round, part);
                default -> Optional.empty();
              };
      if (done.isPresent()) {
        sum = sum.plus(done.get());
        rest = rest.minus(part);
      }
    }
    return sum.plus(unclosed(range, rest));
  }

  /**
   * Counted down from its end if that is shorter to write, as it is for a loop that runs backwards.
   */
  private static Expr unclosed(Range range, Expr body) {
    Expr forwards = Expr.over(true, range, body);
    if (body.isZero()) {
      return forwards;
    }
    var reversed = new Range(Atom.Symbol.index(range.index().name()), Expr.ONE, range.length());
    Expr backwards =
        Expr.over(
            true,
            reversed,
            body.with(range.index(), range.to().plus(1).minus(reversed.index().expr())));
    return backwards.size() < forwards.size() ? backwards : forwards;
  }

  /** Whether the index occurs only as itself and in one atom, and divides nothing. */
  private static boolean isPolynomial(Product product, Atom.Symbol index, Atom other) {
    return product.powers().entrySet().stream()
        .allMatch(factor ->
            (factor.getKey().equals(index) || factor.getKey().equals(other))
                ? factor.getValue() > 0
                : !Expr.holds(factor.getKey(), index));
  }

  /** An identity of polynomials, which holds for any bounds. */
  private static Expr polynomial(Range range, Expr body) {
    return Expr.sum(
        body.terms().keySet().stream()
            .map(product -> product.powerOf(range.index()))
            .distinct()
            .map(power ->
                body.factorOf(range.index(), power)
                    .times(
                        powerSum(power)
                            .replacing(COUNT, range.to().plus(1))
                            .minus(powerSum(power).replacing(COUNT, range.from())))));
  }

  /** From the sum of (i + 1)^(k + 1) - i^(k + 1), which is COUNT^(k + 1). */
  private static synchronized Expr powerSum(int power) {
    for (int k = POWER_SUMS.size(); k <= power; k++) {
      Expr sum = COUNT.expr().to(k + 1);
      for (int lower = 0; lower < k; lower++) {
        sum =
            sum.minus(
                POWER_SUMS.get(lower).times(CombinatoricsUtils.binomialCoefficient(k + 1, lower)));
      }
      POWER_SUMS.add(sum.over(Expr.of(k + 1L)));
    }
    return POWER_SUMS.get(power);
  }

  private Expr narrowed(Range range, Expr body, int splits) {
    return body.isZero() ? body : closed(range, facts.within(range).simplify(body), splits);
  }

  /** One body holds where a line is not negative, and the other elsewhere. */
  private Optional<Expr> split(Range range, Expr line, Expr ifTrue, Expr ifFalse, int splits) {
    Expr slope = line.slope(range.index()).filter(Expr::isConstant).orElse(null);
    if (slope == null || slope.isZero()) {
      return Optional.empty();
    }
    boolean rising = slope.value() > 0;
    Expr root = line.factorOf(range.index(), 0).over(slope).times(-1);
    Expr edge = facts.simplify(rising ? root.ceil().plus(-1) : root.floor());
    edge =
        facts.extreme(false, List.of(range.to(), facts.max(List.of(edge, range.from().plus(-1)))));
    return Optional.of(
        narrowed(new Range(range.index(), range.from(), edge), rising ? ifFalse : ifTrue, splits)
            .plus(
                narrowed(
                    new Range(range.index(), edge.plus(1), range.to()),
                    rising ? ifTrue : ifFalse,
                    splits)));
  }

  private Optional<Expr> byCases(Range range, Atom.Extreme extreme, Expr body, int splits) {
    List<Expr> choices = extreme.parts();
    Expr lead = choices.get(0).minus(choices.get(1)).times(extreme.greatest() ? 1 : -1);
    IntFunction<Expr> without =
        loser ->
            body.replacing(
                extreme,
                extreme.with(
                    choices.stream()
                        .filter(choice -> !choice.equals(choices.get(loser)))
                        .toList()));
    return split(range, lead, without.apply(1), without.apply(0), splits);
  }

  /** The sum over the indexes at which a value is 0. */
  private Optional<Expr> where(Range range, Expr value, Expr body, int splits) {
    Atom.Symbol index = range.index();
    Expr slope = value.slope(index).filter(Expr::isConstant).orElse(null);
    if (slope != null) {
      Expr root = value.factorOf(index, 0).over(slope).times(-1);
      Expr at = facts.simplify(root.floor());
      return Optional.of(
          guarded(
              at.equalTo(root).times(at.atLeast(range.from())).times(range.to().atLeast(at)),
              body,
              index,
              at));
    }
    for (Atom atom : value.atomsWith(index)) {
      if (atom instanceof Atom.Round round
          && value.isLinearIn(atom)
          && facts.isDivision(round)
          && !round.below().has(index)
          && round.above().slope(index).equals(Optional.of(Expr.ONE))) {
        Expr offset = round.above().minus(index.expr());
        for (int sign : new int[] {1, -1}) {
          Expr remainder =
              round.above().minus(round.below().times(Expr.of(atom))).minus(value.times(sign));
          if (!remainder.has(index) && facts.isWhole(remainder)) {
            return Optional.of(everyNth(range, remainder, offset, round.below(), body, splits));
          }
          Expr quotient = Expr.of(atom).minus(value.times(sign));
          if (!quotient.has(index) && facts.isWhole(quotient)) {
            Expr first = quotient.times(round.below()).minus(offset);
            var block =
                facts.simplify(
                    new Range(
                        index,
                        Expr.max(range.from(), first),
                        Expr.min(range.to(), first.plus(round.below()).plus(-1))));
            return Optional.of(
                of(block, facts.within(block).simplify(body.replacing(atom, quotient))));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The body at one index counts only under the condition, and may know nothing of the range. */
  private Expr guarded(Expr condition, Expr body, Atom.Symbol index, Expr at) {
    Expr holds = facts.simplify(condition);
    return holds.isZero() ? holds : holds.times(facts.simplify(body.with(index, at)));
  }

  /** The sum over the indexes that, with an offset, leave this remainder. */
  private Expr everyNth(
      Range range, Expr remainder, Expr offset, Expr divisor, Expr body, int splits) {
    Atom.Symbol turn = Atom.Symbol.index(range.index().name());
    Expr first = remainder.minus(offset);
    var turns =
        new Range(
            turn,
            facts.round(true, range.from().minus(first), divisor),
            facts.round(false, range.to().minus(first), divisor));
    Expr possible =
        facts.simplify(remainder.atLeast(Expr.ZERO).times(divisor.plus(-1).atLeast(remainder)));
    return possible.times(
        narrowed(turns, body.with(range.index(), first.plus(divisor.times(turn.expr()))), splits));
  }

  /**
   * For a polynomial in the index and one quotient: over whole blocks of equal quotients, then the
   * rest.
   */
  private Optional<Expr> byBlocks(Range range, Atom.Round round, Expr body) {
    Atom.Symbol index = range.index();
    Expr slope =
        round
            .above()
            .slope(index)
            .filter(each -> each.isConstant() && Math.abs(each.value()) == 1)
            .orElse(null);
    if (slope == null || round.below().has(index) || !facts.isDivision(round)) {
      return Optional.empty();
    }
    Expr width = round.below();
    Atom.Symbol block = Atom.Symbol.index("block");
    Atom.Symbol place = Atom.Symbol.index("place");
    Expr inBlock =
        body.replacing(round, block.expr())
            .replacing(
                index,
                block
                    .expr()
                    .times(width)
                    .plus(place.expr())
                    .minus(round.above().factorOf(index, 0))
                    .times(slope));
    UnaryOperator<Expr> below =
        end -> {
          Expr blocks = facts.round(false, end, width);
          return polynomial(
                  Range.counting(block, blocks), polynomial(Range.counting(place, width), inBlock))
              .plus(
                  polynomial(Range.counting(place, end.minus(blocks.times(width))), inBlock)
                      .replacing(block, blocks));
        };
    Expr first = round.above().replacing(index, slope.value() > 0 ? range.from() : range.to());
    return Optional.of(below.apply(first.plus(range.length())).minus(below.apply(first)));
  }
}
