package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function on the walk. */
final class Frame {
  /** Control passes this way with a probability, given that the nest's entry is reached. */
  record Edge(int from, int to, double mass) {}

  private static final int MERGED_EDGES = 6;

  final Routine routine;

  /** How many loops are active, in callers too. */
  int depth;

  @Nullable Value result;

  private final @Nullable Value[] values;
  private final @Nullable List<Edge>[] arrivals;

  @SuppressWarnings({"unchecked", "rawtypes"})
  Frame(Routine routine, int depth) {
    this.routine = routine;
    this.depth = depth;
    values = new Value[routine.structure.graph.nodes().size()];
    arrivals = new List[routine.structure.blockCount()];
  }

  Value get(Node node) {
    Value value = values[node.id()];
    return value != null
        ? value
        : routine.roles.settle(node, unknown(node, depth == 0 ? Value.SIZE : Value.LENGTH));
  }

  Value unknown(Node node, long plausible) {
    int levels = Value.allLevels(depth);
    return node.type().kind() == Node.Kind.POINTER
        ? Memory.unknownPointer(node.id(), levels)
        : Value.unknown(plausible, node.type().bits(), levels);
  }

  void set(Node node, Value value) {
    values[node.id()] = routine.roles.settle(node, value);
  }

  void clearArrivals(int block) {
    arrivals[block] = null;
  }

  void arrive(int block, Edge edge) {
    List<Edge> edges = arrivals[block];
    if (edges == null) {
      edges = new ArrayList<>(2);
      arrivals[block] = edges;
    }
    edges.add(edge);
  }

  List<Edge> arrivals(int block) {
    List<Edge> edges = arrivals[block];
    return edges == null ? List.of() : edges;
  }

  double mass(int block) {
    List<Edge> edges = arrivals(block);
    double mass = 0;
    for (int i = 0; i < edges.size(); i++) {
      mass += edges.get(i).mass;
    }
    return mass;
  }

  /** A phi's value, given the edges by which its block was reached. */
  Value merge(Node phi, List<Edge> edges) {
    Value merged = null;
    double mass = 0;
    for (int i = 0; i < Math.min(edges.size(), MERGED_EDGES); i++) {
      Edge edge = edges.get(i);
      Value value = get(incoming(phi, edge));
      mass += edge.mass;
      merged =
          merged == null
              ? value
              : Arithmetic.either(phi, merged, value, 1 - edge.mass / mass, Value.allLevels(depth));
    }
    return merged == null ? unknown(phi, Value.LENGTH) : merged;
  }

  static Node incoming(Node phi, Edge edge) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (phi.target(i) == edge.from) {
        return phi.operand(i);
      }
    }
    return phi.operand(0);
  }
}
