package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads integer expressions as polynomials, with the assumption that C's arithmetic gives the same.
 */
final class Integers {
  private static final String AFFINE =
      "Use only counters, constants and values that the nest does not change, joined by + and -, or * with a fixed factor.";

  /** Its assumptions count only where it serves as an index or a bound: a hash may wrap around. */
  private record Alias(Polynomial value, List<Nest.Assumption> assumptions) {}

  private final Region region;
  private final Symbols symbols;
  private final Source source;
  private final Map<Declaration, Alias> aliases = new HashMap<>();
  private boolean wraps;

  Integers(Region region, Symbols symbols) {
    this.region = region;
    this.symbols = symbols;
    source = region.source();
  }

  /** From here on the variable stands for this value. */
  void define(Declaration variable, Syntax value, Scope scope) {
    List<Nest.Assumption> all = symbols.assumptions();
    int before = all.size();
    Polynomial polynomial = value(value, scope);
    List<Nest.Assumption> own = all.subList(before, all.size());
    aliases.put(variable, new Alias(polynomial, List.copyOf(own)));
    own.clear();
  }

  /** Whether any product of a counter was computed in a type that wraps around at 32 bits. */
  boolean wraps() {
    return wraps;
  }

  /** Reads something that may turn out not to be affine, and then assumes nothing for it. */
  <T> Optional<T> attempt(Supplier<T> reading) {
    List<Nest.Assumption> assumptions = symbols.assumptions();
    int before = assumptions.size();
    try {
      return Optional.of(reading.get());
    } catch (Refused e) {
      assumptions.subList(before, assumptions.size()).clear();
      return Optional.empty();
    }
  }

  Polynomial value(Syntax node, Scope scope) {
    Polynomial value = modular(node, scope);
    if (node.type().family() == CType.Family.UNSIGNED) {
      requireFit(node, value, scope);
    }
    return value;
  }

  /** An address wraps around as a 64-bit offset does, so nothing is assumed of that. */
  Polynomial offset(Syntax node, Scope scope) {
    return node.type().bytes() == Long.BYTES ? modular(node, scope) : value(node, scope);
  }

  Affine affine(Syntax node, Scope scope) {
    Polynomial value = value(node, scope);
    Polynomial linear = value.isLinearInCounters() ? value : symbols.pinned(value, node);
    if (!linear.isLinearInCounters()) {
      throw notAffine(node);
    }
    if (!linear.equals(value) && node.type().family() == CType.Family.UNSIGNED) {
      requireFit(node, linear, scope);
    }
    return symbols.affine(linear);
  }

  /** The operands of nested minima, or of maxima; of anything else, itself. */
  List<Affine> extremes(Syntax node, boolean least, Scope scope) {
    Syntax bare = node.bare();
    if (!isInvariant(node)
        && node.type().isInteger()
        && bare.type().isInteger()
        && bare.type().bytes() <= node.type().bytes()) {
      List<Syntax> operands = extremeOperands(bare, least, scope);
      if (!operands.isEmpty()) {
        List<Affine> values =
            operands.stream().flatMap(each -> extremes(each, least, scope).stream()).toList();
        if (node.type().family() == CType.Family.UNSIGNED) {
          values.forEach(value -> assume(node, new Condition.NotNegative(value), scope));
        }
        return values;
      }
    }
    return List.of(affine(node, scope));
  }

  private static Declaration.Trait extremeOf(Syntax node) {
    return node.is(Kind.CALL) && node.children().size() == 3
        ? node.declaration().trait()
        : Declaration.Trait.NONE;
  }

  private List<Syntax> extremeOperands(Syntax node, boolean least, Scope scope) {
    if (extremeOf(node) == (least ? Declaration.Trait.LEAST : Declaration.Trait.GREATEST)) {
      return node.children().subList(1, 3);
    }
    Syntax test = node.is(Kind.CHOICE) ? node.child(0).bare() : node;
    if (!node.is(Kind.CHOICE) || !test.is(Kind.BINARY) || !test.operator().matches("[<>]=?")) {
      return List.of();
    }
    boolean firstIfTrue = test.operator().startsWith("<") == least;
    boolean matches =
        value(test.child(0), scope).equals(value(node.child(firstIfTrue ? 1 : 2), scope))
            && value(test.child(1), scope).equals(value(node.child(firstIfTrue ? 2 : 1), scope));
    return matches ? node.children().subList(1, 3) : List.of();
  }

