package dev.hotloop.divergence.code;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.flow.Dominators;
import dev.hotloop.core.code.flow.FlowGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a warp visits a function's blocks. Each edge leads forwards, or back to the
 * head of a cycle around it, and a cycle's blocks are together. So lanes that took different ways
 * meet at the first block that they share in the same iteration, and a cycle is left only once none
 * of them goes round. The analysis and the simulator both rest on this.
 */
public final class Schedule {
  public static final int UNREACHED = -1;

  /** The blocks from one position to another, both included. The first is its head. */
  public static final class Cycle {
    private final @Nullable Cycle parent;
    private final int first;
    private int last;
    private boolean irreducible;

    private Cycle(@Nullable Cycle parent, int first) {
      this.parent = parent;
      this.first = first;
    }

    public @Nullable Cycle parent() {
      return parent;
    }

    public int first() {
      return first;
    }

    public int last() {
      return last;
    }

    public boolean holds(int position) {
      return position >= first && position <= last;
    }

    /** The outermost cycle with several entries that this one is, or lies in. */
    public @Nullable Cycle outermostIrreducible() {
      Cycle found = null;
      for (Cycle cycle = this; cycle != null; cycle = cycle.parent) {
        found = cycle.irreducible ? cycle : found;
      }
      return found;
    }
  }

  private final Dominators dominators;
  private final List<Integer> order = new ArrayList<>();
  private final int[] positions;
  private final @Nullable Cycle[] innermost;

  public Schedule(FlowGraph graph) {
    dominators = new Dominators(graph);
    positions = new int[graph.blockCount()];
    innermost = new Cycle[graph.blockCount()];
    Arrays.fill(positions, UNREACHED);
    var reached = new LinkedHashSet<Integer>();
    for (int block : dominators.reversePostorder()) {
      if (block == 0 || reached.contains(dominators.immediateDominator(block))) {
        reached.add(block);
      }
    }
    place(List.copyOf(reached), null);
  }

  /** Searching backwards in reverse postorder finds the strong components in topological order. */
  private void place(List<Integer> blocks, @Nullable Cycle around) {
    var rank = new HashMap<Integer, Integer>();
    blocks.forEach(block -> rank.put(block, rank.size()));
    var left = new HashSet<>(blocks);
    for (int head : blocks) {
      if (!left.remove(head)) {
        continue;
      }
      var members = new ArrayList<>(List.of(head));
      for (int i = 0; i < members.size(); i++) {
        predecessors(members.get(i)).stream().filter(left::remove).forEach(members::add);
      }
      boolean cyclic = members.size() > 1 || predecessors(head).contains(head);
      Cycle cycle = cyclic ? new Cycle(around, order.size()) : around;
      positions[head] = order.size();
      innermost[head] = cycle;
      order.add(head);
      if (cyclic && cycle != null) {
        var inside = new HashSet<>(members);
        List<Integer> body =
            members.stream()
                .skip(1)
                .sorted(Comparator.comparing(block -> requireNonNull(rank.get(block))))
                .toList();
        cycle.irreducible =
            body.stream().anyMatch(block -> !inside.containsAll(predecessors(block)));
        place(body, cycle);
        cycle.last = order.size() - 1;
      }
    }
  }

  /** The blocks that the entry reaches. */
  public List<Integer> order() {
    return order;
  }

  public int position(int block) {
    return positions[block];
  }

  /** The innermost cycle that holds a block. */
  public @Nullable Cycle cycle(int block) {
    return innermost[block];
  }

  /** Those that the entry reaches. */
  public List<Integer> predecessors(int block) {
    return dominators.predecessors(block);
  }

  public int immediateDominator(int block) {
    return dominators.immediateDominator(block);
  }
}
