package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the head of a {@code for} loop. */
record LoopReader(Region region, Symbols symbols, Integers integers) {
  private static final String FORM =
      "Write it as `for (i = first; i < end; i++)`, or the like downwards.";

  /** Returns the scope of its body. */
  Scope read(Syntax loop, Scope outside) {
    List<Syntax> parts = loop.children();
    Syntax first = parts.getFirst();
    Syntax start =
        first.is(Kind.DECLARATIONS) && first.children().size() == 1 ? first.last() : first.bare();
    boolean starts =
        (start.is(Kind.VARIABLE) && !start.children().isEmpty())
            || (start.is(Kind.ASSIGNMENT, "=") && start.child(0).bare().is(Kind.NAME));
    if (!starts || parts.size() < 3 || parts.size() > 4) {
      throw new Refused(loop, "The loop does not start, test and step one counter.", FORM);
    }
    Declaration counter = start.target().orElseThrow().declaration();
    requireCounter(counter, loop);
    Scope scope = outside.counting(counter);
    Syntax test = parts.get(1).bare();
    int depth = outside.depth();
    if (parts.size() == 3) {
      return scope.inside(countdown(loop, counter, start.last(), outside));
    }

    long step = step(parts.get(2).bare(), counter, scope);
    List<Affine> firsts =
        Math.abs(step) == 1
            ? integers.extremes(start.last(), step < 0, outside)
            : List.of(integers.affine(start.last(), outside));
    List<Nest.Assumption> assumptions = symbols.assumptions();
    int before = assumptions.size();
    List<Affine> limits = limits(test, step, firsts, scope);
    Scope inside = scope.inside(describe(loop, counter, firsts, step, limits, outside));

    // The test sees the first value, and the one after each iteration.
    List<Nest.Assumption> ofTest = assumptions.subList(before, assumptions.size());
    List<Nest.Assumption> tested = List.copyOf(ofTest);
    ofTest.clear();
    Affine now = Affine.counter(depth);
    for (Nest.Assumption each : tested) {
      if (each.depth() > depth && each.holds() instanceof Condition.NotNegative(Affine value)) {
        firsts.forEach(one ->
            assumptions.add(
                outside.assume(
                    new Condition.NotNegative(value.withCounter(depth, one)), each.otherwise())));
        assumptions.add(
            inside.assume(
                new Condition.NotNegative(value.withCounter(depth, now.plus(step))),
                each.otherwise()));
      } else {
        assumptions.add(each);
      }
    }
    return inside;
  }

  private void requireCounter(Declaration counter, Syntax loop) {
    String name = "`" + counter.name() + "`";
    CType type = counter.type();
    if (!type.isInteger() || type.bytes() < Integer.BYTES || type.isVolatile()) {
      throw new Refused(
          loop,
          "The counter " + name + " is not a plain integer of at least 32 bits.",
          "Count with an `int`, a `long` or a `size_t`.");
    }
    Optional<Syntax> change =
        loop.last()
            .all()
            .filter(node -> node.target().filter(target -> target.names(counter)).isPresent())
            .findFirst();
    if (change.isPresent()) {
      throw new Refused(
          change.get(),
          "The body changes the counter " + name + ".",
          "Step it in the loop's head alone.");
    }
    if (region.escapes(counter) || region.isLiveAfter(counter, loop)) {
      throw new Refused(
          loop,
          "The counter " + name + " may be used outside its loop.",
          "Give the loop a counter of its own, declared in its head.");
    }
  }

