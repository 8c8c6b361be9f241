package dev.hotloop.core.code.nest;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.nest.Syntax.Kind;
import dev.hotloop.core.code.nest.Syntax.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads what one statement touches, and cuts the holes in its text. */
final class StatementReader {
  /** The readers that all statements of a nest share, and the texts that aliases stand for. */
  record Readers(
      Region region,
      Symbols symbols,
      Integers integers,
      Addresses addresses,
      Map<Declaration, Alias> aliases) {}

  /** An alias's text in a subscript, and where it must be computed in the user's own types. */
  record Alias(Template index, Template number) {}

  /** One place that names an element. */
  record Use(
      Addresses.Element element,
      Syntax node,
      Condition when,
      boolean reads,
      boolean writes,
      boolean certain,
      boolean replaceable) {}

  private record Hole(Range range, UnaryOperator<Template> filling) {}

  private final Readers readers;
  private final Region region;
  private final Source source;
  private final Scope scope;
  private final Predicate<Syntax> isOwn;
  private final List<Use> uses = new ArrayList<>();
  private final List<Addresses.Element> elements = new ArrayList<>();
  private final Map<Range, Hole> holes = new LinkedHashMap<>();
  private final Set<Integer> hidden = new TreeSet<>();
  private final List<Syntax> parts = new ArrayList<>();
  private int operations;
  private boolean calls;
  private boolean branches;

  /**
   * Starts a statement.
   *
   * @param isOwn says whether a use of a variable is of a temporary that only this statement has
   */
  StatementReader(Readers readers, Scope scope, Predicate<Syntax> isOwn) {
    this.readers = readers;
    this.scope = scope;
    this.isOwn = isOwn;
    region = readers.region();
    source = region.source();
  }

  List<Use> uses() {
    return uses;
  }

  /** In the order by which the text's holes number them. */
  List<Addresses.Element> elements() {
    return elements;
  }

  Set<Integer> hidden() {
    return hidden;
  }

  Nest.Work work() {
    return new Nest.Work(
        operations,
        calls,
        branches,
        parts.size() == 1 ? Lanewise.counters(parts.getFirst(), scope.counters()) : Set.of());
  }

  /** Reads a statement, or one variable of a declaration, and returns its text. */
  Template read(Syntax node) {
    parts.add(node);
    if (!node.is(Kind.VARIABLE)) {
      code(node, scope);
      return cut(source.statementRange(node).orElseThrow(() -> inMacro(node)));
    }
    requireTemporary(node);
    Template start =
        Template.of(region.typeOf(node.declaration()) + " " + node.declaration().name());
    if (!isOwn.test(node)) {
      start =
          new Template(
              List.of(
                  new Template.Element(
                      use(expanded(node), node, scope, false, true, true),
                      Template.of(node.declaration().name()))));
    }
    if (node.children().isEmpty()) {
      return start.between("", ";");
    }
    code(node.last(), scope);
    Syntax value =
        node.last().is(Kind.CAST) && source.text(node.last().range()).startsWith("{")
            ? node.last().last()
            : node.last();
    return start.plus(textOf(value).between(" = ", ";"));
  }

  /** The text of an expression that has been read as an integer or an address. */
  Template alias(Syntax value, boolean typed) {
    names(value, typed);
    if (!hidden.isEmpty()) {
      throw inMacro(value);
    }
    return textOf(value);
  }

  private Template textOf(Syntax value) {
    if (!source.owns(value)) {
      throw inMacro(value);
    }
    return cut(value.range());
  }

  private void code(Syntax node, Scope at) {
    switch (node.kind()) {
      case EMPTY, LITERAL -> {}
      case SIZEOF -> {
        if (node.value() == null
            || node.all()
                .anyMatch(part ->
                    part.is(Kind.NAME) && region.route(part).filter(region::changes).isPresent())) {
          throw unsupported(node);
        }
      }
      case BLOCK, DECLARATIONS, PARENTHESES, CONVERSION ->
          node.children().forEach(child -> code(child, at));
      case CAST -> code(node.last(), at);
      case VARIABLE -> {
        requireTemporary(node);
        if (!isOwn.test(node)) {
          throw unsupported(node);
        }
        node.children().forEach(child -> code(child, at));
      }
      case IF, CHOICE -> choice(node, at);
      case ASSIGNMENT -> {
        operations += node.operator().equals("=") ? 0 : cost(node);
        code(node.last(), at);
        place(node.child(0), at, !node.operator().equals("="), true);
      }
      case BINARY -> {
        operations += cost(node);
        if (node.operator().matches("&&|\\|\\|")) {
          choice(node, at);
        } else {
          node.children().forEach(child -> code(child, at));
        }
      }
      case UNARY -> unary(node, at);
      case CALL -> call(node, at);
      case NAME, MEMBER, SUBSCRIPT -> place(node, at, true, false);
      case JUMP, RETURN ->
          throw new Refused(
              node,
              "`" + node.operator() + "` leaves the loop's body early.",
              node.operator().equals("continue")
                  ? "Put the rest of the body under an `if`."
                  : "Work out the bound before the loop, or move the search into a loop of its own.");
      case WHILE ->
          throw source.macroEnds().containsKey(node.range().begin())
              ? new Refused(
                  node,
                  "The macro " + source.quote(node) + " holds a `do` or `while` loop.",
                  "Write it out, or make it a plain block.")
              : new Refused(
                  node,
                  "This loop is not a counted `for` loop.",
                  "Write it as `for (i = first; i < end; i++)`.");
      case DIRECTIVE ->
          throw new Refused(node, "A pragma or an attribute stands inside the nest.", "Remove it.");
      default -> throw unsupported(node);
    }
  }

