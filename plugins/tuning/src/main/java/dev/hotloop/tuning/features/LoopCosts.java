package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * What limits a loop besides its number of instructions.
 *
 * @param recurrence the cycles from one iteration to the next along its longest dependence chain
 * @param integers the most general registers that are live at once
 * @param vectors the same for floating-point and vector registers
 */
record LoopCosts(double recurrence, int integers, int vectors) {
  private static final double USUAL = 0.3;

  /** The frame holds the addresses and the probabilities of a sampled iteration. */
  static LoopCosts of(LoopPlan plan, Frame frame) {
    Structure structure = frame.routine.structure;
    var body = new ArrayList<Node>();
    for (int block : plan.loop.members) {
      if (structure.nestOf(block) == plan.loop
          && (block == plan.loop.entry || frame.mass(block) > USUAL)) {
        body.addAll(structure.block(block));
      }
    }
    var position = new HashMap<Node, Integer>();
    body.forEach(node -> position.put(node, position.size()));
    int[] pressure = pressure(plan, body, position, frame.routine);
    return new LoopCosts(recurrence(plan, body, position, frame), pressure[0], pressure[1]);
  }

  /** The loads and stores an iteration that a shortage of registers adds. */
  double spills() {
    return 0.7
        * (Math.max(0, integers - Core.REGISTERS) + Math.max(0, vectors - Core.REGISTERS - 1));
  }

  /** Runs four iterations on a core without limits, and sees how fast the slowest value recedes. */
  private static double recurrence(
      LoopPlan plan, List<Node> body, Map<Node, Integer> position, Frame frame) {
    int[][] inputs = new int[body.size()][];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs(body.get(i), plan, position, frame);
    }
    double[] ready = new double[body.size()];
    double[] halfway = ready;
    var written = new HashMap<Long, Double>();
    for (int iteration = 0; iteration < 4; iteration++) {
      double[] before = ready.clone();
      halfway = iteration == 2 ? before : halfway;
      for (int i = 0; i < ready.length; i++) {
        Node node = body.get(i);
        double[] source =
            node.opcode() == Opcode.PHI && node.block() == plan.loop.entry ? before : ready;
        double start = 0;
        for (int input : inputs[i]) {
          start = input < 0 ? start : Math.max(start, source[input]);
        }
        ready[i] = start + Core.latency(node);
        boolean store = node.opcode() == Opcode.STORE;
        if (store || node.opcode() == Opcode.LOAD) {
          Value address = frame.get(node.operand(store ? 1 : 0));
          long at = address.now + iteration * address.step(frame.depth - 1);
          if (address.scatter >> (frame.depth - 1) != 0) {
            continue;
          }
          if (store) {
            // Cores rename a scalar integer through memory faster than they forward a float.
            boolean integer = node.operand(0).type().kind() != Node.Kind.FLOAT;
            written.put(at, ready[i] + Core.FORWARDING_CYCLES * (integer ? 0.6 : 1.6));
          } else {
            ready[i] = Math.max(ready[i], written.getOrDefault(at, 0.0));
          }
        }
      }
    }
    double slowest = 0;
    for (int i = 0; i < ready.length; i++) {
      slowest = Math.max(slowest, (ready[i] - halfway[i]) / 2);
    }
    return slowest;
  }

  private static int[] inputs(Node node, LoopPlan plan, Map<Node, Integer> position, Frame frame) {
    if (node.opcode() != Opcode.PHI) {
      int[] inputs = new int[node.operandCount()];
      Arrays.setAll(inputs, i -> position.getOrDefault(node.operand(i), -1));
      return inputs;
    }
    if (node.block() == plan.loop.entry) {
      // However long a chain of increments is, the code generator makes one of it.
      boolean counter = plan.inductions.linear.contains(node);
      return new int[] {counter ? -1 : position.getOrDefault(plan.inductions.next(node), -1)};
    }
    return frame.arrivals(node.block()).stream()
        .max(Comparator.comparingDouble(Frame.Edge::mass))
        .stream()
        .mapToInt(edge -> position.getOrDefault(Frame.incoming(node, edge), -1))
        .toArray();
  }

  /** For general and for vector registers, the most values that are live at once. */
  private static int[] pressure(
      LoopPlan plan, List<Node> body, Map<Node, Integer> position, Routine routine) {
    int[] lastUse = new int[body.size()];
    var invariants = new HashSet<Node>();
    for (int i = 0; i < lastUse.length; i++) {
      Node user = body.get(i);
      boolean carried = user.opcode() == Opcode.PHI && user.block() == plan.loop.entry;
      for (int operand = 0; operand < user.operandCount(); operand++) {
        Node used = user.operand(operand);
        Integer at = position.get(used);
        if (at != null) {
          lastUse[at] = Math.max(lastUse[at], carried ? lastUse.length : i);
        } else if (!carried && !plan.loop.contains(used) && needsRegister(used)) {
          invariants.add(used);
        }
      }
    }
    int vectorBits = routine.structure.graph.vectorBits();
    int[] live = new int[2];
    invariants.forEach(node -> live[file(node)] += registers(node, vectorBits));
    int[] most = live.clone();
    int[][] freed = new int[2][lastUse.length + 1];
    for (int i = 0; i < lastUse.length; i++) {
      Node node = body.get(i);
      live[0] -= freed[0][i];
      live[1] -= freed[1][i];
      if (lastUse[i] > i && node.opcode() != Opcode.ADDRESS && !routine.onlyAddresses(node)) {
        int file = file(node);
        live[file] += registers(node, vectorBits);
        freed[file][lastUse[i]] += registers(node, vectorBits);
        most[file] = Math.max(most[file], live[file]);
      }
    }
    return most;
  }

  private static boolean needsRegister(Node node) {
    return switch (node.opcode()) {
      case INTEGER -> node.type().lanes() > 1;
      case OTHER_CONSTANT, FUNCTION -> false;
      default -> true;
    };
  }

  private static int file(Node node) {
    return node.type().lanes() > 1 || node.type().kind() == Node.Kind.FLOAT ? 1 : 0;
  }

  private static int registers(Node node, int vectorBits) {
    return Math.ceilDiv(node.type().lanes() * node.type().bits(), vectorBits);
  }
}
