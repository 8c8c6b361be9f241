package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the calls of a walk. */
final class Calls {
  private static final int DEEPEST = 40;
  private static final int MOST_TARGETS = 8;
  private static final double LIBRARY_CYCLES = 25;

  /** In a recursion, or of a comparison by a library. */
  private static final double REPEATED_CALLS = 1000;

  /** The key of a function's address, which no guessed pointer has. */
  private static final long FIRST_FUNCTION = 1 << 20;

  private record Outcome(Work work, @Nullable Value result) {}

  private final Program program;
  private final Walker walker;
  private final Set<Integer> active = new HashSet<>();
  private final Map<Integer, Work> latest = new HashMap<>();

  Calls(Program program, Walker walker) {
    this.program = program;
    this.walker = walker;
  }

  Work enterRoot(int function, int samples) {
    // With no arguments a program falls back on its default sizes, which are better than a guess.
    List<Value> arguments =
        program.function(function).symbol().equals("main") ? List.of(Value.TRUE) : List.of();
    return enter(function, arguments, 0, samples).work;
  }

  /** Adds the callee's work to the sweep, and returns the result. */
  Value call(Node call, double mass, Sweep sweep) {
    Frame frame = sweep.frame;
    var arguments = new ArrayList<Value>();
    for (int i = 0; i < call.operandCount() - 1; i++) {
      arguments.add(frame.get(call.operand(i)));
    }
    Value callee = frame.get(call.operand(arguments.size()));
    int known = functionAt(callee);
    if (known >= 0 && program.function(known).instructions() == 0) {
      return library(call, arguments, mass, sweep);
    }
    List<Integer> targets =
        known >= 0 ? List.of(known) : program.addressTaken(arguments.size(), MOST_TARGETS);
    if (targets.isEmpty()) {
      return library(call, arguments, mass, sweep);
    }
    if (known < 0 && callee.varying() != 0) {
      sweep.work.straight.add(Count.MISPREDICTIONS, mass * 0.5 * (1 - 1.0 / targets.size()));
    }
    Value result = null;
    for (int target : targets) {
      Outcome outcome = enter(target, arguments, frame.depth, sweep.samples / targets.size());
      sweep.work.add(outcome.work, mass / targets.size());
      result = targets.size() == 1 ? outcome.result : null;
    }
    return result != null
        ? result
        : frame.unknown(call, frame.depth == 0 ? Value.SIZE : Value.LENGTH);
  }

  private int functionAt(Value address) {
    long index = address.now - FIRST_FUNCTION;
    return !address.data && index >= 0 && index < program.module().functions().size()
        ? (int) index
        : -1;
  }

  private Value library(Node call, List<Value> arguments, double mass, Sweep sweep) {
    Frame frame = sweep.frame;
    sweep.work.straight.add(Count.LIBRARY_CYCLES, mass * LIBRARY_CYCLES);
    boolean varies = false;
    double product = 1;
    boolean takesPointer = false;
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      varies |= argument.varying() != 0;
      if (call.operand(i).type().kind() == Node.Kind.POINTER) {
        takesPointer = true;
        walker.memory.forget(argument);
        callBack(functionAt(argument), mass, sweep);
      } else {
        product *= (double) argument.now;
      }
    }
    int levels = Value.allLevels(frame.depth);
    if (call.type().kind() == Node.Kind.POINTER) {
      // A function that makes a pointer out of numbers is taken for an allocator.
      return takesPointer || arguments.isEmpty()
          ? Memory.unknownPointer(call.id(), 0)
          : walker.memory.allocate(product);
    }
    return frame.depth == 0 && call.type().bits() > 1
        ? Value.of(Value.SIZE)
        : Value.unknown(varies ? Value.LENGTH : Value.SIZE, call.type().bits(), levels);
  }

  /** A library is handed a function in order to call it: a thread's body, or a comparison. */
  private void callBack(int function, double mass, Sweep sweep) {
    if (function >= 0 && program.function(function).instructions() > 0) {
      Routine routine = program.routine(function);
      boolean small = routine != null && routine.structure.loops.isEmpty();
      double times = small ? REPEATED_CALLS : 1;
      sweep.work.add(
          enter(function, List.of(), sweep.frame.depth, sweep.samples).work, mass * times);
    }
  }

  private Outcome enter(int function, List<Value> arguments, int depth, int samples) {
    Work known = walker.isTired() ? latest.get(function) : null;
    Routine routine =
        known != null || active.contains(function) || active.size() > DEEPEST
            ? null
            : program.routine(function);
    if (routine == null) {
      var work = new Work();
      if (known != null && !active.contains(function)) {
        work.addCounts(known, 1);
      }
      return new Outcome(work, null);
    }
    // A recursion is taken for a loop over calls that differ in their arguments.
    boolean recursion =
        program.isRecursive(function)
            && active.stream().noneMatch(caller -> program.reaches(function, caller));
    double times = recursion ? REPEATED_CALLS : 1;
    var frame = new Frame(routine, recursion ? Math.min(depth + 1, Value.LEVELS) : depth);
    for (Node input : routine.structure.graph.inputs()) {
      Value value = input(input, arguments, frame);
      if (recursion
          && input.opcode() == Opcode.ARGUMENT
          && program.changesInRecursion(function, (int) input.number())) {
        Value unknown = frame.unknown(input, Value.LENGTH);
        value =
            input.type().kind() == Node.Kind.POINTER
                ? value.blurred(unknown.scatter, unknown.span)
                : unknown;
      }
      frame.set(input, value);
    }
    active.add(function);
    var sweep = new Sweep(frame, routine.structure.top, samples, List.of(), 0);
    walker.walk(sweep);
    active.remove(function);
    Work work = sweep.work;
    if (recursion) {
      work.schedule(0);
      work = work.repeated(frame.depth - 1, times, 0);
    }
    latest.put(function, work);
    return new Outcome(work, recursion ? null : frame.result);
  }

  private Value input(Node input, List<Value> arguments, Frame frame) {
    int number = (int) input.number();
    return switch (input.opcode()) {
      case ARGUMENT ->
          number < arguments.size()
              ? arguments.get(number)
              : input.type().kind() == Node.Kind.POINTER
                  ? Memory.unknownPointer(-1L - number, 0)
                  : input.type().bits() < Integer.SIZE
                      ? frame.unknown(input, Value.LENGTH)
                      : Value.of(Value.SIZE);
      case INTEGER -> Value.of(input.number());
      case VARIABLE -> walker.memory.variable(number);
      case FUNCTION -> Value.of(FIRST_FUNCTION + number);
      default -> Arithmetic.computes(input) ? Arithmetic.evaluate(input, frame) : Value.FALSE;
    };
  }
}
