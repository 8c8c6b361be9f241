package dev.hotloop.model.language;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a process does. Its expressions are as they were written, and not simplified. */
public sealed interface Task {
  static Task nothing() {
    return new Group(false, List.of());
  }

  record Delay(Expr time) implements Task {}

  /** Waits for a server of one element of a resource, first come first served, and holds it. */
  record Use(Resource resource, Expr element, Expr time) implements Task {}

  record Group(boolean parallel, List<Task> parts) implements Task {}

  record Repeat(boolean parallel, Range range, Task body) implements Task {}

  /** The chance is a probability, or a condition's 0 or 1. */
  record Choice(Expr chance, Task then, Task otherwise) implements Task {}

  static Task inOrder(List<Task> parts) {
    List<Task> flat =
        parts.stream()
            .flatMap(part ->
                part instanceof Group(boolean parallel, List<Task> inner) && !parallel
                    ? inner.stream()
                    : Stream.of(part))
            .toList();
    return flat.size() == 1 ? flat.getFirst() : new Group(false, flat);
  }

  default List<Task> children() {
    return switch (this) {
      case Group group -> group.parts();
      case Repeat repeat -> List.of(repeat.body());
      case Choice choice -> List.of(choice.then(), choice.otherwise());
      default -> List.of();
    };
  }

  /** Itself and all within it. */
  default Stream<Task> all() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Task::all));
  }

  /** Its own, and not those of its children. */
  default List<Expr> expressions() {
    return switch (this) {
      case Delay delay -> List.of(delay.time());
      case Use use ->
          List.of(use.time(), use.element(), use.resource().elements(), use.resource().servers());
      case Repeat repeat -> List.of(repeat.range().from(), repeat.range().to());
      case Choice choice -> List.of(choice.chance());
      case Group _ -> List.of();
    };
  }

  default Task with(Map<Atom.Symbol, Expr> values) {
    return switch (this) {
      case Delay delay -> new Delay(delay.time().with(values));
      case Use use ->
          new Use(use.resource().with(values), use.element().with(values), use.time().with(values));
      case Group group ->
          new Group(
              group.parallel(), group.parts().stream().map(part -> part.with(values)).toList());
      case Repeat repeat -> {
        Range range = repeat.range().map(bound -> bound.with(values));
        // What never runs may hold a division by 0.
        yield range.length().isConstant() && range.length().value() < 1
            ? nothing()
            : new Repeat(repeat.parallel(), range, repeat.body().with(values));
      }
      case Choice choice -> {
        Expr chance = choice.chance().with(values);
        yield new Choice(
            chance,
            chance.isZero() ? nothing() : choice.then().with(values),
            chance.equals(Expr.ONE) ? nothing() : choice.otherwise().with(values));
      }
    };
  }

  /** With other titles for its resources, by their names. */
  default Task titled(Map<String, String> titles) {
    return switch (this) {
      case Delay _ -> this;
      case Use use ->
          new Use(
              new Resource(
                  use.resource().name(),
                  titles.getOrDefault(use.resource().name(), use.resource().title()),
                  use.resource().elements(),
                  use.resource().servers()),
              use.element(),
              use.time());
      case Group group ->
          new Group(
              group.parallel(), group.parts().stream().map(part -> part.titled(titles)).toList());
      case Repeat repeat ->
          new Repeat(repeat.parallel(), repeat.range(), repeat.body().titled(titles));
      case Choice choice ->
          new Choice(
              choice.chance(), choice.then().titled(titles), choice.otherwise().titled(titles));
    };
  }
}
