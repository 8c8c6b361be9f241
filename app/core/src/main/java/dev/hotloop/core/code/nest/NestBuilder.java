package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a run of statements as one nest. */
final class NestBuilder {
  static final int MOST_STATEMENTS = 32;
  static final int DEEPEST = 8;

  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");

  private record Draft(
      int line, Scope scope, List<Integer> positions, StatementReader reader, Template text) {}

  private final Source source;
  private final Region region;
  private final Symbols symbols;
  private final Integers integers;
  private final StatementReader.Readers readers;
  private final List<Draft> drafts = new ArrayList<>();
  private final Set<Declaration> counters = new HashSet<>();
  private int nextPosition;

  private NestBuilder(Source source, Syntax function, List<Syntax> statements) {
    this.source = source;
    region = new Region(source, function, statements);
    symbols = new Symbols(region);
    integers = new Integers(region, symbols);
    readers =
        new StatementReader.Readers(
            region, symbols, integers, new Addresses(region, symbols, integers), new HashMap<>());
  }

  /**
   * Reads statements that follow each other.
   *
   * @throws Refused if they are not an affine nest
   */
  static Nest build(Source source, SyntaxReader.Body function, List<Syntax> statements) {
    Syntax first = statements.getFirst();
    var range =
        new Syntax.Range(
            rangeOf(source, first).begin(), rangeOf(source, statements.getLast()).end());
    if (source.hasDirective(range)) {
      throw new Refused(
          first,
          "A preprocessor directive or pragma stands inside the nest.",
          "Move it outside, or remove it.");
    }
    try {
      var builder = new NestBuilder(source, function.syntax(), statements);
      builder.block(statements, Scope.OUTSIDE, List.of());
      return builder.nest(function.function(), statements, range);
    } catch (ArithmeticException e) {
      throw new Refused(
          first,
          "The constants in the nest's bounds or subscripts overflow 64 bits.",
          "Use smaller ones.");
    }
  }

  private static Syntax.Range rangeOf(Source source, Syntax statement) {
    return source
        .statementRange(statement)
        .orElseThrow(() ->
            new Refused(
                statement,
                "The loop begins or ends inside a macro that holds other code too.",
                "Write it out."));
  }

  private Nest nest(String function, List<Syntax> parts, Syntax.Range range) {
    List<Subscripts.Placed> uses =
        drafts.stream()
            .flatMap(draft ->
                draft.reader().uses().stream()
                    .map(use -> new Subscripts.Placed(use, draft.scope())))
            .toList();
    if (uses.stream().noneMatch(placed -> placed.use().writes())) {
      throw new Refused(
          parts.getFirst(), "The nest stores nothing.", "There is nothing to gain here.");
    }
    var subscripts = new Subscripts(source, symbols, uses, integers.wraps());
    List<Nest.Statement> statements =
        drafts.stream()
            .map(draft ->
                new Nest.Statement(
                    draft.line(),
                    draft.scope().loops(),
                    draft.positions(),
                    draft.scope().condition(),
                    draft.reader().elements().stream()
                        .map(element -> subscripts.access(element, draft.reader().uses()))
                        .toList(),
                    draft.text(),
                    draft.reader().hidden(),
                    draft.reader().work()))
            .toList();
    return new Nest(
        source.span(parts.getFirst(), range),
        function,
        parts.stream()
            .filter(part -> part.is(Kind.FOR))
            .map(part -> source.span(part, rangeOf(source, part)))
            .toList(),
        List.copyOf(symbols.sizes()),
        List.copyOf(symbols.arrays()),
        statements,
        symbols.assumptions().stream().distinct().toList(),
        takenNames(
            range, statements.stream().anyMatch(statement -> !statement.hidden().isEmpty())));
  }

  /**
   * A counter's name is free for a new loop, unless something else goes by it, or a macro uses it.
   */
  private Set<String> takenNames(Syntax.Range range, boolean hidesCounters) {
    var names = new HashSet<String>();
    WORD.matcher(source.text(range)).results().map(MatchResult::group).forEach(names::add);
    counters.forEach(counter -> names.remove(counter.name()));
    for (Syntax node : region.nodes()) {
      if ((node.is(Kind.NAME) || node.is(Kind.MEMBER) || node.is(Kind.VARIABLE))
          && (hidesCounters || !isCounterHere(node))) {
        names.add(node.declaration().name());
      }
    }
    source.macros().stream().filter(macro -> !macro.startsWith("_")).forEach(names::add);
    return names;
  }

