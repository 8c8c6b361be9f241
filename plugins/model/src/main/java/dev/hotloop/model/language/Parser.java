package dev.hotloop.model.language;

import dev.hotloop.core.HotloopException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the declarations of one file. docs/model-language.md has the grammar. */
final class Parser {
  static final int DEEPEST = 64;
  static final Set<String> KEYWORDS =
      Set.of(
          "param",
          "let",
          "resource",
          "include",
          "seq",
          "par",
          "if",
          "else",
          "delay",
          "use",
          "mod",
          "div",
          "and",
          "or",
          "not");
  private static final Set<String> DECLARING = Set.of("param", "let", "resource", "include");

  /** From the loosest. */
  private static final List<Set<String>> OPERATORS =
      List.of(
          Set.of("||", "or"),
          Set.of("&&", "and"),
          Set.of("==", "!=", "<", "<=", ">", ">="),
          Set.of("+", "-"),
          Set.of("*", "/", "%", "mod", "div"));

  private final List<Token> tokens;
  private int at;
  private int depth;

  Parser(List<Token> tokens) {
    this.tokens = tokens;
  }

  List<Declaration> declarations() {
    var all = new ArrayList<Declaration>();
    while (peek().kind() != Token.Kind.END) {
      if (accept("param")) {
        all.addAll(
            separated(() -> new Declaration.Param(name(), accept("=") ? expression() : null)));
      } else if (accept("let")) {
        all.addAll(separated(() -> new Declaration.Let(name(), after("=", this::expression))));
      } else if (accept("resource")) {
        all.addAll(
            separated(() ->
                new Declaration.Pool(
                    name(),
                    peek().is("[") ? enclosed("[", this::expression, "]") : null,
                    peek().is("(") ? enclosed("(", this::expression, ")") : null)));
      } else if (accept("include")) {
        if (peek().kind() != Token.Kind.STRING) {
          throw expected("a file's name in double quotes");
        }
        all.add(new Declaration.Include(next()));
      } else if (!accept(";")) {
        if (peek().kind() != Token.Kind.NAME || KEYWORDS.contains(peek().text())) {
          throw expected("param, let, resource, include, or a process as in `main = ...`");
        }
        all.add(
            new Declaration.Definition(
                name(),
                peek().is("(") ? arguments(this::name) : List.of(),
                after("=", this::inOrder)));
      }
    }
    return all;
  }

  private boolean startsDeclaration() {
    int after = at + 1;
    if (peek().kind() != Token.Kind.NAME || KEYWORDS.contains(peek().text())) {
      return peek().kind() == Token.Kind.END || DECLARING.contains(peek().text());
    }
    if (tokens.get(after).is("(")) {
      do {
        after++;
      } while (tokens.get(after).kind() == Token.Kind.NAME || tokens.get(after).is(","));
      after += tokens.get(after).is(")") ? 1 : 0;
    }
    return tokens.get(after).is("=");
  }

  /** The end of a line does for a semicolon. */
  private Node inOrder() {
    Token first = peek();
    var parts = new ArrayList<>(List.of(atOnce()));
    while ((accept(";") || peek().startsLine()) && !peek().is("}") && !startsDeclaration()) {
      parts.add(peek().is(";") ? new Node(Node.Kind.IN_ORDER, peek()) : atOnce());
    }
    return new Node(Node.Kind.IN_ORDER, first, parts);
  }

  private Node atOnce() {
    var parts = new ArrayList<>(List.of(statement()));
    while (accept("||")) {
      parts.add(statement());
    }
    return parts.size() == 1
        ? parts.getFirst()
        : new Node(Node.Kind.AT_ONCE, parts.getFirst().token(), parts);
  }

  private Node statement() {
    return nested(() -> {
      Token first = peek();
      if (first.is("{")) {
        return enclosed(
            "{", () -> peek().is("}") ? new Node(Node.Kind.IN_ORDER, first) : inOrder(), "}");
      }
      if (accept("seq") || accept("par")) {
        return new Node(Node.Kind.LOOP, first, enclosed("(", () -> range(true), ")"), statement());
      }
      if (accept("if")) {
        var parts = new ArrayList<>(List.of(enclosed("(", this::expression, ")"), statement()));
        at += peek().is(";") && tokens.get(at + 1).is("else") ? 1 : 0;
        parts.add(accept("else") ? statement() : new Node(Node.Kind.IN_ORDER, first));
        return new Node(Node.Kind.IF, first, parts);
      }
      if (first.kind() != Token.Kind.NAME
          || (KEYWORDS.contains(first.text()) && !first.is("delay") && !first.is("use"))) {
        throw expected("delay, use, seq, par, if, a process or `{`");
      }
      return new Node(
          Node.Kind.NAME, next(), peek().is("(") ? arguments(this::expression) : List.of());
    });
  }

