package dev.hotloop.model.source;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the walk through a function is: the values of its variables, its loops, and its work so
 * far.
 */
final class Walk {
  private static final int MOST_NODES = 300_000;

  /**
   * A variable, or a member of the object at an address. A global goes by its name, as does a
   * member.
   */
  record Slot(Expr owner, Object variable) {
    static Slot of(Expr owner, Declaration declaration) {
      return new Slot(owner, key(declaration));
    }

    static Object key(Declaration declaration) {
      return declaration.kind() == Declaration.Kind.LOCAL
              || declaration.kind() == Declaration.Kind.PARAMETER
          ? declaration
          : declaration.name();
    }
  }

  /**
   * What a slot holds.
   *
   * @param value null if it depends on data
   * @param setting tells apart the unknown values that are set outside all loops; 0 for one that is
   *     set within one
   */
  record Held(@Nullable Expr value, int setting) {}

  final Program program;
  final Names names;
  final List<Work.Level> levels = new ArrayList<>();
  final Deque<Program.Routine> calls = new ArrayDeque<>();
  Map<Slot, Held> slots = new HashMap<>();

  /** Globals and members that a loop around here may change. */
  final List<Set<Object>> changing = new ArrayList<>();

  /** Parameters that stand for local variables. */
  final Set<Atom.Symbol> computed = new HashSet<>();

  /** The size of the next team, unless its directive names one. */
  Expr teamSize = Names.THREADS.expr();

  /** The numbers of threads that the teams so far have asked for. */
  final Set<Expr> teamSizes = new HashSet<>();

  private List<Work> work = new ArrayList<>();
  private int settings;
  private int nodes;

  Walk(Program program, Names names) {
    this.program = program;
    this.names = names;
  }

  SourceFile file() {
    return calls.getFirst().file();
  }

  Place place(Syntax node) {
    return file().place(node);
  }

  void gap(Syntax node, String what) {
    names.gap(place(node), what);
  }

  void visit() {
    if (++nodes > MOST_NODES) {
      throw HotloopException.badInput(
          "With its calls written out, " + calls.getLast().name() + " has more than 300,000 parts.",
          "Model a function that it calls, with --function.");
    }
  }

  void add(Work more) {
    work.add(more);
  }

  void spend(double cycles, int flops) {
    add(new Work.Operations(cycles, flops));
  }

  /** The work of some steps, which is not added. */
  Work.Block apart(Runnable steps) {
    List<Work> outer = work;
    work = new ArrayList<>();
    steps.run();
    var block = new Work.Block(work);
    work = outer;
    return block;
  }

  Work.Block within(Work.Level level, Runnable steps) {
    levels.add(level);
    Work.Block body = apart(steps);
    levels.removeLast();
    return body;
  }

  void set(Slot slot, @Nullable Expr value) {
    slots.put(slot, new Held(value, value == null && levels.isEmpty() ? ++settings : 0));
  }

  Optional<Work.Level> team() {
    return levels.stream().filter(level -> level.kind() == Work.Level.Kind.TEAM).findFirst();
  }

  /** The numbers that a call takes by reference. Any other argument stands in a conversion. */
  static Stream<Syntax> lent(Syntax call) {
    return call.children().stream()
        .filter(argument ->
            call.is(Syntax.Kind.CALL)
                && (argument.is(Syntax.Kind.NAME) || argument.is(Syntax.Kind.MEMBER))
                && argument.refersToSomething()
                && argument.type().isNumber()
                && !argument.type().isConst()
                && argument.value() == null);
  }

  /** The variables and members that some code sets, or gives away the address of. */
  Set<Object> assignedIn(Syntax code) {
    return program.reach(code).stream()
        .flatMap(node ->
            node.is(Syntax.Kind.UNARY, "&")
                ? Stream.of(node.child(0).bare())
                : Stream.concat(node.target().stream(), lent(node)))
        .filter(target ->
            target.refersToSomething()
                && !target.is(Syntax.Kind.CALL)
                && (target.type().isNumber() || target.type().family() == CType.Family.POINTER))
        .map(target -> Slot.key(target.declaration()))
        .collect(Collectors.toSet());
  }

  /**
   * Numbers become unknown. A pointer is taken to go on pointing at as much, as when two are
   * swapped.
   */
  void forget(Set<Object> variables) {
    for (Map.Entry<Slot, Held> slot : List.copyOf(slots.entrySet())) {
      Expr value = slot.getValue().value();
      if (variables.contains(slot.getKey().variable())
          && (value == null || value.atoms().stream().noneMatch(Names::isOpaque))) {
        set(slot.getKey(), null);
      }
    }
  }

  /** After a branch. The condition is null if it depends on data. */
  void merge(@Nullable Expr condition, Map<Slot, Held> ifTrue) {
    var all = new HashSet<>(ifTrue.keySet());
    all.addAll(slots.keySet());
    for (Slot slot : all) {
      Held one = ifTrue.get(slot);
      Held other = slots.get(slot);
      if (!Objects.equals(one, other)) {
        set(
            slot,
            one == null || other == null
                ? null
                : Values.choose(condition, one.value(), other.value()));
      }
    }
  }
}
