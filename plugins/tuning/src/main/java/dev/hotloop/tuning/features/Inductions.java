package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the values that one loop carries round change. */
final class Inductions {
  enum Change {
    IRREGULAR,
    /** Grows by amounts that are not known, as the end of a list that is being filled. */
    DRIFTING,
    LINEAR
  }

  final List<Node> linear = new ArrayList<>();
  final List<Node> drifting = new ArrayList<>();
  final List<Node> irregular = new ArrayList<>();

  private final Structure structure;
  private final Nest loop;
  private final Map<Node, Boolean> invariant = new HashMap<>();

  Inductions(Structure structure, Nest loop) {
    this.structure = structure;
    this.loop = loop;
    for (Node phi : structure.block(loop.entry)) {
      if (phi.opcode() == Opcode.PHI && phi.type().kind() != Node.Kind.FLOAT) {
        switch (ofLatches(phi)) {
          case LINEAR -> linear.add(phi);
          case DRIFTING -> drifting.add(phi);
          case IRREGULAR -> irregular.add(phi);
        }
      }
    }
    // A phi that only trails an induction variable is one too.
    Set<Node> leaders = Set.copyOf(linear);
    for (Node phi : List.copyOf(irregular)) {
      if (trails(next(phi), leaders)) {
        irregular.remove(phi);
        linear.add(phi);
      }
    }
  }

  private boolean trails(Node node, Set<Node> leaders) {
    return leaders.contains(node)
        || (loop.contains(node)
            && switch (node.opcode()) {
              case RESIZE, ZERO_EXTEND -> trails(node.operand(0), leaders);
              case ADD, ADDRESS ->
                  isInvariant(node.operand(node.operandCount() - 1))
                      && trails(node.operand(0), leaders);
              default -> false;
            });
  }

  /** The value that a header phi takes in the next iteration. */
  Node next(Node phi) {
    for (int i = 0; i < phi.operandCount(); i++) {
      if (loop.blocks.get(phi.target(i))) {
        return phi.operand(i);
      }
    }
    return phi;
  }

  private Change ofLatches(Node phi) {
    var seen = new HashMap<Node, Change>();
    var changes = new HashSet<Change>();
    for (int i = 0; i < phi.operandCount(); i++) {
      if (loop.blocks.get(phi.target(i))) {
        changes.add(phi.operand(i) == phi ? Change.DRIFTING : change(phi.operand(i), phi, seen));
      }
    }
    return changes.size() == 1
        ? changes.iterator().next()
        : changes.contains(Change.IRREGULAR) ? Change.IRREGULAR : Change.DRIFTING;
  }

  /** How a node differs from the phi. */
  private Change change(Node node, Node phi, Map<Node, Change> seen) {
    if (node == phi) {
      return Change.LINEAR;
    }
    if (!loop.contains(node) || (node.opcode() == Opcode.PHI && node.block() == loop.entry)) {
      return Change.IRREGULAR;
    }
    Change known = seen.putIfAbsent(node, Change.IRREGULAR);
    if (known != null) {
      return known;
    }
    Change change =
        switch (node.opcode()) {
          case ADD, OR -> sum(node, 2, phi, seen);
          case SUB, ADDRESS, RESIZE, ZERO_EXTEND, EXTRACT_LANE -> sum(node, 1, phi, seen);
          case AND ->
              node.operand(1).number() == 0xFFFF_FFFFL ? sum(node, 1, phi, seen) : Change.IRREGULAR;
          case PHI, SELECT -> choice(node, phi, seen);
          default -> Change.IRREGULAR;
        };
    seen.put(node, change);
    return change;
  }

  private Change sum(Node node, int carriers, Node phi, Map<Node, Change> seen) {
    for (int i = 0; i < carriers; i++) {
      Change change = change(node.operand(i), phi, seen);
      if (change != Change.IRREGULAR) {
        for (int other = 0; other < node.operandCount(); other++) {
          if (other != i && !isInvariant(node.operand(other))) {
            return Change.DRIFTING;
          }
        }
        return change;
      }
    }
    return Change.IRREGULAR;
  }

  private Change choice(Node node, Node phi, Map<Node, Change> seen) {
    boolean linearAllWays = node.opcode() == Opcode.PHI && !structure.isHeaderPhi(node);
    boolean follows = false;
    for (int i = node.opcode() == Opcode.SELECT ? 1 : 0; i < node.operandCount(); i++) {
      Change change = change(node.operand(i), phi, seen);
      linearAllWays &= change == Change.LINEAR && node.operand(i) != phi;
      follows |= change != Change.IRREGULAR;
    }
    return linearAllWays ? Change.LINEAR : follows ? Change.DRIFTING : Change.IRREGULAR;
  }

  /** Loads and calls with invariant operands count, since a bound is often read afresh. */
  boolean isInvariant(Node node) {
    if (!loop.contains(node)) {
      return true;
    }
    Boolean known = invariant.putIfAbsent(node, false);
    if (known != null) {
      return known;
    }
    boolean result =
        Arithmetic.computes(node) || node.opcode() == Opcode.LOAD || node.opcode() == Opcode.CALL;
    for (int i = 0; result && i < node.operandCount(); i++) {
      result = isInvariant(node.operand(i));
    }
    invariant.put(node, result);
    return result;
  }

  /**
   * Adds to a slice, operands first, all that it takes to compute a node from the given phis.
   * Returns false, and adds nothing, if that cannot be done.
   */
  boolean slice(Node node, Set<Node> phis, Set<Node> slice) {
    var added = new LinkedHashSet<Node>();
    if (!gather(node, phis, slice, added, new HashSet<>())) {
      return false;
    }
    slice.addAll(added);
    return true;
  }

  /** A merge of ways that all advance a counter, so that it hardly matters which was taken. */
  private boolean isLinear(Node merge) {
    return merge.operandCount() == 1
        || linear.stream().anyMatch(phi -> change(merge, phi, new HashMap<>()) == Change.LINEAR);
  }

  private boolean gather(
      Node node, Set<Node> phis, Set<Node> slice, Set<Node> added, Set<Node> open) {
    if (!loop.contains(node)
        || phis.contains(node)
        || slice.contains(node)
        || added.contains(node)) {
      return true;
    }
    boolean merge = node.opcode() == Opcode.PHI && !structure.isHeaderPhi(node);
    if (merge && !isLinear(node)) {
      return false;
    }
    if (!(merge || Arithmetic.computes(node) || isInvariant(node)) || !open.add(node)) {
      return false;
    }
    for (int i = 0; i < node.operandCount(); i++) {
      if (!gather(node.operand(i), phis, slice, added, open)) {
        return false;
      }
    }
    return added.add(node);
  }
}
