package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The statements that may become one nest, and what they do to variables. */
final class Region {
  /** A variable, or a chain of members and dereferences from one. Empty for {@code this}. */
  record Route(List<Declaration> steps, String text) {}

  private static final Declaration DEREFERENCE =
      new Declaration("*", Declaration.Kind.OTHER, CType.NONE);

  private final Source source;
  private final Syntax function;
  private final List<Syntax> nodes;
  private final Set<List<Declaration>> changed;
  private final Map<Declaration, Boolean> escaping = new HashMap<>();
  private final Map<Syntax, Map<Declaration, Boolean>> privateTo = new HashMap<>();

  Region(Source source, Syntax function, List<Syntax> statements) {
    this.source = source;
    this.function = function;
    nodes = statements.stream().flatMap(Syntax::all).toList();
    changed =
        nodes.stream()
            .flatMap(node -> node.target().flatMap(this::route).stream())
            .map(Route::steps)
            .collect(Collectors.toSet());
  }

  Source source() {
    return source;
  }

  List<Syntax> nodes() {
    return nodes;
  }

  Optional<Route> route(Syntax wrapped) {
    Syntax node = wrapped.bare();
    if (node.is(Kind.NAME) || node.is(Kind.VARIABLE)) {
      return Optional.of(new Route(List.of(node.declaration()), qualified(node)));
    }
    if (node.is(Kind.UNARY, "*")) {
      return route(node.last()).map(inner -> longer(inner, DEREFERENCE, "(*" + inner.text() + ")"));
    }
    if (!node.is(Kind.MEMBER) || !node.refersTo(Declaration.Kind.FIELD)) {
      return Optional.empty();
    }
    String name = node.declaration().name();
    if (node.children().isEmpty() || node.last().bare().is(Kind.THIS)) {
      return Optional.of(
          new Route(
              List.of(node.declaration()),
              node.children().isEmpty() ? qualified(node) : "this->" + name));
    }
    String access = node.last().type().isAddress() ? "->" : ".";
    return route(node.last())
        .map(inner -> longer(inner, node.declaration(), inner.text() + access + name));
  }

  /**
   * With its scope and its template's arguments. A comma must not part the arguments of a macro.
   */
  private String qualified(Syntax node) {
    String name = node.declaration().name();
    String written = source.text(node.written()).replaceAll("\\s+", " ");
    if (node.is(Kind.VARIABLE) || written.equals(name)) {
      return name;
    }
    if (!written.matches("(.*:: ?)?" + Pattern.quote(name) + "( ?<.*>)?")) {
      return node.operator() + name;
    }
    return written.contains(",") ? "(" + written + ")" : written;
  }

  private static Route longer(Route route, Declaration step, String text) {
    return new Route(Stream.concat(route.steps().stream(), Stream.of(step)).toList(), text);
  }

  /** Whether the region assigns to it, or to something on the way to it. */
  boolean changes(Route route) {
    return IntStream.rangeClosed(1, route.steps().size())
        .anyMatch(length -> changed.contains(route.steps().subList(0, length)));
  }

  boolean escapes(Declaration variable) {
    return escaping.computeIfAbsent(variable, _ -> Liveness.escapes(variable, function));
  }

  boolean isLiveAfter(Declaration variable, Syntax statement) {
    return Liveness.isLiveAfter(variable, statement, function);
  }

  Optional<Syntax> declarationOf(Declaration variable) {
    return nodes.stream()
        .filter(node -> node.is(Kind.VARIABLE) && node.names(variable))
        .findFirst();
  }

  /** The innermost loop around a use of a temporary whose iterations each have their own value. */
  Optional<Syntax> home(Syntax use) {
    Declaration variable = use.declaration();
    if (escapes(variable) || !changed.contains(List.of(variable))) {
      return Optional.empty();
    }
    return use.ancestors()
        .filter(loop -> loop.is(Kind.FOR) && nodes.contains(loop) && use.isWithin(loop.last()))
        .filter(loop ->
            privateTo
                .computeIfAbsent(loop, _ -> new HashMap<>())
                .computeIfAbsent(variable, _ -> isPrivate(variable, loop)))
        .findFirst();
  }

  private boolean isPrivate(Declaration variable, Syntax loop) {
    return declarationOf(variable).filter(declared -> declared.isWithin(loop.last())).isPresent()
        || (!Liveness.isExposed(variable, loop.last()) && !isLiveAfter(variable, loop));
  }

  /** The uses of a temporary that share one value, its declaration among them. */
  List<Syntax> web(Syntax use) {
    Optional<Syntax> home = home(use);
    return nodes.stream()
        .filter(node -> node.names(use.declaration()) && home(node).equals(home))
        .toList();
  }

  /**
   * A scalar's type in words that are valid where the region begins, and follow the user's macros.
   */
  String typeOf(Declaration variable) {
    Optional<Syntax> declared = declarationOf(variable);
    if (declared.isEmpty()) {
      return "__typeof__(" + variable.name() + ")";
    }
    Syntax statement = Objects.requireNonNull(declared.get().parent());
    String written =
        source
            .text(new Syntax.Range(statement.range().begin(), statement.child(0).written().begin()))
            .replaceAll("\\b(const|constexpr|register)\\b", "")
            .strip();
    return written.matches("(?!.*\\bauto\\b)[\\w: ]+") ? written : variable.type().spelling();
  }
}
