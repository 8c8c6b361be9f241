package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.language.Task;
import dev.hotloop.model.machine.MachineModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a function's work into a task: serial parts, and teams whose threads meet at barriers. */
final class Lowering {
  /** A thread's arithmetic and its traffic take turns so often, as far as a simulation can tell. */
  private static final int SLICES = 8;

  /** A task, with the sum of all its threads' loads. */
  record Piece(Task task, Load total) {
    static final Piece NONE = new Piece(Task.nothing(), Load.NONE);

    Piece then(Piece next) {
      return new Piece(Task.inOrder(List.of(task, next.task)), total.plus(next.total));
    }
  }

  private final MachineModel machine;
  private final Loads loads;
  private final List<SourceModel.Loop> loops = new ArrayList<>();
  private final List<Work.Level> around = new ArrayList<>();
  private final Resource serial;
  private final Resource memory;
  private final Resource waiting;
  private final Resource cores;

  Lowering(Work function, MachineModel machine, Names names, CompiledLoops compiled) {
    this.machine = machine;
    loads = new Loads(function, machine, names, compiled, loops, around);
    List<Expr> teams =
        function
            .all()
            .filter(Work.Team.class::isInstance)
            .map(team -> ((Work.Team) team).level().range().length())
            .map(size ->
                size.symbols().stream().anyMatch(symbol -> symbol.number() != 0)
                    ? Names.THREADS.expr()
                    : size)
            .toList();
    cores =
        new Resource(
            names.unique("core"),
            "the cores",
            Expr.ONE,
            machine
                .cores()
                .orElseGet(() -> Expr.extreme(true, teams.isEmpty() ? List.of(Expr.ONE) : teams)));
    serial =
        new Resource(
            names.unique("serial"),
            teams.isEmpty() ? "one core" : "the serial part",
            Expr.ONE,
            Expr.ONE);
    memory = new Resource(names.unique("memory"), "memory bandwidth", Expr.ONE, Expr.ONE);
    waiting = new Resource(names.unique("runtime"), "forks and barriers", Expr.ONE, Expr.ONE);
  }

  List<SourceModel.Loop> loops() {
    return loops;
  }

  /** The team is null outside any. */
  Piece of(Work work, Work.@Nullable Level team) {
    Piece done = Piece.NONE;
    var phase = new ArrayList<Work>();
    for (Work part : Loads.flattened(work).toList()) {
      if (part.all()
          .noneMatch(each ->
              team == null
                  ? each instanceof Work.Team
                  : each instanceof Work.Shared shared && shared.waits())) {
        phase.add(part);
        continue;
      }
      done = done.then(phase(phase, team)).then(synchronizing(part, team));
      phase.clear();
    }
    return done.then(phase(phase, team));
  }

  /**
   * Code that forks, or that holds a barrier. All the threads of a team take the same way through
   * it.
   */
  private Piece synchronizing(Work work, Work.@Nullable Level team) {
    UnaryOperator<Expr> common =
        value -> team == null ? value : value.with(team.index(), Expr.ZERO);
    return switch (work) {
      case Work.Team forked -> {
        Piece piece =
            new Piece(use(waiting, machine.fork(forked.level().range().length())), Load.NONE)
                .then(within(forked.level(), () -> of(forked.body(), forked.level())));
        note(forked.level(), piece.task());
        yield piece;
      }
      case Work.Loop loop -> {
        Range range = loop.level().range().map(common);
        Piece body = within(loop.level(), () -> of(loop.body(), team));
        var piece =
            new Piece(new Task.Repeat(false, range, body.task()), body.total().over(range, false));
        note(loop.level(), piece.task());
        yield piece;
      }
      case Work.Branch branch -> {
        Expr chance = common.apply(branch.chance());
        Piece then = of(branch.then(), team);
        Piece otherwise = of(branch.otherwise(), team);
        yield new Piece(
            new Task.Choice(chance, then.task(), otherwise.task()),
            then.total().map(chance::times).plus(otherwise.total().map(chance.not()::times)));
      }
      case Work.Shared shared when team != null && shared.waits() ->
          new Piece(use(waiting, machine.barrier(team.range().length())), Load.NONE);
      default -> of(new Work.Block(work.children()), team);
    };
  }

  private Piece within(Work.Level level, Supplier<Piece> inside) {
    around.add(level);
    Piece piece = inside.get();
    around.removeLast();
    return piece;
  }

  private void note(Work.Level level, Task task) {
    loops.add(
        new SourceModel.Loop(
            level.place(),
            around.stream()
                .filter(outer -> outer.kind() != Work.Level.Kind.TEAM)
                .map(Work.Level::range)
                .toList(),
            level.range().length(),
            task,
            level.kind() == Work.Level.Kind.TEAM));
  }

  private Piece phase(List<Work> parts, Work.@Nullable Level team) {
    Load load =
        loads.of(
            new Work.Block(List.copyOf(parts)),
            team == null
                ? Loads.Seat.ALONE
                : new Loads.Seat(team.index().expr(), team.range().length()));
    if (load.seconds().isZero()) {
      return Piece.NONE;
    }
    var uses = new LinkedHashMap<Resource, Expr>();
    uses.put(team == null ? serial : cores, load.busy().minus(load.memory()));
    uses.put(memory, load.memory());
    uses.putAll(load.locks());
    uses.values().removeIf(Expr::isZero);
    int slices = team == null || uses.size() == 1 ? 1 : SLICES;
    Task thread =
        Task.inOrder(
            uses.entrySet().stream()
                .map(use -> use(use.getKey(), use.getValue().over(Expr.of(slices))))
                .toList());
    if (team == null) {
      return new Piece(thread, load);
    }
    Task all =
        new Task.Repeat(
            true,
            team.range(),
            slices == 1
                ? thread
                : new Task.Repeat(
                    false,
                    new Range(Atom.Symbol.index("slice"), Expr.ONE, Expr.of(slices)),
                    thread));
    return new Piece(
        load.longest().isZero()
            ? all
            : new Task.Group(
                true, List.of(all, new Task.Delay(load.longest().with(team.index(), Expr.ZERO)))),
        load.over(team.range(), false));
  }

  private static Task use(Resource resource, Expr time) {
    return new Task.Use(resource, Expr.ZERO, time);
  }
}
