package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.ModuleGraph;
import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A module's functions, prepared as the walk meets them, and who calls whom. */
final class Program {
  /** Functions past this many instructions in all are not looked into. */
  private static final int MOST_DECODED = 60_000;

  private final ModuleGraph module;
  private final Map<Integer, Routine> routines = new HashMap<>();

  private final Map<Integer, Set<Integer>> reachable = new HashMap<>();
  private final Map<Integer, List<Integer>> addressTaken = new HashMap<>();
  private final Map<Integer, BitSet> changingArguments = new HashMap<>();
  private int decoded;

  Program(ModuleGraph module) {
    this.module = module;
    for (int i = 0; i < module.functions().size(); i++) {
      if (function(i).addressTaken()) {
        addressTaken.computeIfAbsent(function(i).parameters(), _ -> new ArrayList<>()).add(i);
      }
    }
  }

  ModuleGraph module() {
    return module;
  }

  ModuleGraph.Function function(int index) {
    return module.functions().get(index);
  }

  /** Null for a declaration, and once too much has been decoded. */
  @Nullable Routine routine(int index) {
    Routine routine = routines.get(index);
    int size = function(index).instructions();
    if (routine == null && size > 0 && decoded + size <= MOST_DECODED) {
      decoded += size;
      routine = new Routine(module, index);
      routines.put(index, routine);
    }
    return routine;
  }

  /** The instructions and the loops in the functions that were looked into. */
  int instructionsSeen() {
    return decoded;
  }

  int loopsSeen() {
    return routines.values().stream().mapToInt(routine -> routine.structure.loops.size()).sum();
  }

  int functionsSeen() {
    return routines.size();
  }

  /** Some of the functions that a call through a pointer may reach. */
  List<Integer> addressTaken(int parameters, int most) {
    List<Integer> all = addressTaken.getOrDefault(parameters, List.of());
    return all.subList(0, Math.min(most, all.size()));
  }

  boolean isRecursive(int function) {
    return reaches(function, function);
  }

  /** Whether a chain of one or more direct calls leads from one function to another. */
  boolean reaches(int from, int to) {
    return reachable.computeIfAbsent(from, this::search).contains(to);
  }

  private Set<Integer> search(int from) {
    var found = new HashSet<Integer>();
    var pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      for (int callee : function(pending.pop()).callees()) {
        if (found.add(callee)) {
          pending.push(callee);
        }
      }
    }
    return found;
  }

  /** False if the function passes this argument on to itself as it is, or never calls itself. */
  boolean changesInRecursion(int function, int argument) {
    return changingArguments.computeIfAbsent(function, this::findChanging).get(argument);
  }

  private BitSet findChanging(int function) {
    var changing = new BitSet();
    for (Node node : Objects.requireNonNull(routine(function)).structure.graph.nodes()) {
      int arguments = node.operandCount() - 1;
      if (node.opcode() == Opcode.CALL
          && node.operand(arguments).opcode() == Opcode.FUNCTION
          && node.operand(arguments).number() == function) {
        for (int i = 0; i < arguments; i++) {
          if (node.operand(i).opcode() != Opcode.ARGUMENT || node.operand(i).number() != i) {
            changing.set(i);
          }
        }
      }
    }
    return changing;
  }
}