  private static int cost(Syntax operation) {
    return operation.operator().matches("[/%]=?") ? 8 : 1;
  }

  private void unary(Syntax node, Scope at) {
    if (node.operator().equals("*")) {
      place(node, at, true, false);
    } else if (node.isStep()) {
      operations++;
      place(node.last(), at, true, true);
    } else if (node.operator().matches("[-+~!]")) {
      code(node.last(), at);
    } else {
      throw unsupported(node);
    }
  }

  private void choice(Syntax node, Scope at) {
    if (node.is(Kind.IF) && !isPlainIf(node, source)) {
      throw unsupported(node);
    }
    branches = true;
    code(node.child(0), at);
    Optional<Condition> test =
        readers.integers().attempt(() -> readers.integers().condition(node.child(0), at));
    for (int arm = 1; arm < node.children().size(); arm++) {
      boolean ifTrue = arm == 1 && !node.operator().equals("||");
      code(
          node.child(arm),
          at.provided(
              test.map(holds -> ifTrue ? holds : new Condition.Not(holds))
                  .orElse(Condition.always())));
    }
  }

  /** Without the initialiser or the variable that C++ allows in its head. */
  static boolean isPlainIf(Syntax node, Source source) {
    return node.children().size() <= 3
        && node.child(0).type().family() != CType.Family.OTHER
        && !node.child(0).is(Kind.VARIABLE)
        && !source
            .text(
                new Range(
                    /* begin= */ node.child(0).range().end(),
                    /* end= */ node.child(1).range().begin()))
            .strip()
            .startsWith(";");
  }

  private void call(Syntax node, Scope at) {
    if (node.refersTo(Declaration.Kind.ELEMENT_FUNCTION)) {
      place(node, at, true, false);
    } else if (node.refersTo(Declaration.Kind.SIZE_FUNCTION)) {
      var _ = readers.integers().value(node, at);
    } else if (node.refersTo(Declaration.Kind.PURE_FUNCTION)) {
      boolean cheap = node.declaration().name().matches("(__builtin_)?(f?abs|min|max|fma)f?");
      operations += cheap ? 1 : 12;
      calls |= !cheap;
      node.children().stream().skip(1).forEach(argument -> code(argument, at));
    } else {
      throw new Refused(
          node,
          "The call "
              + source.quote(node)
              + " may have effects, or read memory that the nest writes.",
          "Move it to a loop of its own, or define it in this file as a function of numbers alone.");
    }
  }

  private void place(Syntax wrapped, Scope at, boolean reads, boolean writes) {
    Syntax node = wrapped.bare();
    String what = source.quote(node);
    if (node.type().isVolatile()) {
      throw new Refused(
          node,
          what + " is volatile, so its accesses must keep their order.",
          "Work on a plain copy.");
    }
    if (!node.type().isNumber()) {
      throw node.type().isAddress() && writes
          ? new Refused(
              node,
              "The pointer " + what + " changes inside the nest.",
              "Leave it fixed, and index it with the counters.")
          : new Refused(
              node,
              what + " is not an integer or a real number.",
              "Work on its numbers one by one.");
    }
    if (node.is(Kind.NAME)
        && (scope.counters().contains(node.declaration())
            || readers.aliases().containsKey(node.declaration()))) {
      names(node, true);
    } else if (!readers.addresses().isScalar(node)) {
      Addresses.Element element = readers.addresses().element(node, at);
      names(node, false);
      cutOut(element, node, at, reads, writes);
    } else if (node.is(Kind.NAME) && region.home(node).isPresent()) {
      if (!isOwn.test(node) && !cutOut(expanded(node), node, at, reads, writes)) {
        throw inMacro(node);
      }
    } else {
      readers.symbols().follow(node, at);
      if (region.changes(region.route(node).orElseThrow())) {
        requireFixedWay(node);
        cutOut(
            new Addresses.Element(readers.symbols().scalar(node), List.of()),
            node,
            at,
            reads,
            writes);
      }
    }
  }

  /** What the nest declares, or reaches through a pointer that it changes, has no one address. */
  private void requireFixedWay(Syntax scalar) {
    boolean moves =
        scalar.is(Kind.NAME)
            ? region.declarationOf(scalar.declaration()).isPresent()
            : !scalar.children().isEmpty()
                && region.route(scalar.last()).filter(region::changes).isPresent();
    if (moves) {
      throw unsupported(scalar);
    }
  }