  Condition condition(Syntax wrapped, Scope scope) {
    Syntax node = wrapped.bare();
    if (node.is(Kind.UNARY, "!")) {
      return new Condition.Not(condition(node.last(), scope));
    }
    if (node.is(Kind.BINARY, "&&") || node.is(Kind.BINARY, "||")) {
      Condition first = condition(node.child(0), scope);
      return node.operator().equals("&&")
          ? first.and(condition(node.last(), scope.provided(first)))
          : first.or(condition(node.last(), scope.provided(new Condition.Not(first))));
    }
    if (!node.is(Kind.BINARY) || !node.operator().matches("[<>]=?|[=!]=")) {
      return new Condition.Not(Condition.equal(affine(node, scope), Affine.ZERO));
    }
    Affine left = affine(node.child(0), scope);
    Affine right = affine(node.last(), scope);
    return switch (node.operator()) {
      case "<" -> Condition.atMost(left.plus(1), right);
      case "<=" -> Condition.atMost(left, right);
      case ">" -> Condition.atMost(right.plus(1), left);
      case ">=" -> Condition.atMost(right, left);
      case "==" -> Condition.equal(left, right);
      default -> new Condition.Not(Condition.equal(left, right));
    };
  }

  /** Equal to the node's value modulo the range of its type. */
  private Polynomial modular(Syntax node, Scope scope) {
    if (!node.type().isInteger()) {
      throw notAffine(node);
    }
    if (!node.isWrapper() && source.isMacro(node) && isInvariant(node) && !isCompound(node)) {
      return size(node, scope);
    }
    return switch (node.kind()) {
      case PARENTHESES -> modular(node.last(), scope);
      case CONVERSION, CAST -> converted(node, scope);
      case LITERAL ->
          node.operator().isEmpty()
              ? Polynomial.of(Objects.requireNonNull(node.value()))
              : size(node, scope);
      case NAME -> named(node, scope);
      case UNARY ->
          switch (node.operator()) {
            case "+" -> modular(node.last(), scope);
            case "-" -> Polynomial.ZERO.minus(modular(node.last(), scope));
            default -> size(node, scope);
          };
      case BINARY -> binary(node, scope);
      default -> size(node, scope);
    };
  }

  /** A macro such as (N + 2) is taken apart, so that its relation to N is known. */
  private static boolean isCompound(Syntax node) {
    return node.is(Kind.BINARY)
        && node.operator().matches("[-+*]")
        && node.all()
            .anyMatch(part ->
                part.is(Kind.NAME) || (part.is(Kind.LITERAL) && !part.operator().isEmpty()));
  }

  private Polynomial named(Syntax name, Scope scope) {
    int depth = scope.counters().lastIndexOf(name.declaration());
    if (depth >= 0) {
      return Polynomial.of(Variable.counter(depth));
    }
    Alias alias = aliases.get(name.declaration());
    if (alias == null) {
      return size(name, scope);
    }
    symbols.assumptions().addAll(alias.assumptions());
    return alias.value();
  }

  void forget(Declaration variable) {
    aliases.remove(variable);
  }

  private Polynomial binary(Syntax node, Scope scope) {
    Syntax left = node.child(0);
    Syntax right = node.last();
    Long shift =
        right.bare().is(Kind.LITERAL) && right.bare().operator().isEmpty() ? right.value() : null;
    return switch (node.operator()) {
      case "+" -> operand(left, scope).plus(operand(right, scope));
      case "-" -> operand(left, scope).minus(operand(right, scope));
      case "*" -> operand(left, scope).times(operand(right, scope));
      case "<<" ->
          shift != null && shift >= 0 && shift < 31
              ? modular(left, scope).times(Polynomial.of(1L << shift))
              : size(node, scope);
      default -> size(node, scope);
    };
  }

