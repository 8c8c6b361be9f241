package dev.hotloop.model.language;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.text.Spelling;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives written expressions their meaning. */
final class Expressions {
  private static final List<String> FUNCTIONS =
      List.of("max", "min", "ceil", "floor", "abs", "sqrt", "log2", "log", "sum");

  private final Map<String, Declaration> declarations;
  private final Map<String, Expr> lets = new HashMap<>();
  private final Set<String> open = new HashSet<>();

  Expressions(Map<String, Declaration> declarations) {
    this.declarations = declarations;
  }

  /** The locals are indexes and the parameters of a process. */
  Expr of(Node node, Map<String, Expr> locals) {
    try {
      return switch (node.kind()) {
        case NUMBER -> Expr.of(Double.parseDouble(node.token().text()));
        case NAME -> node.parts().isEmpty() ? named(node.token(), locals) : call(node, locals);
        case UNARY ->
            node.token().is("-")
                ? of(node.part(0), locals).times(-1)
                : of(node.part(0), locals).not();
        case CHAIN -> chain(node, locals);
        default -> throw node.token().error("A value should stand here.", "");
      };
    } catch (ArithmeticException e) {
      throw node.token().error("This holds " + e.getMessage() + ".", "");
    }
  }

  private Expr named(Token name, Map<String, Expr> locals) {
    Expr known = locals.getOrDefault(name.text(), lets.get(name.text()));
    if (known != null) {
      return known;
    }
    return switch (declarations.get(name.text())) {
      case Declaration.Param _ -> Atom.Symbol.parameter(name.text()).expr();
      case Declaration.Let let -> {
        if (!open.add(name.text()) || open.size() > Parser.DEEPEST) {
          throw name.error(
              name.quoted()
                  + " is defined by itself, or by more than "
                  + Parser.DEEPEST
                  + " names in a row.",
              "");
        }
        Expr value = of(let.value(), Map.of());
        open.remove(name.text());
        lets.put(name.text(), value);
        yield value;
      }
      case null ->
          throw unknown(name, locals.keySet(), "Declare it with `param " + name.text() + "`.");
      default ->
          throw name.error(
              name.quoted() + " is a resource or a process, and a value should stand here.", "");
    };
  }

  HotloopException unknown(Token name, Set<String> locals, String remedy) {
    List<String> known =
        Stream.of(declarations.keySet(), locals, List.of("delay", "use"))
            .flatMap(Collection::stream)
            .filter(other ->
                Math.abs(other.length() - name.text().length()) <= 2 && other.length() < 100)
            .toList();
    return name.error(
        name.quoted() + " is not defined.",
        Spelling.nearest(name.text(), known)
                .filter(near -> Spelling.distance(near, name.text()) <= name.text().length() / 3)
                .map(near -> "Did you mean " + near + "? ")
                .orElse("")
            + remedy);
  }

  private Expr chain(Node node, Map<String, Expr> locals) {
    Expr value = of(node.part(0), locals);
    List<Node> rest = node.parts().subList(1, node.parts().size());
    if (rest.getFirst().token().is("+") || rest.getFirst().token().is("-")) {
      return value.plus(
          Expr.sum(
              rest.stream()
                  .map(term -> of(term.part(0), locals).times(term.token().is("-") ? -1 : 1))));
    }
    if (rest.size() > Parser.DEEPEST) {
      throw node.token().error("This has more than " + Parser.DEEPEST + " factors.", "");
    }
    for (Node operand : rest) {
      Expr right = of(operand.part(0), locals);
      if (right.isZero() && Set.of("/", "%", "mod", "div").contains(operand.token().text())) {
        throw operand.token().error("This divides by 0.", "");
      }
      value =
          switch (operand.token().text()) {
            case "*", "&&", "and" -> value.times(right);
            case "||", "or" -> value.not().times(right.not()).not();
            case "/" -> value.over(right);
            case "div" -> Expr.round(false, value, right);
            case "%", "mod" -> value.mod(right);
            case "^" -> value.to(right);
            case "==" -> value.equalTo(right);
            case "!=" -> value.equalTo(right).not();
            case ">=" -> value.atLeast(right);
            case "<=" -> right.atLeast(value);
            case "<" -> value.atLeast(right).not();
            default -> right.atLeast(value).not();
          };
    }
    return value;
  }

  private Expr call(Node node, Map<String, Expr> locals) {
    String name = node.token().text();
    if (!FUNCTIONS.contains(name)) {
      throw node.token()
          .error(
              node.token().quoted() + " is not a function.",
              "There are: " + String.join(", ", FUNCTIONS) + ".");
    }
    if (node.part(0).kind() == Node.Kind.RANGE || name.equals("sum")) {
      if (node.part(0).kind() != Node.Kind.RANGE || node.parts().size() != 2) {
        throw node.token()
            .error("This takes a range and a value, as in " + name + "(i = 1, N, i * i).", "");
      }
      Node range = node.part(0);
      Atom.Symbol index = Atom.Symbol.index(range.token().text());
      return Expr.over(
          name.equals("sum"),
          new Range(index, of(range.part(0), locals), of(range.part(1), locals)),
          of(node.part(1), with(locals, index.name(), index.expr())));
    }
    List<Expr> arguments = node.parts().stream().map(part -> of(part, locals)).toList();
    if (name.equals("max") || name.equals("min")) {
      return Expr.extreme(name.equals("max"), arguments);
    }
    if (arguments.size() != 1) {
      throw node.token().error(name + " takes one value, not " + arguments.size() + ".", "");
    }
    Expr value = arguments.getFirst();
    return switch (name) {
      case "ceil" -> value.ceil();
      case "floor" -> value.floor();
      case "abs" -> Expr.max(value, value.times(-1));
      case "sqrt" -> value.to(Expr.of(0.5));
      case "log" -> value.log2().times(Expr.of(Math.log(2)));
      default -> value.log2();
    };
  }

  static Map<String, Expr> with(Map<String, Expr> locals, String name, Expr value) {
    var all = new HashMap<>(locals);
    all.put(name, value);
    return all;
  }
}
