package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps that move lanes between blocks and functions. */
final class FlowSteps {
  private final Program program;
  private final Body body;
  private final Registers registers;

  private record Edge(int from, int to) {}

  private final Map<Edge, Integer> edges = new HashMap<>();

  FlowSteps(Program program, Body body, Registers registers) {
    this.program = program;
    this.body = body;
    this.registers = registers;
  }

  int edge(int from, int to) {
    return edges.computeIfAbsent(new Edge(from, to), _ -> edges.size());
  }

  int edgeCount() {
    return edges.size();
  }

  Step jump(Instruction branch, int blockNumber) {
    int[] targets = branch.blocks().stream().mapToInt(body.schedule()::position).toArray();
    int[] ways = branch.blocks().stream().mapToInt(to -> edge(branch.block(), to)).toArray();
    if (!branch.decides()) {
      return warp -> warp.frame.send(targets[0], ways[0], warp.mask);
    }
    Register condition = registers.scalar(branch.operand(0));
    if (branch.op() == Op.BR) {
      return warp -> {
        long taken = warp.where(condition);
        warp.frame.send(targets[0], ways[0], taken);
        warp.frame.send(targets[1], ways[1], warp.mask & ~taken);
        warp.branched(blockNumber, taken);
      };
    }
    var cases = new HashMap<Long, Integer>();
    branch.operands().stream()
        .skip(1)
        .forEach(value -> cases.put(((Value.Scalar) value).bits(), cases.size() + 1));
    return warp -> {
      int first = cases.getOrDefault(warp.get(condition, warp.lanes[0]), 0);
      long alike = 0;
      for (int i = 0; i < warp.count; i++) {
        int way = cases.getOrDefault(warp.get(condition, warp.lanes[i]), 0);
        warp.frame.send(targets[way], ways[way], 1L << warp.lanes[i]);
        alike |= targets[way] == targets[first] ? 1L << warp.lanes[i] : 0;
      }
      warp.branched(blockNumber, alike);
    };
  }

  Step leave(Instruction exit) {
    List<Register> value = exit.operands().isEmpty() ? List.of() : registers.of(exit.operand(0));
    return warp -> {
      Frame caller = warp.frame.caller;
      if (caller != null) {
        hand(warp, warp.mask, value, warp.frame.results, caller.slots);
      }
    };
  }

  /** Copies from the running frame to another. */
  private static void hand(
      Warp warp, long lanes, List<Register> from, List<Register> to, long[] slots) {
    for (int leaf = 0; leaf < Math.min(from.size(), to.size()); leaf++) {
      for (int i = 0; i < warp.count; i++) {
        if ((lanes >>> warp.lanes[i] & 1) != 0) {
          slots[to.get(leaf).at(warp.lanes[i])] = warp.get(from.get(leaf), warp.lanes[i]);
        }
      }
    }
  }

  /** Lanes that call different functions take turns, and the step is run again for each. */
  Step call(Instruction call) {
    Register pointer = registers.scalar(call.operands().getLast());
    List<List<Register>> arguments = call.arguments().stream().map(registers::of).toList();
    List<Register> results = registers.of(call);
    return warp -> {
      Frame caller = warp.frame;
      long left = caller.uncalled == 0 ? warp.mask : caller.uncalled;
      int first = Long.numberOfTrailingZeros(left);
      long callers = 0;
      for (int i = 0; i < warp.count; i++) {
        callers |=
            warp.get(pointer, warp.lanes[i]) == warp.get(pointer, first) ? 1L << warp.lanes[i] : 0;
      }
      Code callee = program.codeAt(warp.get(pointer, first), first);
      long[] slots = warp.call(callee, callers, results).slots;
      caller.uncalled = left & ~callers;
      caller.step -= caller.uncalled == 0 ? 0 : 1;
      for (int i = 0; i < Math.min(arguments.size(), callee.parameters().size()); i++) {
        SsaFunction.Parameter parameter = callee.body().code().parameters().get(i);
        if (parameter.byValue() == null) {
          hand(warp, callers, arguments.get(i), callee.parameters().get(i), slots);
          continue;
        }
        long copy = warp.memory.allocate("`" + parameter.name() + "`", parameter.byValue().bytes());
        for (long rest = callers; rest != 0; rest &= rest - 1) {
          int lane = Long.numberOfTrailingZeros(rest);
          MemorySteps.copy(
              warp.memory,
              copy,
              warp.get(arguments.get(i).getFirst(), lane),
              parameter.byValue().bytes(),
              lane);
          slots[callee.parameters().get(i).getFirst().at(lane)] = copy;
        }
      }
    };
  }
}
