package dev.hotloop.core.code.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Gives a lane that is extracted from a short vector of integers a scalar computation of its own.
 * The SLP vectoriser packs loop counters into vectors, where no analysis would recognise them.
 */
final class LaneUnpacker {
  static final int MOST_LANES = 8;

  private record Lane(Node vector, int index) {}

  private final FunctionGraph graph;
  private final Map<Lane, Node> scalars = new HashMap<>();

  private LaneUnpacker(FunctionGraph graph) {
    this.graph = graph;
  }

  static void unpack(FunctionGraph graph) {
    var unpacker = new LaneUnpacker(graph);
    var compared = new HashSet<Node>();
    graph.nodes().stream()
        .filter(node -> node.opcode == Opcode.COMPARE)
        .forEach(node -> compared.addAll(List.of(node.operands)));
    for (Node node : List.copyOf(graph.nodes())) {
      if (node.opcode == Opcode.EXTRACT_LANE
          && node.type().kind() == Node.Kind.INTEGER
          && node.type().bits() >= Integer.SIZE
          && node.operand(1).opcode == Opcode.INTEGER
          && node.operand(0).type().lanes() <= MOST_LANES
          && (compared.contains(node) || isPacked(node.operand(0)))) {
        node.operands[0] = unpacker.scalar(node.operand(0), (int) node.operand(1).number);
      }
    }
  }

  private static boolean isPacked(Node vector) {
    return vector.opcode == Opcode.PHI || (isSum(vector) && vector.operand(0).opcode == Opcode.PHI);
  }

  private static boolean isSum(Node node) {
    return node.block() != Node.NO_BLOCK && node.opcode == Opcode.ADD;
  }

  private Node scalar(Node vector, int index) {
    Node known = scalars.get(new Lane(vector, index));
    if (known != null) {
      return known;
    }
    if (vector.opcode == Opcode.INSERT_LANE && vector.operand(2).opcode == Opcode.INTEGER) {
      return vector.operand(2).number == index
          ? vector.operand(1)
          : scalar(vector.operand(0), index);
    }
    boolean listed = index >= 0 && index < vector.scales.length;
    if (vector.opcode == Opcode.SHUFFLE && listed && vector.scales[index] >= 0) {
      int lanes = vector.operand(0).type().lanes();
      int source = (int) vector.scales[index];
      return scalar(vector.operand(source / lanes), source % lanes);
    }
    var type = new Node.Type(vector.type().kind(), vector.type().bits(), 1);
    var lane = new Node(graph.nodes().size(), vector.block(), type);
    graph.nodes().add(lane);
    scalars.put(new Lane(vector, index), lane);
    if (vector.block() == Node.NO_BLOCK) {
      lane.opcode = Opcode.INTEGER;
      lane.number = listed ? vector.scales[index] : 0;
      graph.inputs().add(lane);
    } else if (vector.opcode == Opcode.PHI || isSum(vector)) {
      lane.opcode = vector.opcode;
      lane.targets = vector.targets;
      lane.operands = new Node[vector.operandCount()];
      for (int i = 0; i < lane.operands.length; i++) {
        lane.operands[i] = scalar(vector.operand(i), index);
      }
      List<Node> block = graph.blocks().get(vector.block());
      block.add(block.indexOf(vector), lane);
    } else {
      lane.opcode = Opcode.OTHER;
    }
    return lane;
  }
}
