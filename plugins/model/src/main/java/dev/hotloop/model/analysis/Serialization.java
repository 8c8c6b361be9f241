package dev.hotloop.model.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Facts;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.language.Task;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Van Gemund's serialization analysis: each parallel node takes at least as long as its slowest
 * branch, and as its busiest resource. Not thread-safe.
 */
public final class Serialization {
  /** What a path through a task is charged for each use. */
  private enum Charge {
    /** The use itself, and queues at each parallel node. */
    QUEUES,
    PLAIN,
    /** The use, less its share of the demand, which the upper bound adds as a whole. */
    UNSHARED
  }

  /** One element of a resource, or without one all of it. */
  private record Asked(Task task, Facts facts, Resource resource, boolean byElement) {
    @Override
    @SuppressWarnings("ReferenceEquality") // A task's own equality would visit all of it.
    public boolean equals(@Nullable Object other) {
      return other instanceof Asked asked
          && task == asked.task
          && facts == asked.facts
          && resource.equals(asked.resource)
          && byElement == asked.byElement;
    }

    @Override
    public int hashCode() {
      return Objects.hash(
          System.identityHashCode(task),
          System.identityHashCode(facts),
          resource.name(),
          byElement);
    }
  }

  private final Facts root;
  private final Map<Resource, Range> elements = new LinkedHashMap<>();
  private final Map<Asked, Expr> demands = new HashMap<>();
  private final Map<String, Expr> weights;

  /** With weights, the times of each resource that has one are multiplied by it. */
  public Serialization(Task main, Facts root, Map<String, Expr> weights) {
    this.root = root;
    this.weights = weights;
    resourcesOf(main)
        .filter(resource ->
            !root.notNegative(root.simplify(resource.servers().minus(width(main, resource)))))
        .forEach(resource ->
            elements.put(
                resource,
                root.simplify(Range.counting(Atom.Symbol.index("x"), resource.elements()))));
  }

  private static Stream<Resource> resourcesOf(Task task) {
    return task.all()
        .flatMap(each -> each instanceof Task.Use use ? Stream.of(use.resource()) : Stream.empty())
        .distinct();
  }

  /** Those for which a process may have to wait. */
  private List<Resource> contended(Task task) {
    return resourcesOf(task).filter(elements::containsKey).toList();
  }

  /** At most so many processes want a resource at once. */
  private static Expr width(Task task, Resource resource) {
    List<Expr> inner =
        task.children().stream()
            .map(child -> width(child, resource))
            .filter(width -> !width.isZero())
            .toList();
    if (inner.isEmpty()) {
      return task instanceof Task.Use use && use.resource().equals(resource) ? Expr.ONE : Expr.ZERO;
    }
    return switch (task) {
      case Task.Repeat repeat -> Expr.over(repeat.parallel(), repeat.range(), inner.getFirst());
      case Task.Group group when group.parallel() -> Expr.sum(inner.stream());
      default -> Expr.extreme(true, inner);
    };
  }

  /** A lower bound, for fixed times. The task lies within these ranges, outermost first. */
  public Expr time(Task task, List<Range> around) {
    Facts facts = root;
    for (Range range : around) {
      facts = facts.within(facts.simplify(range));
    }
    return path(task, facts, Charge.QUEUES);
  }

  /** The time if nothing ever queued. */
  public Expr criticalPath(Task task) {
    return path(task, root, Charge.PLAIN);
  }

  private Expr path(Task task, Facts facts, Charge charge) {
    Expr own =
        switch (task) {
          case Task.Delay delay -> facts.simplify(delay.time());
          case Task.Use use ->
              facts.simplify(
                  time(use)
                      .times(
                          charge == Charge.UNSHARED && elements.containsKey(use.resource())
                              ? use.resource().servers().to(-1).not()
                              : Expr.ONE));
          default -> combine(task, facts, true, (child, known) -> path(child, known, charge));
        };
    if (charge != Charge.QUEUES || !isParallel(task)) {
      return own;
    }
    return facts.max(
        Stream.concat(
                Stream.of(own),
                contended(task).stream().map(resource -> busiest(task, facts, resource)))
            .toList());
  }

  private Expr time(Task.Use use) {
    return use.time().times(weights.getOrDefault(use.resource().name(), Expr.ONE));
  }

