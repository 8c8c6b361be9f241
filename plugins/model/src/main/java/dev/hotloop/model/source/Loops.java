package dev.hotloop.model.source;

import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out how often a loop goes round, and walks its body. */
final class Loops {
  /** The parts of a loop, each empty if it is absent. */
  private record Head(List<Syntax> start, Optional<Syntax> test, List<Syntax> steps, Syntax body) {}

  /** A variable that each iteration moves once, by adding or else by multiplying. */
  private record Counter(Walk.Slot slot, Expr first, Expr step, boolean multiplies) {
    Expr after(Expr iterations) {
      return multiplies ? first.times(step.to(iterations)) : first.plus(step.times(iterations));
    }

    boolean falls() {
      return multiplies
          ? step.isConstant() && step.value() < 1
          : step.terms().values().stream().allMatch(factor -> factor.signum() < 0);
    }
  }

  /** The last value that a counter may take. */
  private record Bound(Counter counter, Expr limit) {}

  private final Walk walk;
  private final Statements statements;

  Loops(Walk walk, Statements statements) {
    this.walk = walk;
    this.statements = statements;
  }

  /** libclang leaves out what is absent, so the semicolons tell which part is which. */
  private Head head(Syntax loop) {
    if (loop.is(Syntax.Kind.WHILE)) {
      boolean tested = walk.file().text().startsWith("while", loop.range().begin());
      return new Head(
          List.of(),
          Optional.of(loop.child(0)).filter(_ -> tested),
          List.of(),
          walk.file().text().startsWith("do", loop.range().begin()) ? loop.child(0) : loop.last());
    }
    List<List<Syntax>> parts = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    int part = 0;
    int at = loop.range().begin();
    for (Syntax child : loop.children().subList(0, loop.children().size() - 1)) {
      part +=
          (int)
              walk.file()
                  .text(at, child.range().begin())
                  .chars()
                  .filter(character -> character == ';')
                  .count();
      parts.get(Math.min(2, part)).add(child);
      part += child.is(Syntax.Kind.DECLARATIONS) ? 1 : 0;
      at = child.range().end();
    }
    return new Head(
        parts.get(0),
        parts.get(1).stream().findFirst(),
        parts.get(2).stream().flatMap(step -> operands(step, ",")).toList(),
        loop.last());
  }

  private static Stream<Syntax> operands(Syntax node, String operator) {
    return node.bare().is(Syntax.Kind.BINARY, operator)
        ? node.bare().children().stream().flatMap(child -> operands(child, operator))
        : Stream.of(node.bare());
  }

  /** The lines are those of the directive that shares it out, if one does. */
  Work loop(Syntax loop, Work.Level.Kind kind, List<Integer> directiveLines) {
    Head head = head(loop);
    head.start().forEach(statements::statement);
    if (loop.is(Syntax.Kind.WHILE)
        && head.test().isEmpty()
        && Objects.equals(loop.last().bare().value(), 0L)) {
      return walk.apart(() -> statements.statement(head.body()));
    }
    Optional<Elements> elements = Elements.of(loop, walk, statements.evaluator);
    Set<Object> assigned = walk.assignedIn(loop);
    Map<Walk.Slot, Walk.Held> entry = new HashMap<>(walk.slots);
    Place place = walk.place(loop);
    Atom.Symbol turn = Atom.Symbol.index("i");
    var unknown =
        new Work.Level(
            kind,
            walk.file().unit(),
            place,
            List.of(),
            Range.counting(turn, Expr.ONE),
            Expr.ZERO,
            Expr.ZERO,
            Expr.ONE);
    // What is steady in the loop is what can be worked out once all that it sets is forgotten.
    walk.changing.add(assigned);
    walk.levels.add(unknown);
    Runnable forget = () -> walk.forget(assigned);
    forget.run();
    Map<Declaration, Counter> counters = counters(loop, head, entry);
    Bound bound =
        leavesEarly(head.body())
            ? null
            : head.test().map(test -> bound(test, counters)).orElse(null);
    walk.levels.removeLast();

    Work.Level level =
        level(
            loop,
            head,
            kind,
            Stream.concat(Stream.of(place.line()), directiveLines.stream()).toList(),
            bound,
            elements.filter(_ -> !leavesEarly(head.body())).map(Elements::count).orElse(null));
    Expr done = level.index().expr().minus(level.range().from());
    Work body =
        walk.within(
            level,
            () -> {
              counters.values().forEach(counter -> walk.set(counter.slot(), counter.after(done)));
              startUnknownCounters(loop, head, counters, level);
              elements.ifPresent(each -> each.visit(done, head.body(), walk));
              head.test().ifPresent(statements.evaluator::value);
              statements.statement(head.body());
              head.steps().forEach(statements.evaluator::value);
            });
    walk.changing.removeLast();
    forget.run();
    if (bound != null) {
      counters
          .values()
          .forEach(counter ->
              walk.set(counter.slot(), Values.kept(counter.after(level.range().count()))));
    }
    return new Work.Loop(level, body);
  }

