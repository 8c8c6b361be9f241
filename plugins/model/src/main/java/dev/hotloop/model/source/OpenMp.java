package dev.hotloop.model.source;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks OpenMP's constructs. */
final class OpenMp {
  private static final Work NOTHING = new Work.Block(List.of());

  private final Walk walk;
  private final Statements statements;
  private final Loops loops;
  private final Map<Object, Resource> locks = new HashMap<>();

  OpenMp(Walk walk, Statements statements, Loops loops) {
    this.walk = walk;
    this.statements = statements;
    this.loops = loops;
  }

  boolean isDirective(Syntax statement) {
    return statement.is(Syntax.Kind.IF) && Program.isMark(statement.child(0).bare());
  }

  private Directive directive(Syntax mark) {
    return walk.file().directive(requireNonNull(mark.child(1).bare().value()));
  }

  /** One of a directive's expressions; empty if it is absent or depends on data. */
  private Optional<Expr> argument(Syntax mark, int which, String clause) {
    Expr value = statements.evaluator.peek(mark.child(2 + which));
    if (value == null) {
      walk.gap(mark, "The value of `" + clause + "` depends on data, and is ignored.");
    }
    return Optional.ofNullable(value).filter(known -> !known.equals(Expr.of(-1)));
  }

  /** The body is null for a directive that stands alone. */
  void construct(Syntax mark, @Nullable Syntax body) {
    Directive directive = directive(mark);
    if (Stream.of("task", "taskloop", "target", "teams").anyMatch(directive::is)) {
      walk.gap(
          mark,
          "`omp "
              + directive.words().getFirst()
              + "` is not modelled. Its code counts as run by the thread that meets it.");
    }
    if (body == null) {
      walk.add(
          directive.is("barrier")
              ? new Work.Shared(Work.Sharing.SINGLE, Expr.ONE, true, NOTHING)
              : NOTHING);
    } else if (directive.is("parallel") && walk.team().isEmpty()) {
      team(mark, directive, body);
    } else if (directive.is("parallel")) {
      walk.gap(mark, "A parallel region inside another is taken to have one thread.");
      walk.add(serial(walk.apart(() -> statements.statement(body))));
    } else {
      inTeam(mark, directive, body);
    }
  }

  private static Work serial(Work work) {
    return switch (work) {
      case Work.Shared shared -> serial(shared.body());
      case Work.Block block -> new Work.Block(block.parts().stream().map(OpenMp::serial).toList());
      case Work.Loop loop -> new Work.Loop(loop.level(), serial(loop.body()));
      case Work.Branch branch ->
          new Work.Branch(branch.chance(), serial(branch.then()), serial(branch.otherwise()));
      default -> work;
    };
  }

  private void team(Syntax mark, Directive directive, Syntax body) {
    Expr threads = argument(mark, 1, "num_threads").orElse(walk.teamSize);
    walk.teamSizes.add(threads);
    if (!threads.has(Names.THREADS)) {
      walk.gap(mark, "The program fixes this region's number of threads, so P does not change it.");
    }
    Expr wanted = argument(mark, 2, "if").map(Values::truth).orElse(Expr.ONE);
    Range range = Range.counting(Atom.Symbol.index("p"), threads.plus(-1).times(wanted).plus(1));
    var level =
        new Work.Level(
            Work.Level.Kind.TEAM,
            walk.file().unit(),
            walk.place(mark),
            List.of(),
            range,
            Expr.ZERO,
            range.to(),
            Expr.ONE);
    Set<Object> assigned = walk.assignedIn(body);
    walk.add(new Work.Team(level, walk.within(level, () -> inTeam(mark, directive, body))));
    walk.slots.forEach((slot, held) -> {
      if (held.value() != null && held.value().has(range.index())) {
        assigned.add(slot.variable());
      }
    });
    walk.forget(assigned);
  }

  private void inTeam(Syntax mark, Directive directive, Syntax body) {
    // The end of a region is a wait in itself.
    boolean waits = !directive.has("nowait") && !directive.is("parallel");
    Runnable plain = () -> statements.statement(body);
    Syntax shared = loopIn(body);
    if (directive.sharesLoop() && !Program.isLoop(shared)) {
      walk.gap(
          mark, "No loop follows this directive, so each thread is taken to run all its code.");
    }
    if (directive.sharesLoop() && Program.isLoop(shared)) {
      Optional<Expr> chunk = argument(mark, 0, "schedule");
      Work loop = loops.loop(shared, Work.Level.Kind.SHARED_LOOP, List.of(walk.place(mark).line()));
      walk.add(
          new Work.Shared(
              sharing(mark, directive, chunk.isPresent()), chunk.orElse(Expr.ONE), false, loop));
    } else if (directive.is("sections")) {
      walk.add(new Work.Shared(Work.Sharing.SECTIONS, Expr.ONE, false, sections(body)));
    } else if (directive.is("single") || directive.is("master") || directive.is("masked")) {
      walk.add(new Work.Shared(Work.Sharing.SINGLE, Expr.ONE, false, walk.apart(plain)));
    } else if (directive.is("critical") || directive.is("ordered")) {
      String what =
          directive.is("critical")
              ? "the lock of the critical section"
              : "the lock of the ordered section";
      walk.add(
          new Work.Locked(
              lock(directive.is("critical") ? directive.argument("critical") : mark, what, mark),
              false,
              walk.apart(plain)));
    } else if (directive.is("atomic")) {
      atomic(mark, directive, body);
    } else {
      plain.run();
    }
    if (directive.has("reduction")
        && walk.team().isPresent()
        && !directive.words().equals(List.of("simd"))) {
      walk.add(new Work.Locked(lock(mark, "the reduction", mark), true, NOTHING));
    }
    if (waits && (directive.sharesLoop() || directive.is("sections") || directive.is("single"))) {
      walk.add(new Work.Shared(Work.Sharing.SINGLE, Expr.ONE, true, NOTHING));
    }
  }