  /**
   * Beside a counter that has become a {@code long}, an {@code unsigned} that has wrapped around,
   * as {@code dy * width} does for a negative dy, would not wrap back.
   */
  private Polynomial operand(Syntax node, Scope scope) {
    Polynomial value = modular(node, scope);
    Syntax bare = node.bare();
    Syntax operation = Objects.requireNonNull(node.parent());
    if (bare.type().family() == CType.Family.UNSIGNED
        && bare.type().bytes() == Integer.BYTES
        && node.type().bytes() == Integer.BYTES
        && (bare.is(Kind.BINARY) || bare.is(Kind.UNARY) || bare.is(Kind.CAST))
        && !widens(bare, scope)
        && widens(operation, scope)) {
      requireFit(bare, value, scope);
    }
    return value;
  }

  /** Whether the new loops compute it in {@code long}, as they do their counters. */
  boolean widens(Syntax wrapped, Scope scope) {
    Syntax node = wrapped.bare();
    if (node.is(Kind.NAME)) {
      Alias alias = aliases.get(node.declaration());
      return scope.counters().contains(node.declaration())
          || (alias != null && alias.value().variables().stream().anyMatch(Variable::counts));
    }
    return (node.is(Kind.BINARY) || node.is(Kind.UNARY))
        && node.children().stream().anyMatch(child -> widens(child, scope));
  }

  private Polynomial converted(Syntax node, Scope scope) {
    CType from = node.last().type();
    CType to = node.type();
    if (!from.isInteger()
        || (to.bytes() < Integer.BYTES && !to.spelling().equals(from.spelling()))) {
      return size(node, scope);
    }
    Polynomial value =
        to.bytes() > from.bytes() ? value(node.last(), scope) : modular(node.last(), scope);
    boolean mayChange =
        to.bytes() < from.bytes() || (to.bytes() == from.bytes() && to.family() != from.family());
    if (mayChange && to.family() == CType.Family.SIGNED) {
      requireFit(node, value, scope);
    }
    return value;
  }

  private void requireFit(Syntax node, Polynomial value, Scope scope) {
    CType type = node.type();
    if (!value.isLinearInCounters()) {
      wraps |= type.bytes() < Long.BYTES;
      return;
    }
    Affine affine = symbols.affine(value);
    boolean unsigned = type.family() == CType.Family.UNSIGNED;
    if (unsigned) {
      assume(node, new Condition.NotNegative(affine), scope);
    }
    if (type.bytes() == Integer.BYTES) {
      assume(
          node,
          Condition.atMost(affine, Affine.of(unsigned ? 0xffffffffL : Integer.MAX_VALUE)),
          scope);
      assume(node, Condition.atMost(Affine.of(Integer.MIN_VALUE), affine), scope);
    }
  }

  private void assume(Syntax node, Condition holds, Scope scope) {
    symbols.assumptions().add(scope.assume(holds, wrapsAround(node)));
  }

  Obstacle wrapsAround(Syntax node) {
    return new Obstacle(
        node.line(), source.quote(node) + " wraps around in its type.", "Compute it in `long`.");
  }

  private Polynomial size(Syntax node, Scope scope) {
    if (!isInvariant(node) || (node.is(Kind.CONVERSION) && !node.bare().type().isNumber())) {
      throw notAffine(node);
    }
    String name = spelled(node, scope);
    Long value = node.value();
    // As sizeof a[i] does, whose text means nothing before the nest.
    boolean namesInner =
        node.all()
            .anyMatch(part ->
                part.is(Kind.NAME) && region.route(part).filter(region::changes).isPresent());
    if (name.isEmpty() && value != null && (namesInner || !source.owns(node))) {
      return Polynomial.of(value);
    }
    String text = name;
    if (source.isMacro(node) || (name.isEmpty() && source.owns(node))) {
      Syntax outer = node.parent();
      boolean tight =
          node.children().isEmpty()
              || (outer != null
                  && outer.is(Kind.PARENTHESES)
                  && outer.range().equals(node.range()));
      text = tight ? source.text(node.range()) : "(" + source.text(node.range()) + ")";
    }
    if (text.isEmpty() || text.contains("//") || namesInner) {
      throw notAffine(node);
    }
    if (node.is(Kind.CONVERSION)) {
      text = "((" + node.type().spelling() + ")" + text + ")";
      name = text;
    }
    boolean isInt =
        node.type().bytes() < Integer.BYTES
            || (node.type().bytes() == Integer.BYTES
                && node.type().family() == CType.Family.SIGNED);
    return Polynomial.of(
        symbols.size(name.isEmpty() ? text : name, new Nest.Size(text, value, isInt)));
  }