  /**
   * A counter that starts where the data say, as in a sparse row, is taken to go on from the last
   * row.
   */
  private void startUnknownCounters(
      Syntax loop, Head head, Map<Declaration, Counter> counters, Work.Level level) {
    for (Syntax step : head.steps()) {
      Syntax variable =
          step.target()
              .filter(target ->
                  step.isStep() && target.is(Syntax.Kind.NAME) && target.type().isInteger())
              .orElse(null);
      if (variable != null && !counters.containsKey(variable.declaration())) {
        Expr row =
            walk.levels.size() < 2
                ? Expr.ZERO
                : walk.levels.get(walk.levels.size() - 2).index().expr();
        walk.set(
            Walk.Slot.of(Expr.ZERO, variable.declaration()),
            level
                .index()
                .expr()
                .plus(row.times(walk.names.opaque(loop)).times(walk.names.opaque("row"))));
      }
    }
  }

  private Work.Level level(
      Syntax loop,
      Head head,
      Work.Level.Kind kind,
      List<Integer> lines,
      @Nullable Bound bound,
      @Nullable Expr elements) {
    Place place = walk.place(loop);
    if (bound == null) {
      Expr trips =
          elements != null
              ? elements
              : walk.names.parameter(
                  List.of("trips", loop),
                  new Parameter(
                      "trips_" + place.line(),
                      Parameter.Kind.DATA,
                      null,
                      "the mean iterations of the loop at line " + place.line()),
                  new Gauge.Ratio(walk.file(), loop.range().begin(), head.body().range().begin()));
      return new Work.Level(
          kind,
          walk.file().unit(),
          place,
          lines,
          Range.counting(Atom.Symbol.index("i"), trips),
          Expr.ZERO,
          trips,
          Expr.ONE);
    }
    Counter counter = bound.counter();
    Atom.Symbol index =
        Atom.Symbol.index(((Declaration) counter.slot().variable()).name().replaceAll("\\W", "_"));
    Expr last =
        counter.multiplies()
            ? bound.limit().over(counter.first()).log2().over(counter.step().log2()).floor()
            : Expr.round(
                false,
                bound.limit().minus(counter.first()).times(counter.falls() ? -1 : 1),
                counter.step().times(counter.falls() ? -1 : 1));
    boolean plain =
        !counter.multiplies()
            && counter.step().equals(Expr.ONE)
            && counter.first().symbols().stream().noneMatch(Names::isOpaque);
    return new Work.Level(
        kind,
        walk.file().unit(),
        place,
        lines,
        plain
            ? new Range(index, counter.first(), bound.limit())
            : new Range(index, Expr.ZERO, last),
        counter.multiplies() ? Expr.ZERO : counter.first(),
        bound.limit(),
        counter.multiplies() ? Expr.ONE : counter.step());
  }

  private static boolean leavesEarly(Syntax body) {
    return body.all()
        .anyMatch(node ->
            node.is(Syntax.Kind.RETURN)
                || node.is(Syntax.Kind.JUMP, "goto")
                || (node.is(Syntax.Kind.JUMP, "break")
                    && node.ancestors()
                        .filter(outer -> Program.isLoop(outer) || outer.is(Syntax.Kind.SWITCH))
                        .findFirst()
                        .filter(outer -> outer.isWithin(body))
                        .isEmpty()));
  }

  private Map<Declaration, Counter> counters(
      Syntax loop, Head head, Map<Walk.Slot, Walk.Held> entry) {
    var counters = new LinkedHashMap<Declaration, Counter>();
    List<Syntax> updates =
        loop.all()
            .filter(node ->
                node.target().isPresent() && head.start().stream().noneMatch(node::isWithin))
            .toList();
    boolean skips = head.body().all().anyMatch(node -> node.is(Syntax.Kind.JUMP, "continue"));
    for (Syntax update : updates) {
      Syntax variable = update.target().orElseThrow();
      boolean always =
          head.steps().contains(update)
              || (!skips
                  && update
                      .ancestors()
                      .takeWhile(outer -> !outer.equals(loop))
                      .noneMatch(Loops::decides));
      if (variable.is(Syntax.Kind.NAME)
          && always
          && (variable.refersTo(Declaration.Kind.LOCAL)
              || variable.refersTo(Declaration.Kind.PARAMETER))
          && updates.stream()
                  .filter(other -> other.target().orElseThrow().names(variable.declaration()))
                  .count()
              == 1) {
        counter(update, variable, entry)
            .ifPresent(counter -> counters.put(variable.declaration(), counter));
      }
    }
    return counters;
  }

