package dev.hotloop.model.source;

import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.language.Resource;
import dev.hotloop.model.language.Task;
import dev.hotloop.model.machine.MachineModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what code without a barrier asks of one thread. */
final class Loads {
  /** Setting up an inner loop, and the misprediction at its end. */
  private static final double LOOP_START_CYCLES = 12;

  /** The thread in question, and how many there are. */
  record Seat(Expr number, Expr threads) {
    static final Seat ALONE = new Seat(Expr.ZERO, Expr.ONE);
  }

  private final MachineModel machine;
  private final Names names;
  private final Traffic traffic;
  private final CompiledLoops compiled;
  private final List<SourceModel.Loop> loops;
  private final List<Work.Level> around;
  private final Map<List<Object>, Expr> named = new HashMap<>();

  /** The cycles that a cycle of rough cost stands for in the present loop. */
  private Expr pace = Expr.ONE;

  /** It adds to the loops, and shares the levels around the present code with its caller. */
  Loads(
      Work function,
      MachineModel machine,
      Names names,
      CompiledLoops compiled,
      List<SourceModel.Loop> loops,
      List<Work.Level> around) {
    this.machine = machine;
    this.names = names;
    this.compiled = compiled;
    this.loops = loops;
    this.around = around;
    traffic = new Traffic(function, machine, names);
  }

  Load of(Work work, Seat seat) {
    List<Work> parts = flattened(work).toList();
    Load load = straight(parts);
    for (Work part : parts) {
      load =
          load.plus(
              switch (part) {
                case Work.Loop loop -> {
                  boolean dealtRound =
                      !seat.equals(Seat.ALONE)
                          && loop.level().step().equals(seat.threads())
                          && seat.number().symbols().stream().anyMatch(loop.level().first()::has);
                  Load whole =
                      iteration(loop, seat)
                          .plus(dealtRound ? borders(loop, Expr.ONE, seat) : Load.NONE)
                          .over(loop.level().range(), isMean(loop.level()));
                  note(loop.level(), whole);
                  yield whole;
                }
                case Work.Branch branch ->
                    of(branch.then(), seat)
                        .map(branch.chance()::times)
                        .plus(of(branch.otherwise(), seat).map(branch.chance().not()::times));
                case Work.Shared shared -> shared(shared, seat);
                case Work.Locked locked -> locked(locked, seat);
                case Work.SpreadAtomic _ -> Load.busy(machine.atomic(seat.threads()));
                default -> Load.NONE;
              });
    }
    return load;
  }

  static Stream<Work> flattened(Work work) {
    return work instanceof Work.Block block
        ? block.parts().stream().flatMap(Loads::flattened)
        : Stream.of(work);
  }

  private boolean isMean(Work.Level level) {
    return names.parameters.stream()
        .anyMatch(parameter ->
            parameter.kind() == Parameter.Kind.DATA
                && level.range().length().equals(parameter.symbol().expr()));
  }

  private void note(Work.Level level, Load whole) {
    loops.add(
        new SourceModel.Loop(
            level.place(),
            around.stream().map(Work.Level::range).toList(),
            level.range().length(),
            new Task.Delay(whole.seconds()),
            false));
  }

  /**
   * Arithmetic and transfers overlap, so the slower of the two counts. What is in no loop takes no
   * time.
   */
  private Load straight(List<Work> parts) {
    if (around.stream().allMatch(level -> level.kind() == Work.Level.Kind.TEAM)) {
      return Load.NONE;
    }
    List<Work.Operations> operations =
        parts.stream()
            .filter(Work.Operations.class::isInstance)
            .map(Work.Operations.class::cast)
            .toList();
    double cycles =
        tenths(
            operations.stream().mapToDouble(Work.Operations::cycles).sum()
                + LOOP_START_CYCLES * parts.stream().filter(Work.Loop.class::isInstance).count());
    Expr arithmetic = pace.times(Expr.of(cycles)).times(machine.cycle());
    Load transfers =
        traffic.of(
            parts.stream()
                .filter(Work.Access.class::isInstance)
                .map(Work.Access.class::cast)
                .toList());
    boolean moves = !transfers.busy().isZero();
    return new Load(
        moves ? name("t", Expr.max(arithmetic, transfers.busy(), transfers.memory())) : arithmetic,
        moves ? name("m", transfers.memory()) : Expr.ZERO,
        Map.of(),
        Expr.ZERO,
        Expr.of(operations.stream().mapToLong(Work.Operations::flops).sum()),
        transfers.bytes());
  }

