package dev.hotloop.core.code.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Which blocks lie on every path to which others, by Cooper, Harvey and Kennedy's iteration.
 *
 * <p>Machine code has blocks that the entry does not reach, as in the cold part of a function. Each
 * of them that is still unreached, in order, becomes the root of a region of its own. Edges between
 * regions are ignored, so such blocks never disturb the entry's region.
 */
public final class Dominators {
  /** The immediate dominator of a root. */
  public static final int NONE = -1;

  private final int[] root;
  private final int[] postorder;
  private final int[] immediate;
  private final List<Integer> reversePostorder = new ArrayList<>();
  private final List<List<Integer>> predecessors = new ArrayList<>();

  public Dominators(FlowGraph graph) {
    int count = graph.blockCount();
    root = new int[count];
    postorder = new int[count];
    immediate = new int[count];
    Arrays.fill(root, NONE);
    Arrays.fill(immediate, NONE);
    for (int block = 0; block < count; block++) {
      predecessors.add(new ArrayList<>());
      if (root[block] == NONE) {
        search(graph, block);
      }
    }
    Collections.reverse(reversePostorder);
    for (int block = 0; block < count; block++) {
      for (int successor : graph.successors(block)) {
        if (root[successor] == root[block]) {
          predecessors.get(successor).add(block);
        }
      }
    }
    solve();
  }

  public int immediateDominator(int block) {
    return root[block] == block ? NONE : immediate[block];
  }

  /** Every block dominates itself. */
  public boolean dominates(int dominator, int block) {
    int above = block;
    while (above != NONE && postorder[above] < postorder[dominator]) {
      above = immediateDominator(above);
    }
    return above == dominator;
  }

  /** Every block, each after its dominators. */
  public List<Integer> reversePostorder() {
    return reversePostorder;
  }

  /** The block's index in that order. */
  int rank(int block) {
    return postorder.length - 1 - postorder[block];
  }

  /** Those in the block's own region. */
  public List<Integer> predecessors(int block) {
    return predecessors.get(block);
  }

  private void search(FlowGraph graph, int start) {
    record Visit(int block, Iterator<Integer> successors) {}
    var path = new ArrayDeque<Visit>();
    root[start] = start;
    immediate[start] = start;
    path.push(new Visit(start, graph.successors(start).iterator()));
    while (!path.isEmpty()) {
      Visit visit = path.getFirst();
      if (visit.successors().hasNext()) {
        int next = visit.successors().next();
        if (root[next] == NONE) {
          root[next] = start;
          path.push(new Visit(next, graph.successors(next).iterator()));
        }
      } else {
        postorder[visit.block()] = reversePostorder.size();
        reversePostorder.add(path.pop().block());
      }
    }
  }

  private void solve() {
    // Deepest first, so that a block with a predecessor on each level of a long chain climbs it
    // once.
    List<List<Integer>> sources =
        predecessors.stream()
            .map(all ->
                all.size() <= 2
                    ? all
                    : all.stream()
                        .sorted(Comparator.comparingInt(block -> postorder[block]))
                        .toList())
            .toList();
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int block : reversePostorder) {
        if (root[block] == block) {
          continue;
        }
        int common = NONE;
        for (int predecessor : sources.get(block)) {
          if (immediate[predecessor] != NONE) {
            common = common == NONE ? predecessor : commonDominator(common, predecessor);
          }
        }
        changed |= immediate[block] != common;
        immediate[block] = common;
      }
    }
  }

  private int commonDominator(int first, int second) {
    int a = first;
    int b = second;
    while (a != b) {
      if (postorder[a] < postorder[b]) {
        a = immediate[a];
      } else {
        b = immediate[b];
      }
    }
    return a;
  }
}
