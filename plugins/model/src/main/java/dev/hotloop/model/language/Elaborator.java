package dev.hotloop.model.language;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.text.Formats;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns declarations into a {@link Model}, with each named process written out where it is used.
 */
final class Elaborator {
  private static final int MOST_TASKS = 20_000;

  private final Map<String, Declaration> declarations;
  private final Expressions expressions;
  private final Map<String, Resource> resources = new HashMap<>();
  private final Set<Atom.Symbol> counting = new HashSet<>();
  private final Map<Expr, Model.Demand> demands = new LinkedHashMap<>();
  private final Set<String> calling = new HashSet<>();

  /** Each takes what holds inside a loop or a branch to what holds around it. Innermost first. */
  private final Deque<UnaryOperator<Expr>> around = new ArrayDeque<>();

  private int tasks;
  private int depth;

  Elaborator(Map<String, Declaration> declarations) {
    this.declarations = declarations;
    expressions = new Expressions(declarations);
  }

  Model model(String name) {
    if (!(declarations.get("main") instanceof Declaration.Definition main)
        || !main.parameters().isEmpty()) {
      throw HotloopException.badInput(
          name + " has no process `main`, without parameters.",
          "Add one, as in main = delay(1). A machine's file goes after --machine.");
    }
    Task task = task(main.body(), Map.of());
    Map<String, Double> values = values();
    List<Parameter> parameters =
        declarations.values().stream()
            .filter(Declaration.Param.class::isInstance)
            .map(param -> param.name().text())
            .map(own -> {
              boolean whole =
                  counting.contains(Atom.Symbol.parameter(own))
                      && values.getOrDefault(own, 1.0) % 1 == 0;
              return new Parameter(
                  own, whole ? Parameter.Kind.SIZE : Parameter.Kind.AMOUNT, values.get(own), "");
            })
            .toList();
    return new Model(name, parameters, task, List.copyOf(demands.values()));
  }

  Map<String, Double> values() {
    var values = new LinkedHashMap<String, Double>();
    for (Declaration declaration : declarations.values()) {
      if (declaration instanceof Declaration.Param(Token name, Node written) && written != null) {
        Expr value = expressions.of(written, Map.of());
        if (!value.isConstant() || !(value.value() >= 0) || Double.isInfinite(value.value())) {
          throw name.error(
              "The value of " + name.quoted() + " must be a number that is not negative.",
              value.isConstant() ? "" : "Use `let` for one that follows from others.");
        }
        values.put(name.text(), value.value());
      }
    }
    return values;
  }

  private Task task(Node node, Map<String, Expr> locals) {
    if (++tasks > MOST_TASKS || ++depth > 3 * Parser.DEEPEST) {
      throw node.token()
          .error(
              "With its processes written out, the model "
                  + (tasks > MOST_TASKS ? "has more than 20,000 steps." : "is nested too deep."),
              "Use seq and par for what repeats.");
    }
    Task task =
        switch (node.kind()) {
          case IN_ORDER ->
              Task.inOrder(node.parts().stream().map(part -> task(part, locals)).toList());
          case AT_ONCE ->
              new Task.Group(true, node.parts().stream().map(part -> task(part, locals)).toList());
          case LOOP -> loop(node, locals);
          case IF -> choice(node, locals);
          default ->
              node.token().is("delay") || node.token().is("use")
                  ? step(node, locals)
                  : call(node, locals);
        };
    depth--;
    return task;
  }

  private Task inside(UnaryOperator<Expr> outwards, Node body, Map<String, Expr> locals) {
    around.push(outwards);
    Task task = task(body, locals);
    around.pop();
    return task;
  }

  private Task loop(Node node, Map<String, Expr> locals) {
    Node written = node.part(0);
    List<Expr> bounds = written.parts().stream().map(bound -> count(bound, locals)).toList();
    Atom.Symbol index = Atom.Symbol.index(written.token().text());
    var range = new Range(index, bounds.get(0), bounds.get(1));
    Expr value = index.expr();
    if (bounds.size() > 2) {
      demand(bounds.get(2).equalTo(Expr.ZERO), written.part(2), "A loop's step is 0.");
      range =
          new Range(
              index,
              Expr.ZERO,
              Expr.round(false, bounds.get(1).minus(bounds.get(0)), bounds.get(2)));
      value = bounds.get(0).plus(bounds.get(2).times(value));
    }
    Range all = range;
    return new Task.Repeat(
        node.token().is("par"),
        all,
        inside(
            excess -> Expr.over(false, all, excess),
            node.part(1),
            Expressions.with(locals, index.name(), value)));
  }