  /** A variable may count in one loop and be a temporary in another. */
  private boolean isCounterHere(Syntax name) {
    return counters.contains(name.declaration())
        && name.ancestors()
            .anyMatch(loop ->
                loop.is(Kind.FOR)
                    && loop.child(0)
                        .all()
                        .anyMatch(node ->
                            node.target()
                                .filter(target -> target.names(name.declaration()))
                                .isPresent()));
  }

  private void block(List<Syntax> statements, Scope scope, List<Integer> outer) {
    List<Syntax> units =
        statements.stream()
            .flatMap(
                node -> node.is(Kind.DECLARATIONS) ? node.children().stream() : Stream.of(node))
            .filter(node -> !node.is(Kind.EMPTY))
            .toList();
    var defined = new ArrayList<Declaration>();
    var kept = new ArrayList<Syntax>();
    for (Syntax unit : units) {
      Optional<Declaration> alias =
          scope.depth() == 0 ? Optional.empty() : defineAlias(unit, scope);
      alias.ifPresent(defined::add);
      if (alias.isEmpty() && !isIdle(unit)) {
        kept.add(unit);
      }
    }
    for (int at = 0; at < kept.size(); ) {
      int end = endOfStatement(kept, at);
      if (end > at + 1 || !descend(kept.get(at), scope, outer)) {
        statement(kept.subList(at, end), scope, outer);
      }
      at = end;
    }
    for (Declaration alias : defined) {
      readers.aliases().remove(alias);
      integers.forget(alias);
      readers.addresses().forget(alias);
    }
  }

  /** A declaration that gives no value which is used. */
  private boolean isIdle(Syntax unit) {
    return unit.is(Kind.VARIABLE)
        && (unit.type().isNumber() || unit.type().family() == CType.Family.POINTER)
        && region.home(unit).isPresent()
        && (unit.children().isEmpty()
            || (region.web(unit).size() == 1 && unit.last().bare().is(Kind.LITERAL)));
  }

  /** An index or a row pointer that is set once an iteration stands for its value. */
  private Optional<Declaration> defineAlias(Syntax unit, Scope scope) {
    boolean sets =
        unit.is(Kind.VARIABLE)
            ? !unit.children().isEmpty()
            : unit.is(Kind.ASSIGNMENT, "=") && unit.child(0).bare().is(Kind.NAME);
    if (!sets) {
      return Optional.empty();
    }
    Syntax name = unit.target().orElseThrow();
    Declaration variable = name.declaration();
    CType type = variable.type();
    if ((!type.isInteger() && type.family() != CType.Family.POINTER)
        || type.isVolatile()
        || region.home(name).isEmpty()) {
      return Optional.empty();
    }
    Syntax block =
        unit.ancestors().filter(node -> !node.is(Kind.DECLARATIONS)).findFirst().orElseThrow();
    boolean setOnce =
        block.is(Kind.BLOCK)
            && region.web(name).stream().allMatch(use -> use.isWithin(block))
            && block
                    .all()
                    .flatMap(node -> node.target().stream())
                    .filter(target -> target.names(variable) && !isIdle(target))
                    .count()
                == 1;
    if (!setOnce
        || isShadowed(unit.last(), block)
        || (!type.isInteger() && type.pointee() != unit.last().bare().type().pointee())) {
      return Optional.empty();
    }
    return integers.attempt(() -> {
      Syntax value = unit.last();
      Template index = new StatementReader(readers, scope, _ -> false).alias(value, false);
      Template number = new StatementReader(readers, scope, _ -> false).alias(value, true);
      String cast = "(" + type.spelling() + ")(";
      if (type.isInteger()) {
        integers.define(variable, value, scope);
        boolean same = type.isLike(value.bare().type()) && type.bytes() > 1;
        index = same || integers.widens(value, scope) ? index : index.between(cast, ")");
      } else {
        readers.addresses().define(variable, readers.addresses().pointer(value, scope));
      }
      readers.aliases().put(variable, new StatementReader.Alias(index, number.between(cast, ")")));
      return variable;
    });
  }

  /** Whether a name in the value may mean something else further down the block. */
  private static boolean isShadowed(Syntax value, Syntax block) {
    List<Declaration> declared =
        block.all().filter(node -> node.is(Kind.VARIABLE)).map(Syntax::declaration).toList();
    return value
        .all()
        .filter(node -> node.is(Kind.NAME) || node.is(Kind.MEMBER))
        .map(Syntax::declaration)
        .anyMatch(used ->
            declared.stream()
                .anyMatch(other -> !other.equals(used) && other.name().equals(used.name())));
  }

