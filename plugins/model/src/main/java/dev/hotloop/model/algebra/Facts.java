package dev.hotloop.model.algebra;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hipparchus.fraction.BigFraction;

/** What is known at one place of a model, and the simplifications that follow from it. */
public final class Facts {
  final Domain domain;

  /** Outermost first. */
  final List<Range> ranges;

  /** Indexes that may be any whole number. */
  final Set<Atom.Symbol> unbounded;

  private final Map<Atom, Expr> simplified = new HashMap<>();
  private final Map<Expr, Boolean> proven = new HashMap<>();
  private int provenFor;
  private final Map<Range, Facts> inner = new HashMap<>();

  public Facts(Domain domain) {
    this(domain, List.of(), Set.of());
  }

  private Facts(Domain domain, List<Range> ranges, Set<Atom.Symbol> unbounded) {
    this.domain = domain;
    this.ranges = ranges;
    this.unbounded = unbounded;
  }

  /** The range must have whole bounds: see {@link #simplify(Range)}. */
  public Facts within(Range range) {
    return inner.computeIfAbsent(
        range,
        _ ->
            new Facts(
                domain, Stream.concat(ranges.stream(), Stream.of(range)).toList(), unbounded));
  }

  Facts withAny(Atom.Symbol index) {
    return new Facts(
        domain,
        ranges,
        Stream.concat(unbounded.stream(), Stream.of(index)).collect(Collectors.toSet()));
  }

  public boolean notNegative(Expr value) {
    if (value.isConstant()) {
      return value.constant().signum() >= 0;
    }
    if (provenFor != domain.raises) {
      proven.clear();
      provenFor = domain.raises;
    }
    return proven.computeIfAbsent(value, _ -> new Prover(this, 1).proves(value));
  }

  /**
   * The same, but it may take the sizes in it to be a little larger, and has the domain note that.
   */
  boolean assumeNotNegative(Expr value) {
    if (notNegative(value)) {
      return true;
    }
    for (int least = 2; least <= Domain.MOST_ASSUMED && !value.isConstant(); least++) {
      var prover = new Prover(this, least);
      if (prover.proves(value)) {
        domain.raise(prover.sizesUsed(), least);
        return true;
      }
    }
    return false;
  }

  public boolean isWhole(Expr value) {
    return value.terms().entrySet().stream()
            .allMatch(term ->
                term.getValue().isInteger()
                    && term.getKey().powers().values().stream().allMatch(power -> power > 0))
        && value.atoms().stream().allMatch(this::isWhole);
  }

  private boolean isWhole(Atom atom) {
    return switch (atom) {
      case Atom.Symbol symbol -> symbol.number() != 0 || domain.isSize(symbol);
      case Atom.Round _, Atom.Test _ -> true;
      case Atom.Extreme _, Atom.Over _ -> atom.parts().stream().allMatch(this::isWhole);
      default -> false;
    };
  }

  /** Whether a quotient is one of whole numbers by a positive one, rounded down. */
  public boolean isDivision(Atom.Round round) {
    return !round.up()
        && isWhole(round.above())
        && isWhole(round.below())
        && notNegative(round.below().plus(-1));
  }

  public Range simplify(Range range) {
    return new Range(
        range.index(),
        simplify(simplify(range.from()).ceil()),
        simplify(simplify(range.to()).floor()));
  }

  public Expr simplify(Expr value) {
    domain.spend(value);
    return value.map(atom -> {
      Expr known = simplified.get(atom);
      if (known == null) {
        known = rebuild(atom);
        simplified.put(atom, known);
      }
      return known;
    });
  }

  private Expr rebuild(Atom atom) {
    return switch (atom) {
      case Atom.Named named -> {
        Expr known = domain.named.get(named);
        if (known == null) {
          known = Expr.named(named.name(), new Facts(domain).simplify(named.value()));
          domain.named.put(named, known);
          known
              .asAtom()
              .filter(Atom.Named.class::isInstance)
              .ifPresent(done -> domain.named.put((Atom.Named) done, Expr.of(done)));
        }
        yield known;
      }
      case Atom.Extreme extreme ->
          extreme(extreme.greatest(), extreme.choices().stream().map(this::simplify).toList());
      case Atom.Round round -> round(round.up(), simplify(round.above()), simplify(round.below()));
      case Atom.Test test -> test(test.exactly(), simplify(test.value()));
      case Atom.Over over -> {
        Range range = simplify(over.range());
        Expr body = within(range).simplify(over.body());
        yield over.sum() ? sum(range, body) : most(range, body);
      }
      default -> atom.with(atom.parts().stream().map(this::simplify).toList());
    };
  }