  private Node range(boolean mayStep) {
    Token index = name();
    var bounds =
        new ArrayList<>(List.of(after("=", this::expression), after(",", this::expression)));
    if (mayStep && accept(",")) {
      bounds.add(expression());
    }
    return new Node(Node.Kind.RANGE, index, bounds);
  }

  private Node expression() {
    return nested(() ->
        peek().kind() == Token.Kind.NAME
                && tokens.get(at + 1).is("=")
                && tokens.get(at - 1).is("(")
                && Set.of("sum", "max").contains(tokens.get(at - 2).text())
            ? range(false)
            : chain(0));
  }

  private Node chain(int level) {
    if (level == OPERATORS.size()) {
      return unary();
    }
    var parts = new ArrayList<>(List.of(chain(level + 1)));
    while (OPERATORS.get(level).stream().anyMatch(peek()::is)) {
      if (parts.size() > 1 && OPERATORS.get(level).contains("<")) {
        throw peek().error("Comparisons cannot be chained.", "Join them with &&.");
      }
      parts.add(new Node(Node.Kind.OPERAND, next(), chain(level + 1)));
    }
    return parts.size() == 1
        ? parts.getFirst()
        : new Node(Node.Kind.CHAIN, parts.getFirst().token(), parts);
  }

  private Node unary() {
    Token first = peek();
    if (accept("-") || accept("!") || accept("not")) {
      return new Node(
          Node.Kind.UNARY, first, nested(first.is("not") ? () -> chain(2) : this::unary));
    }
    Node base = primary();
    return peek().is("^")
        ? new Node(
            Node.Kind.CHAIN, first, base, new Node(Node.Kind.OPERAND, next(), nested(this::unary)))
        : base;
  }

  private Node primary() {
    Token first = peek();
    if (first.is("(")) {
      return enclosed("(", this::expression, ")");
    }
    if (first.kind() == Token.Kind.NUMBER) {
      return new Node(Node.Kind.NUMBER, next());
    }
    if (first.kind() != Token.Kind.NAME || KEYWORDS.contains(first.text())) {
      throw expected("a number, a name or `(`");
    }
    next();
    return peek().is("[")
        ? new Node(Node.Kind.ELEMENT, first, enclosed("[", this::expression, "]"))
        : new Node(Node.Kind.NAME, first, peek().is("(") ? arguments(this::expression) : List.of());
  }

  private Node nested(Supplier<Node> inner) {
    if (++depth > DEEPEST) {
      throw peek().error("This is nested more than " + DEEPEST + " deep.", "");
    }
    Node node = inner.get();
    depth--;
    return node;
  }

  private <T> List<T> arguments(Supplier<T> one) {
    return enclosed("(", () -> peek().is(")") ? List.of() : separated(one), ")");
  }

  private <T> List<T> separated(Supplier<T> one) {
    var all = new ArrayList<T>();
    do {
      all.add(one.get());
    } while (accept(","));
    return all;
  }

  private <T> T enclosed(String opening, Supplier<T> inside, String closing) {
    Token start = peek();
    T inner = after(opening, inside);
    if (!accept(closing)) {
      throw expected(
          (closing.equals("}") ? "`;`, or " : "")
              + "`"
              + closing
              + "` to close the `"
              + opening
              + "` of line "
              + start.line());
    }
    return inner;
  }

  private <T> T after(String sign, Supplier<T> following) {
    if (!accept(sign)) {
      throw expected("`" + sign + "`");
    }
    return following.get();
  }

  private Token name() {
    if (peek().kind() != Token.Kind.NAME || KEYWORDS.contains(peek().text())) {
      throw expected("a name");
    }
    return next();
  }

  private HotloopException expected(String what) {
    return peek()
        .error(
            "Expected " + what + ", but found " + peek().quoted() + ".",
            peek().is("..")
                ? "Write a range as in seq (i = 1, N), or downwards as in seq (i = N, 1, -1)."
                : "");
  }

  private boolean accept(String word) {
    boolean found = peek().is(word);
    at += found ? 1 : 0;
    return found;
  }

  private Token peek() {
    return tokens.get(at);
  }

  private Token next() {
    return tokens.get(at++);
  }
}