  @CanIgnoreReturnValue
  private boolean cutOut(
      Addresses.Element element, Syntax node, Scope at, boolean reads, boolean writes) {
    Optional<Range> range = source.writtenRange(node);
    int index = use(element, node, at, reads, writes, range.isPresent() && !picksOverload(node));
    range.ifPresent(hole ->
        holes.put(
            hole,
            new Hole(
                hole, written -> new Template(List.of(new Template.Element(index, written))))));
    return range.isPresent();
  }

  /** A copy of a narrow element is an {@code int}, with which C++ may call another function. */
  private static boolean picksOverload(Syntax element) {
    return !element.is(Kind.NAME)
        && element.type().bytes() < Integer.BYTES
        && element
            .ancestors()
            .filter(node -> !node.isWrapper() && !node.is(Kind.CHOICE))
            .findFirst()
            .filter(node -> node.is(Kind.CALL))
            .isPresent();
  }

  // Under a test on data, a scope can equal the statement's own.
  @SuppressWarnings("ReferenceEquality")
  private int use(
      Addresses.Element element,
      Syntax node,
      Scope at,
      boolean reads,
      boolean writes,
      boolean replaceable) {
    boolean certain = at == scope;
    uses.add(
        new Use(
            element,
            node,
            certain ? Condition.always() : at.condition(),
            reads,
            writes,
            certain,
            replaceable));
    if (!elements.contains(element)) {
      elements.add(element);
    }
    return elements.indexOf(element);
  }

  /**
   * A temporary that lives across loops gets an element for each value of its two innermost
   * counters.
   */
  private Addresses.Element expanded(Syntax use) {
    Syntax home = region.home(use).orElseThrow(() -> unsupported(use));
    int depth =
        1
            + (int)
                home.ancestors()
                    .filter(outer -> outer.is(Kind.FOR) && region.nodes().contains(outer))
                    .count();
    List<Polynomial> subscripts =
        IntStream.range(Math.max(0, depth - 2), depth)
            .mapToObj(at -> Polynomial.of(Variable.counter(at)))
            .toList();
    Declaration variable = use.declaration();
    var array =
        new Nest.Array(
            variable.name(),
            "",
            Nest.Storage.EXPANDED,
            use.type().content(),
            region.typeOf(variable),
            (int) use.type().bytes(),
            subscripts.size(),
            List.of(),
            false,
            false);
    return new Addresses.Element(
        readers.symbols().array(new Symbols.Key(List.of(variable), "", home, true), array),
        subscripts);
  }

  /** Cuts out the counters and aliases in an expression. */
  private void names(Syntax expression, boolean typed) {
    for (Syntax name : expression.all().filter(node -> node.is(Kind.NAME)).toList()) {
      int depth = scope.counters().lastIndexOf(name.declaration());
      Alias alias = readers.aliases().get(name.declaration());
      if (depth < 0 && alias == null) {
        continue;
      }
      Optional<Range> range = source.writtenRange(name);
      if (range.isEmpty() && alias != null) {
        throw inMacro(name);
      }
      if (range.isEmpty()) {
        hidden.add(depth);
        continue;
      }
      Template filling =
          alias == null
              ? new Template(List.of(new Template.Counter(depth, typed)))
              : (typed ? alias.number() : alias.index()).between("(", ")");
      // A macro may use one argument as a value and in a subscript.
      holes.merge(
          range.get(), new Hole(range.get(), _ -> filling), (old, fresh) -> typed ? fresh : old);
    }
  }

  private Template cut(Range range) {
    List<Hole> inside =
        holes.values().stream()
            .filter(hole -> range.contains(hole.range()))
            .sorted(
                Comparator.comparingInt((Hole hole) -> hole.range().begin())
                    .thenComparingInt(hole -> -hole.range().end()))
            .toList();
    return cut(range, inside);
  }

  private Template cut(Range range, List<Hole> sorted) {
    Template text = new Template(List.of());
    int done = range.begin();
    for (Hole hole : sorted) {
      if (hole.range().begin() >= done) {
        List<Hole> nested =
            sorted.stream()
                .filter(other -> !other.equals(hole) && hole.range().contains(other.range()))
                .toList();
        text =
            text.plus(Template.of(source.text(new Range(done, hole.range().begin()))))
                .plus(hole.filling().apply(cut(hole.range(), nested)));
        done = hole.range().end();
      }
    }
    return text.plus(Template.of(source.text(new Range(done, range.end()))));
  }

  private void requireTemporary(Syntax variable) {
    if (!variable.type().isNumber()
        || variable.type().isVolatile()
        || region.escapes(variable.declaration())) {
      throw new Refused(
          variable,
          "`"
              + variable.declaration().name()
              + "` is declared in the nest, and is neither a plain number nor a pointer that follows from the counters.",
          "Declare it before the nest, or do without it.");
    }
  }

  private Refused inMacro(Syntax node) {
    return new Refused(
        node,
        "The macro in " + source.quote(node) + " hides text that would have to change.",
        "Write it out, or make it yield one expression of its arguments.");
  }

  private Refused unsupported(Syntax node) {
    return new Refused(
        node,
        source.quote(node) + " is more than arithmetic on arrays and scalars.",
        "Move it out of the nest.");
  }
}
