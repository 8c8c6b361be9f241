package dev.hotloop.model.analysis;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.job.Job;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Domain;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Facts;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.language.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model's formulas. Each is worked out when it is first asked for. Thread-safe. */
public final class Compiled {
  /** What limits a model where no resource does. */
  public static final String CRITICAL_PATH = "critical path";

  private static final double NUDGE = 1e-4;

  public enum Bound {
    /** Serialization analysis: the prediction. */
    LOWER,
    UPPER,
    CONTENTION_FREE
  }

  /** How much of the time hangs on a resource: a use that is 1% longer adds this many percent. */
  public record Share(String name, double share) {}

  private final Model model;
  private final Job job;
  private final Domain domain;
  private final Facts facts;
  private final Serialization analysis;
  private final Map<Bound, Expr> bounds = new EnumMap<>(Bound.class);
  private final Map<Expr, Expr> simplified = new HashMap<>();
  private final Map<Expr, Formula> formulas = new HashMap<>();
  private final Map<Map<Atom.Symbol, Expr>, Compiled> special = new HashMap<>();
  private final Set<Atom.Symbol> used;
  private @Nullable Formula weighted;

  /** The job may cancel whatever is worked out later, too. */
  public Compiled(Model model, Job job) {
    this.model = model;
    this.job = job;
    used = model.used();
    domain = new Domain(model.sizes(), job);
    facts = new Facts(domain);
    analysis = finite(() -> new Serialization(model.main(), facts, Map.of()));
  }

  private static <T> T finite(Supplier<T> work) {
    try {
      return work.get();
    } catch (ArithmeticException e) {
      throw HotloopException.badInput(
          "The model's time holds " + e.getMessage() + ".",
          "Check its divisors, and the values that are set.");
    }
  }

  public Model model() {
    return model;
  }

  public synchronized Expr formula(Bound bound) {
    return bounds.computeIfAbsent(
        bound,
        _ ->
            finite(() ->
                switch (bound) {
                  case LOWER -> analysis.time(model.main(), List.of());
                  case UPPER -> analysis.upperBound(model.main());
                  case CONTENTION_FREE -> analysis.criticalPath(model.main());
                }));
  }

  /** The time of one execution of a part of the model. */
  public synchronized Expr formula(Task part, List<Range> around) {
    return finite(() -> analysis.time(part, around));
  }

  /** The formulas so far hold from these values up. Smaller ones are still evaluated rightly. */
  public synchronized Map<String, Integer> assumed() {
    var least = new LinkedHashMap<String, Integer>();
    domain.least().forEach((size, value) -> least.put(size.name(), value));
    least.values().removeIf(value -> value == 1);
    return least;
  }

  /** The values are in the order of the model's parameters. */
  public Formula.Value time(Bound bound, double[] values, Formula.Effort effort) {
    Formula.Value time =
        evaluate(compiled -> compiled.ready(compiled.formula(bound)), values).at(values, effort);
    if (!Double.isFinite(time.number())) {
      throw HotloopException.badInput(
          "With these values the model's time is not a finite number.",
          "Check its divisors, and the values that are set.");
    }
    return time;
  }

  /** Any other expression of the parameters. */
  public double value(Expr expression, double[] values) {
    Formula formula;
    synchronized (this) {
      formula =
          ready(
              simplified.computeIfAbsent(
                  expression, _ -> finite(() -> facts.simplify(expression))));
      if (!outside(values).isEmpty()) {
        formula = ready(expression);
      }
    }
    return formula.at(values, Formula.Effort.QUICK).number();
  }

  private synchronized Formula ready(Expr expression) {
    return formulas.computeIfAbsent(expression, _ -> new Formula(expression, model.symbols()));
  }

  /** A size that the formula does not cover is written into the model, which is compiled again. */
  private synchronized Formula evaluate(Function<Compiled, Formula> wanted, double[] values) {
    Formula formula = wanted.apply(this);
    Map<Atom.Symbol, Expr> fixed = outside(values);
    return fixed.isEmpty()
        ? formula
        : special
            .computeIfAbsent(fixed, _ -> new Compiled(finite(() -> model.with(fixed)), job))
            .evaluate(wanted, values);
  }

  private Map<Atom.Symbol, Expr> outside(double[] values) {
    var fixed = new HashMap<Atom.Symbol, Expr>();
    for (int i = 0; i < values.length; i++) {
      Atom.Symbol symbol = model.parameters().get(i).symbol();
      Integer least = domain.least().get(symbol);
      if (least != null && used.contains(symbol) && (values[i] < least || values[i] % 1 != 0)) {
        fixed.put(symbol, Expr.of(values[i]));
      }
    }
    return fixed;
  }

  /** Refuses values that make a time negative, or the like. */
  public void check(double[] values, Predicate<Model.Demand> wanted) {
    for (Model.Demand demand : model.demands()) {
      if (wanted.test(demand) && value(demand.excess(), values) > 1e-12) {
        throw HotloopException.badInput(
            demand.complaint(), "That is so with the values that are set.");
      }
    }
  }

  /** The greatest first; the rest of the time is the critical path's. */
  public List<Share> shares(double[] values) {
    List<Resource> resources = model.resources();
    Formula formula = evaluate(compiled -> compiled.weighted(resources), values);
    double[] arguments = Arrays.copyOf(values, values.length + resources.size());
    Arrays.fill(arguments, values.length, arguments.length, 1);
    double plain = formula.at(arguments, Formula.Effort.QUICK).number();
    var shares = new ArrayList<Share>();
    for (int i = 0; i < resources.size() && plain > 0; i++) {
      arguments[values.length + i] = 1 + NUDGE;
      double share = (formula.at(arguments, Formula.Effort.QUICK).number() / plain - 1) / NUDGE;
      arguments[values.length + i] = 1;
      shares.add(
          new Share(resources.get(i).title(), Math.clamp(Math.rint(share * 1e4) / 1e4, 0, 1)));
    }
    shares.add(
        new Share(
            CRITICAL_PATH,
            Math.max(
                0, Math.rint(1e4 * (1 - shares.stream().mapToDouble(Share::share).sum())) / 1e4)));
    shares.sort(Comparator.comparingDouble(Share::share).reversed());
    return shares;
  }

  private synchronized Formula weighted(List<Resource> resources) {
    if (weighted == null) {
      var weights = new HashMap<String, Expr>();
      var arguments = new ArrayList<>(model.symbols());
      for (Resource resource : resources) {
        arguments.add(Atom.Symbol.parameter("weight of " + resource.name()));
        weights.put(resource.name(), arguments.getLast().expr());
      }
      weighted =
          new Formula(
              finite(() ->
                  new Serialization(model.main(), facts, weights).time(model.main(), List.of())),
              arguments);
    }
    return weighted;
  }
}
