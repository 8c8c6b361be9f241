package dev.hotloop.tuning.features;

import dev.hotloop.core.code.flow.Dominators;
import dev.hotloop.core.code.flow.FlowGraph;
import dev.hotloop.core.code.flow.Loop;
import dev.hotloop.core.code.flow.LoopFinder;
import dev.hotloop.core.code.ir.FunctionGraph;
import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;

/** A function's loops, and where its blocks lead. */
final class Structure implements FlowGraph {
  final FunctionGraph graph;
  final Nest top = new Nest(0, null);
  final List<Nest> loops = new ArrayList<>();
  private final List<List<Integer>> successors = new ArrayList<>();
  private final Nest[] nestOf;
  private final Dominators dominators;
  private final BitSet leadsToWork = new BitSet();
  private final BitSet returns = new BitSet();

  Structure(FunctionGraph graph, Predicate<Node> callsOwnCode) {
    this.graph = graph;
    for (List<Node> block : graph.blocks()) {
      var targets = new LinkedHashSet<Integer>();
      for (int i = 0; i < block.getLast().targetCount(); i++) {
        targets.add(block.getLast().target(i));
      }
      successors.add(List.copyOf(targets));
    }
    dominators = new Dominators(this);
    nestOf = new Nest[blockCount()];
    Arrays.fill(nestOf, top);
    top.blocks.set(0, blockCount());
    for (Loop loop : LoopFinder.find(this)) {
      Nest parent = loop.parent() == Loop.NO_PARENT ? top : loops.get(loop.parent());
      var nest = new Nest(loop.header(), parent);
      parent.innermost = false;
      loops.add(nest);
      for (int block : loop.blocks()) {
        nest.blocks.set(block);
        nestOf[block] = nest;
      }
    }
    for (int block : dominators.reversePostorder()) {
      place(block);
      List<Node> nodes = graph.blocks().get(block);
      returns.set(block, nodes.getLast().opcode() == Opcode.RETURN);
      // What comes just before an abort or a throw is no work.
      boolean goesOn = returns.get(block) || !successors(block).isEmpty();
      leadsToWork.set(
          block, nestOf[block].isLoop() || (goesOn && nodes.stream().anyMatch(callsOwnCode)));
    }
    spreadBackwards(returns);
    spreadBackwards(leadsToWork);
  }

  private void place(int block) {
    int size = graph.blocks().get(block).size();
    nestOf[block].members.add(block);
    nestOf[block].ownSize += size;
    for (Nest nest = nestOf[block]; nest != null; nest = nest.parent) {
      if (nest.size == 0 && nest.parent != null) {
        nest.parent.members.add(nest.entry);
      }
      nest.size += size;
    }
  }

  private void spreadBackwards(BitSet marked) {
    var pending = new ArrayDeque<>(marked.stream().boxed().toList());
    while (!pending.isEmpty()) {
      for (int from : dominators.predecessors(pending.pop())) {
        if (!marked.get(from)) {
          marked.set(from);
          pending.push(from);
        }
      }
    }
  }

  @Override
  public int blockCount() {
    return successors.size();
  }

  @Override
  public List<Integer> successors(int block) {
    return successors.get(block);
  }

  int predecessorCount(int block) {
    return dominators.predecessors(block).size();
  }

  List<Node> block(int block) {
    return graph.blocks().get(block);
  }

  /** The innermost nest around a block. */
  Nest nestOf(int block) {
    return nestOf[block];
  }

  /** The nest directly inside another that holds a block, or that other itself. */
  Nest childAround(int block, Nest outer) {
    Nest nest = nestOf[block];
    while (nest != outer && nest.parent != null && nest.parent != outer) {
      nest = nest.parent;
    }
    return nest;
  }

  boolean isHeaderPhi(Node node) {
    return node.opcode() == Opcode.PHI && nestOf[node.block()].entry == node.block();
  }

  /** Whether neither a loop nor a call of the module's own code can follow. */
  boolean isIdle(int block) {
    return !leadsToWork.get(block);
  }

  /** Whether only an abort or a throw can follow. */
  boolean isDoomed(int block) {
    return isIdle(block) && !returns.get(block);
  }
}
