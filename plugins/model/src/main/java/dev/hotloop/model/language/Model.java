package dev.hotloop.model.language;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program on a machine.
 *
 * @param demands what the values of the parameters must meet
 */
public record Model(String name, List<Parameter> parameters, Task main, List<Demand> demands) {
  /** The excess must not be above 0. The complaint is a whole sentence. */
  public record Demand(Expr excess, String complaint) {}

  /** In the order of their first uses. */
  public List<Resource> resources() {
    return main.all()
        .flatMap(task -> task instanceof Task.Use use ? Stream.of(use.resource()) : Stream.empty())
        .distinct()
        .toList();
  }

  /** The parameters that its main process names. */
  public Set<Atom.Symbol> used() {
    return main.all()
        .flatMap(task -> task.expressions().stream())
        .flatMap(value -> value.symbols().stream())
        .filter(symbol -> symbol.number() == 0)
        .collect(Collectors.toSet());
  }

  public List<Atom.Symbol> symbols() {
    return parameters.stream().map(Parameter::symbol).toList();
  }

  public List<Atom.Symbol> sizes() {
    return parameters.stream()
        .filter(parameter -> parameter.kind() == Parameter.Kind.SIZE)
        .map(Parameter::symbol)
        .toList();
  }

  /** With numbers in place of some parameters, which stay in its list. */
  public Model with(Map<Atom.Symbol, Expr> values) {
    return new Model(name, parameters, main.with(values), demands);
  }
}
