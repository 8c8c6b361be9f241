package dev.hotloop.divergence.run;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.analysis.Uniformity;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A kernel and the functions that it may call, ready to run one launch. */
final class Program {
  record BlockSite(Body body, int block, int issues) {}

  final Unit unit;
  final Layout layout;
  final Grid grid;
  final Code kernel;
  final List<BlockSite> blocks = new ArrayList<>();
  final List<Profile.Site> accesses = new ArrayList<>();
  private final Map<Long, Code> functions = new HashMap<>();

  /** With {@code everyLane}, nothing that the analysis found about values is used. */
  Program(Unit unit, Uniformity uniformity, Layout layout, Grid grid, boolean everyLane) {
    this.unit = unit;
    this.layout = layout;
    this.grid = grid;
    for (Body body : uniformity.bodies()) {
      var registers =
          new Registers(
              layout,
              id -> !everyLane && uniformity.needsOneRegister(body, id),
              grid.threads().width());
      functions.put((long) body.index(), new Lowering(this, body, registers).lower());
    }
    kernel = requireNonNull(functions.get((long) uniformity.bodies().getFirst().index()));
  }

  int addBlock(Body body, int block, int issues) {
    blocks.add(new BlockSite(body, block, issues));
    return blocks.size() - 1;
  }

  int addAccess(Body body, Instruction access) {
    accesses.add(new Profile.Site(body, access.id()));
    return accesses.size() - 1;
  }

  Code codeAt(long address, int lane) {
    Code code = functions.get(Memory.functionAt(address));
    if (code == null) {
      throw new Fault(
          lane,
          "calls through a pointer that leads to no function of this file",
          "Check the pointer.");
    }
    return code;
  }
}