  private static boolean isParallel(Task task) {
    return task instanceof Task.Group group
        ? group.parallel()
        : task instanceof Task.Repeat repeat && repeat.parallel();
  }

  /** Sums a measure of a task's children; of parallel ones it takes the greatest, if asked to. */
  private static Expr combine(
      Task task, Facts facts, boolean overlapping, BiFunction<Task, Facts, Expr> measure) {
    boolean greatest = overlapping && isParallel(task);
    return switch (task) {
      case Task.Repeat repeat -> {
        Range range = facts.simplify(repeat.range());
        Expr body =
            facts.notNegative(range.length().times(-1))
                ? Expr.ZERO
                : measure.apply(repeat.body(), facts.within(range));
        yield greatest ? facts.most(range, body) : facts.sum(range, body);
      }
      case Task.Choice choice -> {
        Expr chance = facts.simplify(choice.chance());
        yield (chance.isZero() ? chance : chance.times(measure.apply(choice.then(), facts)))
            .plus(
                chance.equals(Expr.ONE)
                    ? Expr.ZERO
                    : chance.not().times(measure.apply(choice.otherwise(), facts)));
      }
      default -> {
        List<Expr> parts =
            task.children().stream().map(child -> measure.apply(child, facts)).toList();
        yield greatest ? facts.max(parts) : Expr.sum(parts.stream());
      }
    };
  }

  /** The time that a resource's busiest element needs. */
  private Expr busiest(Task task, Facts facts, Resource resource) {
    Range all = requireNonNull(elements.get(resource));
    Expr most =
        resource.isArray()
            ? facts.most(all, demand(task, facts.within(all), resource, true))
            : demand(task, facts, resource, false);
    return most.over(facts.simplify(resource.servers()));
  }

  private Expr demand(Task task, Facts facts, Resource resource, boolean byElement) {
    if (task instanceof Task.Use use && use.resource().equals(resource)) {
      Expr element = facts.simplify(facts.simplify(use.element().floor()).mod(resource.elements()));
      return facts.simplify(
          time(use)
              .times(
                  byElement
                      ? element.equalTo(requireNonNull(elements.get(resource)).index().expr())
                      : Expr.ONE));
    }
    var asked = new Asked(task, facts, resource, byElement);
    Expr known = demands.get(asked);
    if (known == null) {
      known =
          combine(task, facts, false, (child, inner) -> demand(child, inner, resource, byElement));
      demands.put(asked, known);
    }
    return known;
  }

  /**
   * An upper bound, for fixed times. Follow the last process back through each join: whenever it
   * waits, all the servers that it wants are busy with the demand of others.
   */
  public Expr upperBound(Task task) {
    return upperBound(task, root);
  }

  private Expr upperBound(Task task, Facts facts) {
    if (task.children().isEmpty()) {
      return path(task, facts, Charge.PLAIN);
    }
    if (!isParallel(task)) {
      return combine(task, facts, true, this::upperBound);
    }
    Stream<Expr> waits =
        contended(task).stream()
            .map(resource ->
                !resource.isArray() || keepsToOneElement(task, resource)
                    ? busiest(task, facts, resource)
                    : demand(task, facts, resource, false)
                        .over(facts.simplify(resource.servers())));
    return path(task, facts, Charge.UNSHARED).plus(Expr.sum(waits));
  }

  /** Whether each path through a task uses at most one element of an array. */
  private static boolean keepsToOneElement(Task task, Resource resource) {
    if (isParallel(task) || task instanceof Task.Choice) {
      return task.children().stream().allMatch(child -> keepsToOneElement(child, resource));
    }
    List<Task> users =
        task.children().stream()
            .filter(child -> resourcesOf(child).anyMatch(resource::equals))
            .toList();
    if (task instanceof Task.Group && users.size() == 1) {
      return keepsToOneElement(users.getFirst(), resource);
    }
    List<Expr> used =
        task.all()
            .flatMap(each ->
                each instanceof Task.Use use && use.resource().equals(resource)
                    ? Stream.of(use.element())
                    : Stream.empty())
            .distinct()
            .toList();
    return used.size() <= 1
        && task.all()
            .noneMatch(each ->
                each instanceof Task.Repeat repeat
                    && used.stream().anyMatch(element -> element.has(repeat.range().index())));
  }
}
