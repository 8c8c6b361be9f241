package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.FunctionGraph;
import dev.hotloop.core.code.ir.ModuleGraph;
import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function, prepared for being walked many times. */
final class Routine {
  final Structure structure;
  final Roles roles;
  private final ModuleGraph module;
  private final Map<Nest, LoopPlan> plans = new HashMap<>();
  private final BitSet needed = new BitSet();
  private final BitSet storedTo = new BitSet();
  private final BitSet computesMore = new BitSet();
  private final Node[][] walked;
  private final @Nullable Tally[] costs;

  Routine(ModuleGraph module, int index) {
    this.module = module;
    FunctionGraph graph = module.decode(index);
    structure = new Structure(graph, node -> callsOwnCode(module, node));
    roles = new Roles(structure);
    costs = new Tally[graph.blocks().size()];
    walked = new Node[graph.blocks().size()][];
    graph.nodes().forEach(this::noteUses);
    for (int block = 0; block < walked.length; block++) {
      walked[block] =
          structure.block(block).stream()
              .filter(node -> needed.get(node.id()))
              .toArray(Node[]::new);
    }
    planLoops();
  }

  private void planLoops() {
    var inductions = new ArrayList<Inductions>();
    var exits = new ArrayList<List<LoopPlan.Test>>();
    for (Nest loop : structure.loops) {
      inductions.add(new Inductions(structure, loop));
      exits.add(LoopPlan.exitsOf(structure, loop));
      roles.learn(loop, inductions.getLast(), exits.getLast());
    }
    roles.chainRows();
    var usedLater = new HashMap<Nest, Set<Node>>();
    for (Node[] block : walked) {
      for (Node user : block) {
        for (int i = 0; i < user.operandCount(); i++) {
          Node used = user.operand(i);
          Nest nest =
              needed.get(used.id()) && used.block() != Node.NO_BLOCK
                  ? structure.nestOf(used.block())
                  : null;
          for (; nest != null && !nest.contains(user); nest = nest.parent) {
            usedLater.computeIfAbsent(nest, _ -> new LinkedHashSet<>()).add(used);
          }
        }
      }
    }
    for (int i = 0; i < inductions.size(); i++) {
      Nest loop = structure.loops.get(i);
      plans.put(
          loop,
          new LoopPlan(
              this, loop, inductions.get(i), exits.get(i), usedLater.getOrDefault(loop, Set.of())));
    }
  }

  private void noteUses(Node node) {
    switch (node.opcode()) {
      case LOAD, MASKED_LOAD, GATHER, CALL, COPY_MEMORY, SET_MEMORY, ALLOCA -> need(node);
      case RETURN, BRANCH, SWITCH, INDIRECT_BRANCH -> need(node);
      case STORE, MASKED_STORE, SCATTER -> {
        needed.set(node.id());
        storedTo.set(node.operand(1).id());
        need(node.operand(1));
        if (!structure.nestOf(node.block()).isLoop()
            || node.operand(0).type().kind() == Node.Kind.POINTER) {
          need(node.operand(0));
        }
      }
      default -> {}
    }
    if (!isAddressArithmetic(node) && node.opcode() != Opcode.ADDRESS) {
      for (int i = 0; i < node.operandCount(); i++) {
        markComputing(node.operand(i));
      }
    }
  }

  private void need(Node node) {
    if (needed.get(node.id())) {
      return;
    }
    boolean integerPhi = node.opcode() == Opcode.PHI && node.type().kind() != Node.Kind.FLOAT;
    boolean acts =
        switch (node.opcode()) {
          case LOAD, MASKED_LOAD, GATHER, CALL, COPY_MEMORY, SET_MEMORY, ALLOCA -> true;
          case RETURN, BRANCH, SWITCH, INDIRECT_BRANCH -> true;
          default -> false;
        };
    if (acts || integerPhi || Arithmetic.computes(node)) {
      needed.set(node.id());
      for (int i = 0; i < node.operandCount(); i++) {
        need(node.operand(i));
      }
    } else if (node.opcode() == Opcode.FLOAT_COMPARE) {
      needed.set(node.id());
    }
  }

  private static boolean isAddressArithmetic(Node node) {
    return switch (node.opcode()) {
      case ADD, SUB, MUL, SHL, RESIZE, ZERO_EXTEND -> true;
      case OR -> node.operand(1).opcode() == Opcode.INTEGER;
      default -> false;
    };
  }

  /** A phi's next value is real work, but the links of an unrolled chain of increments fold. */
  private void markComputing(Node node) {
    if (isAddressArithmetic(node) && !computesMore.get(node.id())) {
      computesMore.set(node.id());
      for (int i = 0; i < node.operandCount(); i++) {
        markComputing(node.operand(i));
      }
    }
  }

  LoopPlan plan(Nest loop) {
    return Objects.requireNonNull(plans.get(loop));
  }

  /** The instructions of a block that bear on control flow or memory traffic. */
  Node[] walked(int block) {
    return walked[block];
  }

  Tally cost(int block) {
    Tally cost = costs[block];
    if (cost == null) {
      cost = new Tally();
      for (Node node : structure.block(block)) {
        Core.count(node, onlyAddresses(node), structure.graph.vectorBits(), cost);
      }
      costs[block] = cost;
    }
    return cost;
  }

  /** Whether it is simple arithmetic whose result goes into nothing but addresses. */
  boolean onlyAddresses(Node node) {
    return isAddressArithmetic(node) && !computesMore.get(node.id());
  }

  boolean storesTo(Node pointer) {
    return storedTo.get(pointer.id());
  }

  boolean callsOwnCode(Node node) {
    return callsOwnCode(module, node);
  }

  private static boolean callsOwnCode(ModuleGraph module, Node node) {
    if (node.opcode() != Opcode.CALL) {
      return false;
    }
    Node callee = node.operand(node.operandCount() - 1);
    return callee.opcode() == Opcode.FUNCTION
        && module.functions().get((int) callee.number()).instructions() > 0;
  }
}
