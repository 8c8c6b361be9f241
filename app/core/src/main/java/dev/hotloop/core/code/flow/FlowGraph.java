package dev.hotloop.core.code.flow;

import java.util.List;

/** A control-flow graph of IR or machine code. Blocks are numbered from 0, which is the entry. */
public interface FlowGraph {
  /** The graph in which block {@code i} has the successors at index {@code i}. */
  static FlowGraph of(List<List<Integer>> successors) {
    return new EdgeLists(successors);
  }

  int blockCount();

  List<Integer> successors(int block);
}