  /**
   * Notes what an invariant reads, and writes it without the macros around it. Empty where that
   * takes more than names and operators.
   */
  private String spelled(Syntax wrapped, Scope scope) {
    Syntax node = wrapped.bare();
    Optional<Region.Route> route = region.route(node);
    if (route.isPresent()) {
      symbols.follow(node, scope);
      return route.get().text();
    }
    if (node.refersTo(Declaration.Kind.SIZE_FUNCTION) && node.is(Kind.CALL)) {
      Syntax container = node.child(0).last();
      String owner = spelled(container, scope);
      if (container.type().isAddress()) {
        symbols.dereference(container, scope);
      }
      return owner + (container.type().isAddress() ? "->size()" : ".size()");
    }
    if (node.is(Kind.LITERAL)) {
      boolean plain = node.value() != null && node.type().spelling().equals("int");
      return !node.operator().isEmpty()
          ? node.operator()
          : plain ? String.valueOf(node.value()) : "";
    }
    if (node.is(Kind.SIZEOF)) {
      return "";
    }
    Scope later =
        node.is(Kind.CHOICE) || node.operator().matches("&&|\\|\\|")
            ? scope.provided(Condition.always())
            : scope;
    List<String> operands =
        node.children().stream()
            .skip(node.is(Kind.CALL) ? 1 : 0)
            .map(child -> spelled(child, later))
            .toList();
    return node.is(Kind.BINARY) && !operands.contains("")
        ? "(" + String.join(" " + node.operator() + " ", operands) + ")"
        : "";
  }

  /** Whether it has one value throughout the nest, and computing that beforehand can do no harm. */
  private boolean isInvariant(Syntax wrapped) {
    Syntax node = wrapped.bare();
    Optional<Region.Route> route = region.route(node);
    if (route.isPresent()) {
      return !region.changes(route.get());
    }
    boolean operands =
        node.children().stream().skip(node.is(Kind.CALL) ? 1 : 0).allMatch(this::isInvariant);
    return switch (node.kind()) {
      case LITERAL -> true;
      case SIZEOF -> node.value() != null;
      case CAST, CHOICE -> operands;
      case UNARY -> operands && node.operator().matches("[-+~!]");
      case BINARY ->
          operands
              && (!node.operator().matches("[/%]")
                  || !node.type().isInteger()
                  || isPositive(node.last()));
      case CALL ->
          node.refersTo(Declaration.Kind.SIZE_FUNCTION)
              ? node.child(0).children().size() == 1
                  && region
                      .route(node.child(0).last())
                      .filter(owner -> !region.changes(owner))
                      .isPresent()
              : operands && extremeOf(node) != Declaration.Trait.NONE;
      default -> false;
    };
  }

  private static boolean isPositive(Syntax node) {
    Long value = node.value();
    return value != null && value > 0;
  }

  private Refused notAffine(Syntax node) {
    Syntax bare = node.bare();
    String what = source.quote(bare);
    if (bare.is(Kind.SUBSCRIPT) || bare.refersTo(Declaration.Kind.ELEMENT_FUNCTION)) {
      return new Refused(
          node,
          what + " is read from an array, so its value is not known before the nest runs.",
          "Gather the data into a dense array in a loop of its own, or read the value before the nest.");
    }
    return region.route(bare).filter(region::changes).isPresent()
        ? new Refused(
            node,
            what + " changes inside the nest, and is not the counter of a loop around it.",
            "Compute it from the counters.")
        : new Refused(node, what + " is not affine.", AFFINE);
  }
}