  /** {@code for (i = n; i-- > 0;)}, or with {@code i--} or {@code --i >= 0} as the test. */
  private Nest.Loop countdown(Syntax loop, Declaration counter, Syntax start, Scope outside) {
    Syntax test = loop.child(1).bare();
    boolean before = test.is(Kind.BINARY, ">=") && counter.type().family() == CType.Family.SIGNED;
    Syntax stepped = before || test.is(Kind.BINARY, ">") ? test.child(0).bare() : test;
    boolean compares = !stepped.equals(test);
    if (!stepped.is(Kind.UNARY, before ? "--" : "x--")
        || !stepped.last().bare().names(counter)
        || (compares && test.child(0).type().family() != stepped.type().family())) {
      throw new Refused(loop, "The loop does not start, test and step one counter.", FORM);
    }
    Affine end = compares ? integers.affine(test.last(), outside) : Affine.ZERO;
    Affine first = integers.affine(start, outside);
    if (!compares) {
      symbols
          .assumptions()
          .add(outside.assume(new Condition.NotNegative(first), integers.wrapsAround(test)));
    }
    Affine limit = Affine.counter(outside.depth()).minus(end);
    return describe(loop, counter, List.of(first.plus(-1)), -1, List.of(limit), outside);
  }

  private static Nest.Loop describe(
      Syntax loop,
      Declaration counter,
      List<Affine> starts,
      long step,
      List<Affine> limits,
      Scope outside) {
    return new Nest.Loop(
        counter.name(),
        counter.type().spelling(),
        loop.line(),
        outside.depth(),
        starts,
        step,
        limits,
        !outside.certain());
  }

  private long step(Syntax node, Declaration counter, Scope scope) {
    Polynomial step = Polynomial.ZERO;
    if (node.target().filter(target -> target.names(counter)).isPresent()) {
      step =
          switch (node.operator()) {
            case "++", "x++" -> Polynomial.of(1);
            case "--", "x--" -> Polynomial.of(-1);
            case "+=" -> integers.value(node.last(), scope);
            case "-=" -> Polynomial.ZERO.minus(integers.value(node.last(), scope));
            case "=" ->
                integers
                    .offset(node.last(), scope)
                    .minus(Polynomial.of(Variable.counter(scope.depth() - 1)));
            default -> Polynomial.ZERO;
          };
    }
    step = symbols.pinned(step, node);
    if (step.degree() > 0 || step.equals(Polynomial.ZERO)) {
      throw new Refused(
          node,
          region.source().quote(node) + " does not step the counter by a constant.",
          "Count in steps of one, and compute this value from the counter.");
    }
    return symbols.affine(step).constant();
  }

  private List<Affine> limits(Syntax test, long step, List<Affine> firsts, Scope scope) {
    int depth = scope.depth() - 1;
    if (test.is(Kind.BINARY, "&&")) {
      return Stream.concat(
              limits(test.child(0).bare(), step, firsts, scope).stream(),
              limits(test.last().bare(), step, firsts, scope.provided(Condition.always())).stream())
          .toList();
    }
    var limits = new ArrayList<Affine>();
    if (test.is(Kind.BINARY) && test.operator().matches("[<>]=?")) {
      int lower = test.operator().startsWith("<") ? 0 : 1;
      for (Affine low : integers.extremes(test.child(lower), false, scope)) {
        for (Affine high : integers.extremes(test.child(1 - lower), true, scope)) {
          limits.add(high.minus(low).plus(test.operator().endsWith("=") ? 0 : -1));
        }
      }
    } else if (test.is(Kind.BINARY, "!=") && Math.abs(step) == 1 && firsts.size() == 1) {
      Affine gap = integers.affine(test.last(), scope).minus(integers.affine(test.child(0), scope));
      if (Math.abs(gap.factor(depth)) == 1) {
        Affine left = gap.times(-gap.factor(depth) * step);
        limits.add(left.plus(-1));
        symbols
            .assumptions()
            .add(
                new Nest.Assumption(
                    depth,
                    Nest.Loop.range(scope.loops()).and(scope.condition()),
                    new Condition.NotNegative(left.withCounter(depth, firsts.getFirst())),
                    integers.wrapsAround(test)));
      }
    }
    if (limits.isEmpty() || limits.stream().anyMatch(limit -> limit.factor(depth) * step >= 0)) {
      throw new Refused(
          test,
          region.source().quote(test) + " is not a bound that the counter moves towards.",
          FORM);
    }
    return limits;
  }
}
