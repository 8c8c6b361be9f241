package dev.hotloop.model.source;

import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Declaration;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.algebra.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Walks calls: into the functions that the project defines, and past those of libraries. */
final class Calls {
  private static final int DEEPEST = 24;
  private static final int COPIED_BYTES = 32;

  private final Walk walk;
  private final Evaluator evaluator;
  private final Statements statements;

  Calls(Walk walk, Evaluator evaluator, Statements statements) {
    this.walk = walk;
    this.evaluator = evaluator;
    this.statements = statements;
  }

  @Nullable Expr call(Syntax call) {
    String name = call.refersToSomething() ? call.declaration().name() : "";
    Syntax method = call.children().isEmpty() ? call : call.child(0).bare();
    Expr self =
        method.is(Syntax.Kind.MEMBER) && !method.children().isEmpty()
            ? evaluator.value(method.last())
            : null;
    var arguments = new ArrayList<@Nullable Expr>();
    call.children().stream()
        .filter(child ->
            !(child.bare().refersToSomething()
                && !child.bare().is(Syntax.Kind.CALL)
                && call.refersToSomething()
                && child.bare().declaration().equals(call.declaration())))
        .forEach(argument -> arguments.add(evaluator.value(argument)));
    List<Program.Routine> callees = walk.program.callees(call);
    if (callees.size() > 1) {
      walk.gap(
          call,
          "Several functions are named `%s`. This call is taken to be of the one at line %d."
              .formatted(name, callees.getFirst().place().line()));
    }
    if (!callees.isEmpty()) {
      return enter(call, callees.getFirst(), self, arguments);
    }
    Walk.lent(call).forEach(argument -> evaluator.overwrite(argument, null));
    if (self != null && call.refersTo(Declaration.Kind.SIZE_FUNCTION)) {
      return self.symbols().stream().anyMatch(symbol -> symbol.number() != 0)
          ? null
          : evaluator.held(new Walk.Slot(self, name), call);
    }
    if (self != null && call.refersTo(Declaration.Kind.DATA_FUNCTION)) {
      return evaluator.behind(self, "");
    }
    return library(call, name, arguments);
  }

  private @Nullable Expr enter(
      Syntax call, Program.Routine callee, @Nullable Expr self, List<@Nullable Expr> arguments) {
    if (walk.calls.contains(callee) || walk.calls.size() > DEEPEST) {
      walk.gap(
          call,
          "This call of `"
              + callee.name()
              + "` is "
              + (walk.calls.contains(callee) ? "recursive" : "more than " + DEEPEST + " deep")
              + ", and is left out.");
      return null;
    }
    List<Declaration> parameters = callee.code().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      // An operator's object stands before its arguments.
      int at = callee.name().startsWith("operator") ? arguments.size() - parameters.size() + i : i;
      walk.set(
          Walk.Slot.of(Expr.ZERO, parameters.get(i)),
          at >= 0 && at < arguments.size() ? arguments.get(at) : null);
    }
    Walk.Held outer = walk.slots.get(Evaluator.self());
    Expr object =
        self == null && arguments.size() > parameters.size() ? arguments.getFirst() : self;
    if (object != null) {
      walk.set(Evaluator.self(), object);
    }
    Expr result = statements.function(callee);
    walk.slots.compute(Evaluator.self(), (_, _) -> outer);
    // Arguments and parameters end together, whatever stands before them.
    for (Syntax argument : Walk.lent(call).toList()) {
      int at = parameters.size() - call.children().size() + call.children().indexOf(argument);
      Walk.Held left = at < 0 ? null : walk.slots.get(Walk.Slot.of(Expr.ZERO, parameters.get(at)));
      evaluator.overwrite(argument, left == null ? null : left.value());
    }
    return result;
  }

  private @Nullable Expr library(Syntax call, String name, List<@Nullable Expr> arguments) {
    OptionalDouble cycles = Library.cycles(name);
    if (cycles.isPresent()) {
      walk.spend(cycles.getAsDouble(), call.type().family() == CType.Family.FLOATING ? 1 : 0);
      return Library.value(name, arguments);
    }
    Optional<Work.Level> team = walk.team();
    switch (name.replaceFirst("^__builtin_", "")) {
      case "omp_get_thread_num" -> {
        return team.map(level -> level.index().expr()).orElse(Expr.ZERO);
      }
      case "omp_get_num_threads" -> {
        return team.map(level -> level.range().length()).orElse(Expr.ONE);
      }
      case "omp_get_max_threads", "omp_get_num_procs" -> {
        return walk.teamSize;
      }
      case "omp_set_num_threads" -> {
        walk.teamSize = Objects.requireNonNullElse(arguments.getFirst(), walk.teamSize);
      }
      case "memcpy", "memmove", "memset" ->
          copy(
              call,
              arguments.getFirst(),
              name.endsWith("memset") ? null : arguments.get(1),
              arguments.getLast());
      default -> {
        if (!Library.isNegligible(name)
            && !call.refersTo(Declaration.Kind.PURE_FUNCTION)
            && !(call.children().isEmpty() || name.equals(call.type().spelling()))) {
          walk.gap(
              call,
              (name.isEmpty() ? "A call through a pointer" : "The call of `" + name + "`")
                  + " is left out, since its code is not known.");
        }
      }
    }
    return null;
  }

  private void copy(
      Syntax call, @Nullable Expr target, @Nullable Expr source, @Nullable Expr bytes) {
    if (bytes == null) {
      walk.gap(call, "The length of this copy depends on data, and it is left out.");
      return;
    }
    Range range =
        Range.counting(Atom.Symbol.index("piece"), Expr.round(true, bytes, Expr.of(COPIED_BYTES)));
    var level =
        new Work.Level(
            Work.Level.Kind.LOOP,
            walk.file().unit(),
            walk.place(call),
            List.of(),
            range,
            Expr.ZERO,
            range.to(),
            Expr.ONE);
    walk.add(
        new Work.Loop(
            level,
            walk.within(
                level,
                () -> {
                  walk.spend(1, 0);
                  Expr offset = range.index().expr().times(COPIED_BYTES);
                  Optional.ofNullable(source)
                      .ifPresent(from ->
                          walk.add(
                              new Work.Access(
                                  from.plus(offset),
                                  COPIED_BYTES,
                                  false,
                                  Expr.ZERO,
                                  List.copyOf(walk.levels))));
                  Optional.ofNullable(target)
                      .ifPresent(to ->
                          walk.add(
                              new Work.Access(
                                  to.plus(offset),
                                  COPIED_BYTES,
                                  true,
                                  Expr.ZERO,
                                  List.copyOf(walk.levels))));
                })));
  }
}
