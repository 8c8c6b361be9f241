package dev.hotloop.core.code.flow;

import java.util.List;

/** A graph held as lists. */
record EdgeLists(List<List<Integer>> edges) implements FlowGraph {
  @Override
  public int blockCount() {
    return edges.size();
  }

  @Override
  public List<Integer> successors(int block) {
    return edges.get(block);
  }
}
