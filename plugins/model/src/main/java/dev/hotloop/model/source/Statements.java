package dev.hotloop.model.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.language.Parameter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks statements, and adds their work. */
final class Statements {
  private static final double UNKNOWN_ODDS = 0.5;
  private static final int DEEPEST = 200;

  /** Nested conditions multiply out, so beyond this size in all they give way to odds. */
  private static final int LARGEST_CONDITIONS = 32;

  private final Walk walk;
  final Evaluator evaluator;
  private final Loops loops;
  private final OpenMp openMp;
  private int depth;

  /** The size of the conditions on loops' indexes that the present code stands under. */
  private long conditions;

  Statements(Walk walk) {
    this.walk = walk;
    evaluator = new Evaluator(walk, this);
    loops = new Loops(walk, this);
    openMp = new OpenMp(walk, this, loops);
  }

  /** Returns its result, if its only return is its last statement. */
  @CanIgnoreReturnValue
  @Nullable Expr function(Program.Routine routine) {
    walk.calls.push(routine);
    Syntax body = routine.code().body();
    List<Syntax> all = body.children();
    boolean plain =
        !all.isEmpty()
            && all.getLast().is(Syntax.Kind.RETURN)
            && !all.getLast().children().isEmpty()
            && body.all().filter(node -> node.is(Syntax.Kind.RETURN)).count() == 1;
    inOrder(plain ? all.subList(0, all.size() - 1) : all);
    Expr result = plain ? evaluator.value(all.getLast().last()) : null;
    walk.calls.pop();
    return result;
  }

  /** What follows a branch that leaves is that branch's other arm. */
  void inOrder(List<Syntax> statements) {
    for (int i = 0; i < statements.size(); i++) {
      Syntax statement = statements.get(i);
      if (statement.is(Syntax.Kind.IF)
          && !openMp.isDirective(statement)
          && arms(statement).size() == 1
          && leaves(arms(statement).getFirst())) {
        branch(statement, statements.subList(i + 1, statements.size()));
        return;
      }
      int held = openMp.underLock(statements.subList(i, statements.size()));
      if (held == 0) {
        statement(statement);
      }
      i += Math.max(0, held - 1);
    }
  }

  void statement(Syntax node) {
    walk.visit();
    if (++depth > DEEPEST) {
      throw HotloopException.badInput(
          walk.place(node).file()
              + ":"
              + walk.place(node).line()
              + ": statements are nested more than "
              + DEEPEST
              + " deep.",
          "");
    }
    switch (node.kind()) {
      case BLOCK, DECLARATIONS -> inOrder(node.children());
      case VARIABLE -> declare(node);
      case FOR, WHILE -> walk.add(loops.loop(node, Work.Level.Kind.LOOP, List.of()));
      case IF -> {
        if (openMp.isDirective(node)) {
          openMp.construct(node.child(0).bare(), node.last());
        } else {
          branch(node, arms(node).subList(1, arms(node).size()));
        }
      }
      case SWITCH -> cases(node);
      case LABEL, DIRECTIVE ->
          node.children().stream()
              .skip(Math.max(0, node.children().size() - 1))
              .forEach(this::statement);
      case RETURN -> node.children().forEach(evaluator::value);
      case JUMP -> {
        if (node.operator().equals("goto")) {
          walk.gap(node, "This goto is not followed.");
        }
      }
      case EMPTY -> {}
      default -> {
        if (Program.isMark(node.bare())) {
          openMp.construct(node.bare(), null);
        } else if (isTry(node)) {
          // Nothing is taken to be thrown.
          statement(node.child(0));
        } else {
          evaluator.value(node);
        }
      }
    }
    depth--;
  }

  private boolean isTry(Syntax node) {
    return node.is(Syntax.Kind.OTHER)
        && node.children().size() > 1
        && node.child(0).is(Syntax.Kind.BLOCK)
        && walk.file().text().startsWith("try", node.range().begin());
  }

  private void declare(Syntax variable) {
    boolean bound =
        variable.type().isNumber()
            || variable.type().family() == CType.Family.POINTER
            || variable.type().family() == CType.Family.REFERENCE;
    Expr value =
        variable.children().isEmpty() || variable.type().family() == CType.Family.ARRAY
            ? null
            : evaluator.value(variable.last());
    if (bound && variable.refersTo(Declaration.Kind.LOCAL)) {
      walk.set(Walk.Slot.of(Expr.ZERO, variable.declaration()), value);
    }
  }

  /** C++ allows statements before the condition. */
  private static int conditionAt(Syntax branch) {
    return IntStream.range(0, branch.children().size())
        .filter(i ->
            !branch.child(i).is(Syntax.Kind.VARIABLE)
                && !branch.child(i).is(Syntax.Kind.DECLARATIONS))
        .findFirst()
        .orElse(0);
  }

  private static List<Syntax> arms(Syntax branch) {
    return branch.children().subList(conditionAt(branch) + 1, branch.children().size());
  }

  private static boolean leaves(Syntax arm) {
    Syntax last = arm.statements().isEmpty() ? arm : arm.statements().getLast();
    return last.is(Syntax.Kind.RETURN)
        || last.is(Syntax.Kind.JUMP, "continue")
        || last.is(Syntax.Kind.JUMP, "break")
        || ends(arm);
  }