  /** Past braces, and past pragmas such as unroll. */
  private static Syntax loopIn(Syntax body) {
    boolean wraps =
        (body.is(Syntax.Kind.DIRECTIVE) && !body.children().isEmpty())
            || (body.is(Syntax.Kind.BLOCK) && body.children().size() == 1);
    return wraps ? loopIn(body.last()) : body;
  }

  /**
   * If the first statement sets a lock that a later one unsets, walks them and all between. Returns
   * how many it has walked.
   */
  int underLock(List<Syntax> all) {
    Syntax set = all.getFirst();
    if (!calls(set, "omp_set_(nest_)?lock")) {
      return 0;
    }
    for (int end = 1; end < all.size(); end++) {
      if (calls(all.get(end), "omp_unset_(nest_)?lock")
          && lockOf(all.get(end)).equals(lockOf(set))) {
        Expr place = statements.evaluator.value(set.last());
        List<Syntax> held = all.subList(1, end);
        Work body = walk.apart(() -> statements.inOrder(held));
        walk.add(
            place != null && place.symbols().stream().allMatch(symbol -> symbol.number() == 0)
                ? new Work.Locked(lock(place, "the lock that is set", set), false, body)
                : new Work.Block(List.of(new Work.SpreadAtomic(), body, new Work.SpreadAtomic())));
        return end + 1;
      }
    }
    return 0;
  }

  private static boolean calls(Syntax statement, String names) {
    return statement.is(Syntax.Kind.CALL)
        && statement.refersToSomething()
        && statement.declaration().name().matches(names);
  }

  private String lockOf(Syntax call) {
    Syntax.Range range = call.last().range();
    return walk.file().text(range.begin(), range.end()).replaceAll("\\s", "");
  }

  private Work.Sharing sharing(Syntax mark, Directive directive, boolean chunked) {
    if (directive.schedule().equals("runtime")) {
      walk.gap(mark, "The schedule is chosen at run time, and is taken to be static.");
    }
    if (!directive.argument("collapse").matches("1?")) {
      return Work.Sharing.EVEN;
    }
    return switch (directive.schedule()) {
      case "dynamic" -> Work.Sharing.DYNAMIC;
      case "guided" -> Work.Sharing.EVEN;
      default -> chunked ? Work.Sharing.CYCLIC : Work.Sharing.BLOCKS;
    };
  }

  private Work sections(Syntax block) {
    var sections = new ArrayList<List<Syntax>>();
    for (Syntax statement : block.statements()) {
      boolean starts = isDirective(statement) && directive(statement.child(0).bare()).is("section");
      if (starts || sections.isEmpty()) {
        sections.add(new ArrayList<>());
      }
      sections.getLast().add(starts ? statement.last() : statement);
    }
    return new Work.Block(
        sections.stream()
            .<Work>map(section -> walk.apart(() -> statements.inOrder(section)))
            .toList());
  }

  /** Only the update itself is atomic. Threads queue for it if they all update one place. */
  private void atomic(Syntax mark, Directive directive, Syntax body) {
    Syntax target =
        body.all()
            .flatMap(node -> node.target().stream())
            .reduce((first, last) ->
                directive.has("capture") && first.is(Syntax.Kind.NAME) ? last : first)
            .orElse(body);
    var address = new ArrayList<@Nullable Expr>();
    walk.apart(() -> address.add(statements.evaluator.address(target)));
    statements.statement(body);
    Expr place = address.getFirst();
    if (place != null
        && place.symbols().stream().allMatch(symbol -> symbol.number() == 0)
        && !directive.has("read")) {
      walk.add(new Work.Locked(lock(place, "the atomic update", mark), true, NOTHING));
    } else if (!directive.has("read")) {
      walk.add(new Work.SpreadAtomic());
    }
  }

  private Resource lock(Object key, String what, Syntax mark) {
    int line = walk.place(mark).line();
    return locks.computeIfAbsent(
        key,
        _ ->
            new Resource(
                walk.names.unique("lock_" + line), what + " at line " + line, Expr.ONE, Expr.ONE));
  }
}