  /** Statements that pass a temporary along with no loop between them stay together. */
  private int endOfStatement(List<Syntax> units, int first) {
    int end = first + 1;
    for (int at = first; at < end && !units.get(at).hasLoop(); at++) {
      for (List<Syntax> web : temporaries(units.get(at))) {
        int last = first;
        for (int later = first; later < units.size(); later++) {
          Syntax unit = units.get(later);
          last = web.stream().anyMatch(use -> use.isWithin(unit)) ? later : last;
        }
        List<Syntax> run = units.subList(first, last + 1);
        if (run.stream().noneMatch(Syntax::hasLoop) && holdsAll(run, web)) {
          end = Math.max(end, last + 1);
        }
      }
    }
    return end;
  }

  private List<List<Syntax>> temporaries(Syntax unit) {
    return unit.all()
        .filter(node ->
            (node.is(Kind.NAME) || node.is(Kind.VARIABLE))
                && !readers.aliases().containsKey(node.declaration()))
        .filter(node -> !isCounterHere(node) && region.home(node).isPresent())
        .map(this::usedWeb)
        .distinct()
        .toList();
  }

  private List<Syntax> usedWeb(Syntax use) {
    return region.web(use).stream().filter(node -> node.equals(use) || !isIdle(node)).toList();
  }

  private static boolean holdsAll(List<Syntax> units, List<Syntax> web) {
    return web.stream()
        .allMatch(use ->
            (use.is(Kind.VARIABLE) && use.children().isEmpty())
                || units.stream().anyMatch(use::isWithin));
  }

  private boolean descend(Syntax unit, Scope scope, List<Integer> outer) {
    if (unit.is(Kind.FOR)) {
      if (scope.depth() == DEEPEST) {
        throw new Refused(
            unit,
            "The nest is more than " + DEEPEST + " loops deep.",
            "Move the inner loops into a function.");
      }
      Scope inside = new LoopReader(region, symbols, integers).read(unit, scope);
      counters.add(inside.counters().getLast());
      block(unit.last().statements(), inside, placed(outer));
      return true;
    }
    if (unit.is(Kind.BLOCK)
        && (unit.hasLoop() || source.statementRange(unit).isPresent())
        && !source.isMacro(unit)) {
      block(unit.children(), scope, outer);
      return true;
    }
    if (!unit.is(Kind.IF) || !StatementReader.isPlainIf(unit, source)) {
      return false;
    }
    Optional<Condition> test =
        unit.hasLoop()
            ? Optional.of(integers.condition(unit.child(0), scope))
            : unit.children().stream().allMatch(source::owns)
                ? integers.attempt(() -> integers.condition(unit.child(0), scope))
                : Optional.empty();
    test.ifPresent(holds -> {
      block(unit.child(1).statements(), scope.provided(holds), outer);
      if (unit.children().size() == 3) {
        block(unit.last().statements(), scope.provided(new Condition.Not(holds)), outer);
      }
    });
    return test.isPresent();
  }

  private List<Integer> placed(List<Integer> outer) {
    return Stream.concat(outer.stream(), Stream.of(nextPosition++)).toList();
  }

  private void statement(List<Syntax> units, Scope scope, List<Integer> outer) {
    if (drafts.size() == MOST_STATEMENTS) {
      throw new Refused(
          units.getFirst(),
          "The nest has more than " + MOST_STATEMENTS + " statements.",
          "Split it.");
    }
    Predicate<Syntax> isOwn =
        use -> region.home(use).isPresent() && holdsAll(units, region.web(use));
    var reader = new StatementReader(readers, scope, isOwn);
    var lines = new ArrayList<Template>();
    List<Syntax> nodes = units.stream().flatMap(Syntax::all).toList();
    nodes.stream()
        .filter(node -> node.is(Kind.NAME) && !scope.counters().contains(node.declaration()))
        .filter(node -> !readers.aliases().containsKey(node.declaration()) && isOwn.test(node))
        .map(Syntax::declaration)
        .distinct()
        .filter(variable ->
            nodes.stream().noneMatch(node -> node.is(Kind.VARIABLE) && node.names(variable)))
        .forEach(variable ->
            lines.add(Template.of(region.typeOf(variable) + " " + variable.name() + ";")));
    units.forEach(unit -> lines.add(reader.read(unit)));
    boolean declares = units.stream().anyMatch(unit -> unit.is(Kind.VARIABLE) && isOwn.test(unit));
    Template text =
        lines.size() == 1 && !declares
            ? lines.getFirst()
            : lines.stream()
                .map(line -> line.between("\n", ""))
                .reduce(Template.of("{"), Template::plus)
                .between("", "\n}");
    drafts.add(new Draft(units.getFirst().line(), scope, placed(outer), reader, text));
  }
}
