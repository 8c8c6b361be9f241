package dev.hotloop.divergence.analysis;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.flow.Dominators;
import dev.hotloop.core.code.flow.FlowGraph;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds barriers that only some threads of a block may reach. */
public final class Barriers {
  /**
   * A barrier, or a call that leads to one, under a divergent branch.
   *
   * @param othersReturn whether the threads that miss it leave the kernel at once
   */
  public record Hazard(Body body, Instruction barrier, Instruction branch, boolean othersReturn) {}

  private Barriers() {}

  /** A barrier concerns a whole block, so the facts must be those for any block shape. */
  public static List<Hazard> find(Uniformity uniformity) {
    Unit unit = uniformity.unit;
    var waiting = new HashSet<Body>();
    Predicate<Instruction> waits =
        each ->
            unit.is(each, Builtin.Kind.BARRIER)
                || unit.callee(each).filter(waiting::contains).isPresent();
    for (int before = -1; before < waiting.size(); ) {
      before = waiting.size();
      uniformity.bodies().stream()
          .filter(body -> body.reached().anyMatch(waits))
          .forEach(waiting::add);
    }
    var hazards = new ArrayList<Hazard>();
    for (Body body : uniformity.bodies()) {
      if (waiting.contains(body)) {
        Map<Integer, Hazard> controlled = controlledBlocks(uniformity, body);
        body.reached()
            .filter(each -> waits.test(each) && controlled.containsKey(each.block()))
            .forEach(barrier -> {
              Hazard control = requireNonNull(controlled.get(barrier.block()));
              hazards.add(new Hazard(body, barrier, control.branch(), control.othersReturn()));
            });
      }
    }
    return hazards;
  }

  /**
   * The blocks between a divergent branch and its post-dominator, each with the worst such branch.
   */
  private static Map<Integer, Hazard> controlledBlocks(Uniformity uniformity, Body body) {
    SsaFunction code = body.code();
    // Node 0 is the exit, and block b is node b + 1.
    var reversed = new ArrayList<List<Integer>>();
    reversed.add(
        body.reached().filter(each -> each.op() == Op.RET).map(each -> each.block() + 1).toList());
    for (int block = 0; block < code.blockCount(); block++) {
      reversed.add(body.schedule().predecessors(block).stream().map(from -> from + 1).toList());
    }
    var postDominators = new Dominators(FlowGraph.of(reversed));
    List<Hazard> branches =
        body.reached()
            .filter(each -> each.decides() && uniformity.diverges(body, each))
            .map(branch ->
                new Hazard(
                    body,
                    branch,
                    branch,
                    code.kernel()
                        && branch.blocks().stream().anyMatch(next -> onlyReturns(code, next))))
            .sorted(Comparator.comparing(Hazard::othersReturn))
            .toList();
    var controlled = new HashMap<Integer, Hazard>();
    for (Hazard hazard : branches) {
      int meeting = postDominators.immediateDominator(hazard.branch().block() + 1) - 1;
      var open = new ArrayDeque<>(hazard.branch().blocks());
      while (!open.isEmpty()) {
        int block = open.pop();
        if (block != meeting && controlled.putIfAbsent(block, hazard) == null) {
          open.addAll(code.successors(block));
        }
      }
    }
    return controlled;
  }

  private static boolean onlyReturns(SsaFunction code, int block) {
    return code.block(block).getFirst().op() == Op.RET;
  }
}