  private static double tenths(double cycles) {
    return Math.rint(cycles * 10) / 10;
  }

  private Expr name(String letter, Expr value) {
    return named.computeIfAbsent(
        List.of(letter, around.getLast().place(), value),
        _ -> Expr.named(names.unique(letter + "_" + around.getLast().place().line()), value));
  }

  /** An innermost loop's cycles are a parameter, whose value is that of its compiled code. */
  private Load iteration(Work.Loop loop, Seat seat) {
    Work.Level level = loop.level();
    Expr outerPace = pace;
    pace = Expr.ONE;
    double rough =
        tenths(
            loop.body()
                .all()
                .mapToDouble(
                    work -> work instanceof Work.Operations operations ? operations.cycles() : 0)
                .sum());
    if (rough > 0 && loop.body().all().noneMatch(Work.Loop.class::isInstance)) {
      OptionalDouble real = compiled.cycles(level);
      String meaning =
          "cycles of an iteration of the loop at line "
              + level.place().line()
              + (real.isPresent() ? ", by llvm-mca" : ", by a count of its operations");
      pace =
          names
              .parameter(
                  List.of("cycles", level.place(), rough),
                  new Parameter(
                      "cycles_" + level.place().line(),
                      Parameter.Kind.COST,
                      real.orElse(rough),
                      meaning),
                  null)
              .over(Expr.of(rough));
    }
    around.add(level);
    Load load = of(loop.body(), seat);
    around.removeLast();
    pace = outerPace;
    return load;
  }

  private Load borders(Work.Loop loop, Expr chunk, Seat seat) {
    return Load.busy(machine.border(seat.threads()).times(traffic.borders(loop, chunk)));
  }

  private Load locked(Work.Locked locked, Seat seat) {
    Load inside = of(locked.body(), seat);
    Expr overhead = locked.atomic() ? machine.atomic(seat.threads()) : machine.lock(seat.threads());
    return new Load(Expr.ZERO, Expr.ZERO, Map.of(), Expr.ZERO, inside.flops(), inside.bytes())
        .locking(locked.lock(), inside.seconds().plus(overhead));
  }

  private Load shared(Work.Shared shared, Seat seat) {
    if (shared.sharing() == Work.Sharing.SINGLE) {
      return of(shared.body(), seat).map(Expr.ZERO.atLeast(seat.number())::times);
    }
    if (!(shared.body() instanceof Work.Loop loop)) {
      List<Work> sections = shared.body().children();
      return IntStream.range(0, sections.size())
          .mapToObj(i ->
              of(sections.get(i), seat)
                  .map(seat.number().equalTo(Expr.of(i).mod(seat.threads()))::times))
          .reduce(Load.NONE, Load::plus);
    }
    boolean dealtRound =
        shared.sharing() == Work.Sharing.CYCLIC || shared.sharing() == Work.Sharing.DYNAMIC;
    Load one =
        iteration(loop, seat).plus(dealtRound ? borders(loop, shared.chunk(), seat) : Load.NONE);
    Range range = loop.level().range();
    note(loop.level(), one.over(range, false));
    if (shared.sharing() != Work.Sharing.DYNAMIC) {
      return Schedules.share(shared.sharing(), shared.chunk(), range, one, seat);
    }
    int line = loop.level().place().line();
    var counter =
        new Resource(
            names.unique("counter_" + line),
            "the counter of the dynamic schedule at line " + line,
            Expr.ONE,
            Expr.ONE);
    return Schedules.share(
        Work.Sharing.DYNAMIC,
        shared.chunk(),
        range,
        one.locking(counter, machine.dispatch(seat.threads()).over(shared.chunk())),
        seat);
  }
}
