package dev.hotloop.model.source;

import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.language.Task;
import dev.hotloop.model.machine.MachineModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The model of a function of C or C++, in seconds.
 *
 * @param gaps what the model leaves out or assumes
 * @param gauges by the names of the parameters that a run can fill in
 * @param bytes those that pass through the caches
 */
public record SourceModel(
    Program.Routine routine,
    Model model,
    List<Loop> loops,
    List<Gap> gaps,
    Map<String, Gauge> gauges,
    Expr flops,
    Expr bytes) {
  public static final String THREADS = "P";

  /**
   * One execution of a loop, or of a parallel region.
   *
   * @param around the ranges of the indexes that it may name
   */
  public record Loop(Place place, List<Range> around, Expr trips, Task task, boolean region) {}

  public record Gap(String file, int line, String what) {}

  public static SourceModel of(
      Program program, Program.Routine routine, MachineModel machine, CompiledLoops compiled) {
    return of(program, routine, machine, compiled, null);
  }

  /** Whether P is a variable of the program's, which the environment does not set. */
  public boolean setsItsThreads() {
    return gauges.containsKey(THREADS);
  }

  /** The one parameter that sizes every team whose size is not a number. */
  private static Optional<String> threadCount(Set<Expr> teamSizes) {
    List<Expr> open = teamSizes.stream().filter(size -> !size.isConstant()).toList();
    return open.size() == 1
            && open.getFirst().asAtom().orElse(null) instanceof Atom.Symbol symbol
            && symbol.number() == 0
            && !symbol.equals(Names.THREADS)
        ? Optional.of(symbol.name())
        : Optional.empty();
  }

  private static SourceModel of(
      Program program,
      Program.Routine routine,
      MachineModel machine,
      CompiledLoops compiled,
      @Nullable String threadCount) {
    var names = new Names(machine.parameters().stream().map(Parameter::name).toList(), threadCount);
    var walk = new Walk(program, names);
    for (Declaration parameter : routine.code().parameters()) {
      if (parameter.type().isInteger() && !parameter.name().isEmpty()) {
        Expr size =
            names.parameter(
                parameter,
                new Parameter(parameter.name(), Parameter.Kind.SIZE, null, "an argument"),
                new Gauge.Argument(parameter.name()));
        walk.set(Walk.Slot.of(Expr.ZERO, parameter), size);
      }
    }
    Work work = walk.apart(() -> new Statements(walk).function(routine));
    Optional<String> asked = threadCount(walk.teamSizes);
    if (threadCount == null && asked.isPresent()) {
      // Once more, now that it is known which variable is the number of threads.
      return of(program, routine, machine, compiled, asked.get());
    }
    var lowering = new Lowering(work, machine, names, compiled);
    Lowering.Piece piece = lowering.of(work, null);
    Set<Atom.Symbol> used = new Model("", List.of(), piece.task(), List.of()).used();
    // The function's own arguments may always be set, whether or not they matter.
    List<Parameter> own =
        names.parameters.stream()
            .filter(parameter ->
                used.contains(parameter.symbol())
                    || parameter.name().equals(THREADS)
                    || names.gauges.get(parameter.name()) instanceof Gauge.Argument)
            .toList();
    names.gauges.keySet().retainAll(own.stream().map(Parameter::name).toList());
    List<Model.Demand> demands =
        Stream.concat(
                Stream.of(
                    new Model.Demand(
                        Names.THREADS.expr().not(),
                        "P is the number of threads, and must be at least 1.")),
                own.stream()
                    .filter(parameter ->
                        parameter.name().startsWith("odds_")
                            && parameter.kind() == Parameter.Kind.DATA)
                    .map(odds ->
                        new Model.Demand(
                            odds.symbol().expr().plus(-1),
                            odds.name() + " is a probability, and must lie between 0 and 1.")))
            .toList();
    var model =
        new Model(
            routine.name(),
            Stream.concat(own.stream(), machine.parameters().stream()).toList(),
            piece.task(),
            demands);
    return new SourceModel(
        routine,
        model,
        lowering.loops(),
        List.copyOf(names.gaps),
        names.gauges,
        piece.total().flops(),
        piece.total().bytes());
  }
}