  private Task choice(Node node, Map<String, Expr> locals) {
    Expr chance = expressions.of(node.part(0), locals);
    counting.addAll(
        chance.atoms().stream()
            .filter(Atom.Test.class::isInstance)
            .flatMap(test -> test.parts().getFirst().atoms().stream())
            .filter(Atom.Round.class::isInstance)
            .flatMap(round -> Expr.of(round).symbols().stream())
            .toList());
    demand(
        Expr.max(chance.times(-1), chance.plus(-1)),
        node.part(0),
        "A probability must lie between 0 and 1.");
    return new Task.Choice(
        chance,
        chance.isZero() ? Task.nothing() : inside(chance::times, node.part(1), locals),
        chance.equals(Expr.ONE)
            ? Task.nothing()
            : inside(chance.not()::times, node.part(2), locals));
  }

  private Task step(Node node, Map<String, Expr> locals) {
    boolean use = node.token().is("use");
    if (node.parts().size() != (use ? 2 : 1)) {
      throw node.token()
          .error(use ? "use takes a resource and a time." : "delay takes one time.", "");
    }
    Expr time = expressions.of(node.parts().getLast(), locals);
    demand(time.times(-1), node.parts().getLast(), "A time is negative.");
    if (!use) {
      return new Task.Delay(time);
    }
    Node named = node.part(0);
    Token name = named.token();
    if (!(declarations.get(name.text()) instanceof Declaration.Pool pool)
        || (named.kind() != Node.Kind.ELEMENT && !named.parts().isEmpty())) {
      throw name.kind() != Token.Kind.NAME || declarations.containsKey(name.text())
          ? name.error("A resource should stand here.", "")
          : expressions.unknown(
              name, Set.of(), "Declare it with `resource " + name.text() + "(1)`.");
    }
    if ((pool.elements() == null) != named.parts().isEmpty()) {
      throw name.error(
          name.quoted()
              + (named.parts().isEmpty() ? " is an array, and needs an index." : " is no array."),
          "");
    }
    Resource resource =
        resources.computeIfAbsent(
            name.text(),
            own -> new Resource(own, own, positive(pool.elements()), positive(pool.servers())));
    return new Task.Use(
        resource, named.parts().isEmpty() ? Expr.ZERO : count(named.part(0), locals), time);
  }

  private Expr positive(@Nullable Node written) {
    if (written == null) {
      return Expr.ONE;
    }
    Expr value = count(written, Map.of());
    demand(
        Expr.max(value.not(), value.minus(value.floor())),
        written,
        "A resource needs a whole number of servers and of elements, from 1.");
    return value;
  }

  private Expr count(Node node, Map<String, Expr> locals) {
    Expr value = expressions.of(node, locals);
    counting.addAll(value.symbols());
    return value;
  }

  private Task call(Node node, Map<String, Expr> locals) {
    Token name = node.token();
    if (!(declarations.get(name.text()) instanceof Declaration.Definition process)) {
      throw declarations.containsKey(name.text())
          ? name.error(name.quoted() + " is no process.", "")
          : expressions.unknown(
              name, Set.of(), "Define it, or name the machine that does with --machine.");
    }
    if (process.parameters().size() != node.parts().size()) {
      throw name.error(
          name.quoted()
              + " takes "
              + Formats.counted(process.parameters().size(), "argument", "arguments")
              + ", not "
              + node.parts().size()
              + ".",
          "");
    }
    if (!calling.add(name.text())) {
      throw name.error(
          name.quoted() + " uses itself, which has no formula.",
          "Write the recursion as a loop over its levels.");
    }
    var arguments = new HashMap<String, Expr>();
    IntStream.range(0, node.parts().size())
        .forEach(i ->
            arguments.put(
                process.parameters().get(i).text(), expressions.of(node.part(i), locals)));
    Task task = task(process.body(), arguments);
    calling.remove(name.text());
    return task;
  }

  private void demand(Expr excess, Node at, String complaint) {
    if (excess.isConstant() && excess.value() > 0) {
      throw at.token().error(complaint, "");
    }
    if (!excess.isConstant()) {
      Expr anywhere = excess;
      for (UnaryOperator<Expr> outwards : around) {
        anywhere = outwards.apply(anywhere);
      }
      demands.putIfAbsent(
          anywhere, new Model.Demand(anywhere, at.token().place() + ": " + complaint));
    }
  }
}
