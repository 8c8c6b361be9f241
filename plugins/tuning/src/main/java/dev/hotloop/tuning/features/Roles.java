package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the values that bound loops. Where they are data, they get a plausible number all the same,
 * because only with numbers do an unrolled loop, its guards and its remainder add up to the work of
 * the plain loop.
 */
final class Roles {
  private final Structure structure;
  private final BitSet bounds = new BitSet();
  private final BitSet starts = new BitSet();
  private final Map<Node, Integer> rowsBefore = new HashMap<>();

  Roles(Structure structure) {
    this.structure = structure;
  }

  void learn(Nest loop, Inductions inductions, List<LoopPlan.Test> tests) {
    Set<Node> linear = Set.copyOf(inductions.linear);
    var tested = new HashSet<Node>();
    for (LoopPlan.Test test : tests) {
      if (inductions.slice(test.compare(), linear, new HashSet<>())) {
        learnTest(test.compare(), inductions, tested);
      }
    }
    for (Node phi : inductions.linear) {
      Node next = inductions.next(phi);
      boolean falls =
          next.opcode() == Opcode.SUB
              || (next.operandCount() == 2
                  && next.operand(1).opcode() == Opcode.INTEGER
                  && next.operand(1).number() < 0);
      for (int i = 0; i < phi.operandCount(); i++) {
        if (loop.blocks.get(phi.target(i))) {
          continue;
        }
        if (!falls) {
          markStart(phi.operand(i));
        } else if (tested.contains(phi)) {
          markBound(phi.operand(i));
        }
      }
    }
  }

  /**
   * Where a loop over rows is unrolled, one row's end is the next one's start, so ends must rise.
   */
  void chainRows() {
    var startOf = new HashMap<Node, Node>();
    for (Node node : structure.graph.nodes()) {
      if (node.opcode() == Opcode.COMPARE && node.number() > Conditions.UNEQUAL) {
        boolean less = Conditions.holds((int) node.number(), 0, 1);
        Node start = node.operand(less ? 0 : 1);
        Node end = node.operand(less ? 1 : 0);
        if (end.opcode() == Opcode.LOAD && bounds.get(end.id()) && starts.get(start.id())) {
          startOf.put(end, start);
        }
      }
    }
    for (Node end : startOf.keySet()) {
      var chain = new HashSet<Node>();
      for (Node at = end; startOf.containsKey(at) && chain.add(at); at = startOf.get(at)) {
        rowsBefore.put(end, chain.size());
      }
    }
  }

  private void learnTest(Node node, Inductions inductions, Set<Node> seen) {
    if (inductions.isInvariant(node)) {
      markBound(node);
    } else if (seen.add(node) && !structure.isHeaderPhi(node)) {
      for (int i = 0; i < node.operandCount(); i++) {
        learnTest(node.operand(i), inductions, seen);
      }
    }
  }

  private void markBound(Node node) {
    if (bounds.get(node.id()) || node.type().bits() == 1) {
      return;
    }
    bounds.set(node.id());
    for (int i = 0; !isSource(node) && i < node.operandCount(); i++) {
      boolean subtracted =
          node.opcode() == Opcode.SUB
              ? i == 1
              : node.opcode() == Opcode.XOR && node.operand(1).number() == -1;
      if (subtracted) {
        markStart(node.operand(i));
      } else {
        markBound(node.operand(i));
      }
    }
  }

  private void markStart(Node node) {
    if (starts.get(node.id())) {
      return;
    }
    starts.set(node.id());
    int followed =
        isSource(node)
            ? 0
            : switch (node.opcode()) {
              case PHI -> node.operandCount();
              case RESIZE, ZERO_EXTEND -> 1;
              case ADD, SMAX -> node.operand(1).opcode() == Opcode.INTEGER ? 1 : 0;
              default -> 0;
            };
    for (int i = 0; i < followed; i++) {
      markStart(node.operand(i));
    }
  }

  private boolean isSource(Node node) {
    return node.opcode() == Opcode.PHI ? structure.isHeaderPhi(node) : !Arithmetic.computes(node);
  }

  boolean has(Node node) {
    return bounds.get(node.id()) || starts.get(node.id());
  }

  /** The value that a node takes, given its role. */
  Value settle(Node node, Value value) {
    if ((!value.data && value.now != Value.SIZE) || !has(node)) {
      return value;
    }
    boolean start =
        !bounds.get(node.id())
            && node.type().kind() == Node.Kind.INTEGER
            && isSource(node)
            && (value.data || node.opcode() != Opcode.PHI);
    long rows = rowsBefore.getOrDefault(node, 0);
    return value.assumed(
        start
            ? Value.START
            : rows > 0 && value.data
                ? Value.START + rows * (Value.LENGTH - Value.START)
                : value.now);
  }
}
