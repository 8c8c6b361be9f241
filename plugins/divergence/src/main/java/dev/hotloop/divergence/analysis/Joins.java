package dev.hotloop.divergence.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.flow.Dominators;
import dev.hotloop.core.code.flow.FlowGraph;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds where lanes that a branch has split meet again, and the cycles that they leave at different
 * times. It works on an acyclic picture of one pass over the function, in which each cycle ends in
 * a node for "goes round", which leads to all the cycle's exits.
 */
final class Joins {
  /**
   * What a divergent branch brings about.
   *
   * @param blocks where lanes from different edges run on together
   * @param heads those of cycles that lanes go round by different edges
   * @param torn cycles that lanes leave in different iterations
   * @param tangled cycles with several entries that split lanes get into
   * @param returns whether lanes leave the function by different returns
   */
  record Effect(
      List<Integer> blocks,
      List<Integer> heads,
      List<Schedule.Cycle> torn,
      List<Schedule.Cycle> tangled,
      boolean returns) {}

  private static final int JOINED = -1;
  private static final int NO_BLOCK = -1;

  /** A block; or, without one, the end of a cycle; or, without either, the function's exit. */
  private record Node(int block, Schedule.@Nullable Cycle cycle) {}

  private final Body body;
  private final Schedule schedule;
  private final List<Node> nodes = new ArrayList<>();
  private final int[] nodeOfBlock;
  private final Map<Schedule.Cycle, Integer> endOf = new HashMap<>();
  private final List<List<Integer>> edges = new ArrayList<>();
  private final List<List<Integer>> frontiers = new ArrayList<>();

  Joins(Body body) {
    this.body = body;
    schedule = body.schedule();
    nodeOfBlock = new int[body.code().blockCount()];
    for (int block : schedule.order()) {
      nodeOfBlock[block] = nodes.size();
      nodes.add(new Node(block, schedule.cycle(block)));
      for (var cycle = schedule.cycle(block);
          cycle != null && cycle.last() == schedule.position(block);
          cycle = cycle.parent()) {
        endOf.put(cycle, nodes.size());
        nodes.add(new Node(NO_BLOCK, cycle));
      }
    }
    nodes.add(new Node(NO_BLOCK, null));
    nodes.forEach(_ -> {
      edges.add(new ArrayList<>());
      frontiers.add(new ArrayList<>());
    });
    schedule.order().forEach(this::link);
    findFrontiers();
  }

  private void link(int block) {
    if (body.code().terminator(block).op() == Op.RET) {
      edges.get(nodeOfBlock[block]).add(nodes.size() - 1);
    }
    for (int next : body.code().successors(block)) {
      int position = schedule.position(next);
      int target =
          position > schedule.position(block)
              ? nodeOfBlock[next]
              : requireNonNull(endOf.get(schedule.cycle(next)));
      edges.get(nodeOfBlock[block]).add(target);
      for (var left = schedule.cycle(block);
          left != null && !left.holds(position);
          left = left.parent()) {
        edges.get(requireNonNull(endOf.get(left))).add(target);
      }
    }
  }

  private void findFrontiers() {
    var dominators = new Dominators(FlowGraph.of(edges));
    for (int node = 0; node < nodes.size(); node++) {
      for (int from : dominators.predecessors(node)) {
        for (int above = from;
            above != dominators.immediateDominator(node);
            above = dominators.immediateDominator(above)) {
          List<Integer> frontier = frontiers.get(above);
          if (!frontier.isEmpty() && frontier.getLast() == node) {
            break;
          }
          frontier.add(node);
        }
      }
    }
  }

  /**
   * Gives each way out of the block a label, and passes the labels on until one is left. A node
   * keeps its label through all that it dominates, so labels leap to its dominance frontier.
   */
  Effect ofBranchIn(int block) {
    var blocks = new ArrayList<Integer>();
    var heads = new ArrayList<Integer>();
    var torn = new LinkedHashSet<Schedule.Cycle>();
    var tangled = new LinkedHashSet<Schedule.Cycle>();
    boolean returns = false;
    var pending = new TreeMap<Integer, Integer>();
    edges.get(nodeOfBlock[block]).forEach(next -> pending.put(next, next + nodes.size()));
    irreducibleAround(schedule.cycle(block)).ifPresent(tangled::add);
    while (!pending.isEmpty()) {
      Map.Entry<Integer, Integer> next = pending.pollFirstEntry();
      Node node = nodes.get(next.getKey());
      boolean joined = next.getValue() == JOINED;
      if (joined || !pending.isEmpty()) {
        irreducibleAround(node.cycle()).ifPresent(tangled::add);
      }
      if (joined) {
        if (node.block() != NO_BLOCK) {
          blocks.add(node.block());
        } else if (node.cycle() != null) {
          heads.add(schedule.order().get(node.cycle().first()));
        } else {
          returns = true;
        }
        for (var cycle = schedule.cycle(block);
            cycle != null && requireNonNull(endOf.get(cycle)) < next.getKey();
            cycle = cycle.parent()) {
          torn.add(cycle);
        }
      }
      if (!pending.isEmpty()) {
        int label = joined ? next.getKey() : next.getValue();
        frontiers
            .get(next.getKey())
            .forEach(to -> pending.merge(to, label, (a, b) -> a.equals(b) ? a : JOINED));
      }
    }
    return new Effect(blocks, heads, List.copyOf(torn), List.copyOf(tangled), returns);
  }

  private static Optional<Schedule.Cycle> irreducibleAround(Schedule.@Nullable Cycle cycle) {
    return Optional.ofNullable(cycle == null ? null : cycle.outermostIrreducible());
  }
}
