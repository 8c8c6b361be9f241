package dev.hotloop.model.algebra;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tries to show that a value is never negative. A "no" means only that no proof was found. */
final class Prover {
  private static final int STEPS = 120;

  private final Facts facts;
  private final int leastSize;
  private final Set<Atom.Symbol> sizesUsed = new HashSet<>();
  private final List<Specimen> specimens;
  private int steps = STEPS;

  Prover(Facts facts, int leastSize) {
    this.facts = facts;
    this.leastSize = leastSize;
    specimens = Specimen.some(facts, leastSize);
  }

  /** Those that were taken to be at least the least size. */
  Set<Atom.Symbol> sizesUsed() {
    return sizesUsed;
  }

  boolean proves(Expr value) {
    if (value.isConstant()) {
      return value.constant().signum() >= 0;
    }
    // Most claims are false, and a counter-example is far cheaper than a search for a proof.
    if (specimens.stream().anyMatch(specimen -> specimen.refutes(value)) || steps-- <= 0) {
      return false;
    }
    facts.domain.spend(value);
    Expr denominator = value.denominator();
    if (!denominator.isConstant()) {
      return proves(denominator) && proves(value.cleared());
    }
    return bySymbols(value)
        || value.atoms().stream()
            .filter(atom ->
                value.isLinearIn(atom)
                    && (atom instanceof Atom.Extreme
                        || atom instanceof Atom.Round
                        || atom instanceof Atom.Test))
            .sorted(Comparator.comparingInt(atom -> -Expr.of(atom).size()))
            .anyMatch(atom -> byBound(value, atom));
  }

  /** Moves each symbol's origin to an end of its range, until no term is negative. */
  private boolean bySymbols(Expr value) {
    for (Range range : facts.ranges.reversed()) {
      Atom.Symbol index = range.index();
      if (!value.atoms().contains(index)) {
        continue;
      }
      Expr slope = value.factorOf(index, 1);
      if (value.isLinearIn(index) && slope.isConstant()) {
        return proves(value.replacing(index, slope.value() > 0 ? range.from() : range.to()));
      }
      Expr distance = Atom.Symbol.index("distance").expr();
      return proves(value.replacing(index, range.from().plus(distance)))
          || proves(value.replacing(index, range.to().minus(distance)));
    }
    for (int least : leastSize == 1 ? List.of(1) : List.of(1, leastSize)) {
      Expr shifted =
          value.map(atom ->
              Expr.of(atom)
                  .plus(
                      atom instanceof Atom.Symbol symbol && facts.domain.isSize(symbol)
                          ? Math.max(least, facts.domain.least(symbol))
                          : 0));
      if (shifted.terms().values().stream().allMatch(factor -> factor.signum() > 0)
          && value.atoms().stream()
              .allMatch(atom ->
                  value.terms().keySet().stream()
                          .allMatch(product -> product.powerOf(atom) % 2 == 0)
                      || isNotNegative(atom))) {
        value.symbols().stream().filter(_ -> least > 1).forEach(sizesUsed::add);
        return true;
      }
    }
    return false;
  }

  private boolean isNotNegative(Atom atom) {
    return switch (atom) {
      case Atom.Symbol symbol -> !facts.unbounded.contains(symbol);
      case Atom.Named _, Atom.Test _ -> true;
      case Atom.Divisor divisor -> proves(divisor.value());
      case Atom.Extreme extreme ->
          extreme.greatest()
              ? extreme.choices().stream().anyMatch(this::proves)
              : extreme.choices().stream().allMatch(this::proves);
      case Atom.Round round -> proves(round.above()) && proves(round.below());
      case Atom.Log2 log -> proves(log.value().plus(-1));
      case Atom.Power power -> proves(power.base());
      case Atom.Over over -> facts.within(over.range()).notNegative(over.body());
    };
  }

  /** Puts a bound in the atom's place, on the side that makes the value smaller. */
  private boolean byBound(Expr value, Atom atom) {
    Expr factor = value.factorOf(atom, 1);
    Expr rest = value.factorOf(atom, 0);
    boolean rising = proves(factor);
    if (!rising && !proves(factor.times(-1))) {
      return false;
    }
    return switch (atom) {
      case Atom.Extreme extreme -> {
        Stream<Expr> cases =
            extreme.choices().stream().map(choice -> rest.plus(factor.times(choice)));
        yield extreme.greatest() == rising
            ? cases.anyMatch(this::proves)
            : cases.allMatch(this::proves);
      }
      case Atom.Round round -> byQuotient(round, factor, rest, rising);
      default -> proves(rising ? rest : rest.plus(factor));
    };
  }

  private boolean byQuotient(Atom.Round round, Expr factor, Expr rest, boolean rising) {
    Expr above = round.above();
    Expr below = round.below();
    if (!proves(below)) {
      return false;
    }
    boolean whole = !round.up() && facts.isWhole(above) && facts.isWhole(below);
    if (whole && factor.isConstant() && Math.abs(factor.value()) == 1 && facts.isWhole(rest)) {
      return proves(
          rising ? above.plus(rest.times(below)) : rest.plus(1).times(below).minus(above).plus(-1));
    }
    Expr slack =
        round.up() == rising ? Expr.ZERO : below.plus(whole ? -1 : 0).times(rising ? -1 : 1);
    return proves(factor.times(above.plus(slack)).plus(rest.times(below)));
  }
}