  private static boolean ends(Syntax arm) {
    return arm.statements().stream()
        .anyMatch(each ->
            each.is(Syntax.Kind.CALL)
                && each.refersToSomething()
                && Library.ends(each.declaration().name()));
  }

  private void branch(Syntax node, List<Syntax> otherwise) {
    node.children().subList(0, conditionAt(node)).forEach(this::statement);
    Syntax then = arms(node).getFirst();
    Expr condition = decisive(Values.truth(evaluator.value(node.child(conditionAt(node)))));
    walk.spend(1, 0);
    // A loop's trips already count its early ends, and a check for errors is taken to pass.
    boolean skips =
        then.statements().stream().anyMatch(each -> each.is(Syntax.Kind.JUMP, "continue"));
    boolean inLoop = node.ancestors().anyMatch(Program::isLoop);
    boolean guards = condition == null && walk.levels.isEmpty();
    if (ends(then) || (leaves(then) && !skips && (inLoop || (guards && !loops(then))))) {
      if (!Expr.ZERO.equals(condition) && loops(then)) {
        walk.gap(node, "This branch is taken never to leave, and the loops in it are left out.");
      }
      condition = Expr.ZERO;
    } else if (arms(node).size() == 2 && ends(node.last()) && !loops(node.last())) {
      condition = Expr.ONE;
    }
    long outer = conditions;
    if (condition != null && isOnLoops(condition)) {
      conditions += condition.size();
      if (conditions > LARGEST_CONDITIONS && (outer > 0 || !isPlain(condition))) {
        condition = null;
      }
    }
    Expr chance = condition != null ? condition : odds(node, then, UNKNOWN_ODDS, "the branch");
    Map<Walk.Slot, Walk.Held> before = walk.slots;
    walk.slots = new HashMap<>(before);
    Work ifTrue = walk.apart(() -> inOrder(chance.isZero() ? List.of() : List.of(then)));
    Map<Walk.Slot, Walk.Held> after = walk.slots;
    walk.slots = chance.equals(Expr.ONE) ? after : before;
    Work ifFalse = walk.apart(() -> inOrder(chance.equals(Expr.ONE) ? List.of() : otherwise));
    conditions = outer;
    if (!chance.isConstant()) {
      walk.merge(condition, after);
    }
    walk.add(
        chance.isConstant()
            ? (chance.isZero() ? ifFalse : ifTrue)
            : new Work.Branch(chance, ifTrue, ifFalse));
  }

  /** Odds could not tell which thread takes a branch, so a test of its number is none of these. */
  private boolean isOnLoops(Expr condition) {
    return condition.symbols().stream().anyMatch(symbol -> symbol.number() != 0)
        && walk.team().filter(team -> condition.has(team.index())).isEmpty();
  }

  /** Whether it compares only sums and products, as a test for a grid's border does. */
  private static boolean isPlain(Expr condition) {
    return condition.atoms().stream()
        .allMatch(atom ->
            atom instanceof Atom.Test test
                && test.value().atoms().stream().allMatch(Atom.Symbol.class::isInstance));
  }

  /** Null for a value that the function computes from data, whose odds a run can count. */
  private @Nullable Expr decisive(@Nullable Expr value) {
    return value != null
            && value.symbols().stream().allMatch(symbol -> symbol.number() == 0)
            && !Collections.disjoint(value.symbols(), walk.computed)
        ? null
        : value;
  }

  private boolean loops(Syntax code) {
    return walk.program.reach(code).stream().anyMatch(Program::isLoop);
  }

  private Expr odds(Syntax outer, Syntax inner, double assumed, String what) {
    int line = walk.place(outer.is(Syntax.Kind.IF) ? outer : inner).line();
    return walk.names.parameter(
        inner,
        new Parameter(
            "odds_" + line,
            Parameter.Kind.DATA,
            assumed,
            "how often " + what + " at line " + line + " is taken"),
        new Gauge.Ratio(walk.file(), outer.range().begin(), inner.range().begin()));
  }

  /** Each case runs from its label to the next. */
  private void cases(Syntax node) {
    Expr selector = decisive(evaluator.value(node.child(0)));
    List<Case> cases = Case.allOf(node);
    boolean known = cases.stream().allMatch(Case::hasPlainLabels);
    Set<Object> assigned = walk.assignedIn(node);
    Expr fallen = Expr.ZERO;
    for (Case one : cases) {
      walk.forget(assigned);
      // Odds are counted behind the labels, and so include what falls through.
      Expr chance =
          selector != null && known
              ? fallen.plus(one.entered(selector, cases))
              : odds(node, one.statements().getFirst(), 1.0 / cases.size(), "the case");
      if (!chance.isZero()) {
        walk.add(
            new Work.Branch(
                chance, walk.apart(() -> inOrder(one.statements())), new Work.Block(List.of())));
      }
      fallen = one.statements().stream().anyMatch(Statements::leaves) ? Expr.ZERO : chance;
    }
    walk.forget(assigned);
  }
}