  /** This and the operations below take what is simplified already. */
  public Expr sum(Range range, Expr body) {
    return new Sums(this).of(range, body);
  }

  /** The greatest value over a range; 0 for an empty one. */
  public Expr most(Range range, Expr body) {
    return new Maxima(this).of(range, body);
  }

  public Expr max(List<Expr> choices) {
    return extreme(true, choices);
  }

  public Expr extreme(boolean greatest, List<Expr> choices) {
    Expr raw =
        Expr.extreme(
            greatest, choices.stream().flatMap(choice -> unfolded(greatest, choice)).toList());
    if (!(raw.asAtom().orElse(null) instanceof Atom.Extreme all) || all.greatest() != greatest) {
      return raw;
    }
    var kept = new ArrayList<>(all.choices());
    for (Expr choice : all.choices()) {
      if (kept.stream()
          .anyMatch(other ->
              !other.equals(choice)
                  && notNegative(greatest ? other.minus(choice) : choice.minus(other)))) {
        kept.remove(choice);
      }
    }
    Expr common = kept.size() > 1 ? commonFactor(kept) : Expr.ONE;
    return common.times(
        Expr.extreme(greatest, kept.stream().map(choice -> choice.over(common)).toList()));
  }

  /** A multiple of an extreme of the same kind gives its own choices. */
  private Stream<Expr> unfolded(boolean greatest, Expr choice) {
    if (choice.terms().size() == 1) {
      for (Atom atom : choice.atoms()) {
        if (atom instanceof Atom.Extreme inner
            && inner.greatest() == greatest
            && choice.isLinearIn(atom)
            && notNegative(choice.factorOf(atom, 1))) {
          return inner.choices().stream().map(choice.factorOf(atom, 1)::times);
        }
      }
    }
    return Stream.of(choice);
  }

  /** The atoms that every term has and that are never negative. */
  private Expr commonFactor(List<Expr> choices) {
    List<Product> products =
        choices.stream().flatMap(choice -> choice.terms().keySet().stream()).toList();
    Expr common = Expr.ONE;
    for (Atom atom : products.getFirst().powers().keySet()) {
      int power = products.stream().mapToInt(product -> product.powerOf(atom)).min().orElse(0);
      common =
          power > 0 && notNegative(Expr.of(atom)) ? common.times(Expr.of(atom).to(power)) : common;
    }
    return common;
  }

  Expr test(boolean exactly, Expr value) {
    Expr margin = isWhole(value) ? Expr.ONE : Expr.of(1e-300);
    if (notNegative(value.times(-1).minus(margin))
        || (exactly && notNegative(value.minus(margin)))) {
      return Expr.ZERO;
    }
    boolean above = notNegative(value);
    if (!exactly) {
      return above ? Expr.ONE : Expr.test(false, value);
    }
    if (above && notNegative(value.times(-1))) {
      return Expr.ONE;
    }
    return Expr.test(true, value);
  }

  /**
   * A division of whole numbers always comes out as one that rounds down, without its whole part.
   */
  Expr round(boolean up, Expr above, Expr below) {
    Expr quotient = below.terms().size() == 1 ? above.over(below) : null;
    if (quotient != null && isWhole(quotient)) {
      return quotient;
    }
    if (quotient != null
        && !(isWhole(above) && isWhole(below))
        && isWhole(quotient.cleared())
        && isWhole(quotient.denominator())) {
      return round(up, quotient.cleared(), quotient.denominator());
    }
    if (!isDivision(new Atom.Round(false, above, below))) {
      return Expr.round(up, above, below);
    }
    Expr rest = up ? above.plus(below).plus(-1) : above;
    Expr whole = Expr.ZERO;
    Expr leading =
        Expr.of(
            below.terms().keySet().stream()
                .max(Comparator.comparingInt(product -> product.powers().size()))
                .orElseThrow(),
            BigFraction.ONE);
    Expr lead = below.only(leading.terms()::containsKey);
    for (Map.Entry<Product, BigFraction> term : rest.terms().entrySet()) {
      Expr multiple = Expr.of(term.getKey(), term.getValue()).over(lead);
      multiple = multiple.isConstant() && below.isConstant() ? multiple.ceil() : multiple;
      Expr less = rest.minus(multiple.times(below));
      if (isWhole(multiple)
          && (below.terms().size() == 1 || less.terms().size() < rest.terms().size())) {
        rest = less;
        whole = whole.plus(multiple);
      }
    }
    for (int value : new int[] {0, -1, 1}) {
      if (notNegative(rest.minus(below.times(value)))
          && notNegative(below.times(value + 1L).minus(rest).plus(-1))) {
        return whole.plus(value);
      }
    }
    return whole.plus(Expr.round(false, rest, below));
  }
}