  private static boolean decides(Syntax node) {
    return Program.isLoop(node)
        || Set.of(Syntax.Kind.IF, Syntax.Kind.SWITCH, Syntax.Kind.CHOICE).contains(node.kind())
        || node.is(Syntax.Kind.BINARY, "&&")
        || node.is(Syntax.Kind.BINARY, "||");
  }

  private Optional<Counter> counter(
      Syntax update, Syntax variable, Map<Walk.Slot, Walk.Held> entry) {
    Walk.Slot slot = Walk.Slot.of(Expr.ZERO, variable.declaration());
    Expr first = entry.getOrDefault(slot, new Walk.Held(null, 0)).value();
    String operator =
        update.isStep()
            ? update.operator().substring(update.operator().length() - 1)
            : update.operator().replace("=", "");
    Syntax amount = update.last();
    if (operator.isEmpty()
        && amount.bare().is(Syntax.Kind.BINARY)
        && amount.bare().child(0).bare().names(variable.declaration())) {
      operator = amount.bare().operator();
      amount = amount.bare().last();
    }
    Expr by = update.isStep() ? Expr.ONE : statements.evaluator.peek(amount);
    if (first == null
        || by == null
        || by.isZero()
        || variable.type().family() == CType.Family.FLOATING) {
      return Optional.empty();
    }
    Expr unit =
        Expr.of(variable.type().isAddress() ? Math.max(1, variable.type().elementBytes()) : 1);
    boolean scales =
        by.isConstant()
            && by.value() >= (operator.length() == 1 ? 2 : 1)
            && by.value() <= 1024
            && !first.isZero();
    return Optional.ofNullable(
        switch (operator) {
          case "+", "-" ->
              new Counter(slot, first, by.times(unit).times(operator.equals("+") ? 1 : -1), false);
          case "*", "/" ->
              scales ? new Counter(slot, first, operator.equals("*") ? by : by.to(-1), true) : null;
          case "<<", ">>" ->
              scales && by.value() < 16
                  ? new Counter(
                      slot, first, Expr.of(2).to(by.times(operator.equals("<<") ? 1 : -1)), true)
                  : null;
          default -> null;
        });
  }

  /** Tests joined by "and" must all be of one counter. */
  private @Nullable Bound bound(Syntax test, Map<Declaration, Counter> counters) {
    Bound all = null;
    for (Syntax comparison : operands(test, "&&").toList()) {
      Bound one = comparison(comparison, counters);
      if (one == null || (all != null && !all.counter().equals(one.counter()))) {
        return null;
      }
      all =
          all == null
              ? one
              : new Bound(
                  one.counter(),
                  Expr.extreme(one.counter().falls(), List.of(all.limit(), one.limit())));
    }
    return all;
  }

  private @Nullable Bound comparison(Syntax test, Map<Declaration, Counter> counters) {
    boolean compares = test.is(Syntax.Kind.BINARY) && test.operator().matches("[<>]=?|!=");
    for (Counter counter : counters.values()) {
      Atom.Symbol now = Atom.Symbol.index("now");
      Walk.Held before = walk.slots.put(counter.slot(), new Walk.Held(now.expr(), 0));
      Expr apart =
          compares
              ? Values.binary(
                  "-",
                  statements.evaluator.peek(test.child(0)),
                  statements.evaluator.peek(test.child(1)),
                  true)
              : statements.evaluator.peek(test);
      walk.slots.compute(counter.slot(), (_, _) -> before);
      Expr slope =
          apart == null
              ? null
              : apart.slope(now).filter(each -> each.isConstant() && !each.isZero()).orElse(null);
      if (apart == null || slope == null) {
        continue;
      }
      // The test holds while a line is not negative, and that line must fall as the loop goes on.
      int towards = (slope.value() > 0) == counter.falls() ? 1 : -1;
      String operator = compares ? test.operator() : "!=";
      if (!operator.equals("!=") && operator.startsWith(">") != (towards > 0)) {
        return null;
      }
      Expr line = apart.times(towards).plus(operator.matches("[<>]=") ? 0 : -1);
      Expr root = line.factorOf(now, 0).over(slope.times(towards)).times(-1);
      Expr limit =
          Math.abs(slope.value()) == 1 ? root : counter.falls() ? root.ceil() : root.floor();
      boolean usable =
          limit.minus(counter.first()).symbols().stream().noneMatch(Names::isOpaque)
              && !(counter.multiplies() && limit.isConstant() && limit.value() <= 0);
      return usable ? new Bound(counter, limit) : null;
    }
    return null;
  }
}
