package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Value;

/**
 * How many instructions a warp issues for one of IR. Those that make no code of their own count 0.
 */
public final class Issues {
  private static final int WIDEST_ACCESS = 16;

  private Issues() {}

  public static int of(Unit unit, Instruction instruction) {
    return switch (instruction.op()) {
      case PHI, ALLOCA, BITCAST, ADDRSPACECAST, PTRTOINT, INTTOPTR, FREEZE, UNREACHABLE -> 0;
      case EXTRACTVALUE, INSERTVALUE, SHUFFLEVECTOR -> 0;
      case EXTRACTELEMENT, INSERTELEMENT ->
          instruction.operands().getLast() instanceof Value.Local ? 1 : 0;
      // A constant offset becomes part of the access.
      case GETELEMENTPTR ->
          (int)
              instruction.operands().stream().skip(1).filter(Value.Local.class::isInstance).count();
      case BR -> instruction.blocks().size() - 1;
      // A comparison and a jump for each case.
      case SWITCH -> 2 * (instruction.blocks().size() - 1);
      case LOAD -> (int) Math.ceilDiv(instruction.type().bytes(), WIDEST_ACCESS);
      case STORE -> (int) Math.ceilDiv(instruction.operand(0).type().bytes(), WIDEST_ACCESS);
      default ->
          unit.is(instruction, Builtin.Kind.HINT)
              ? 0
              : Routines.length(unit, instruction) * (int) Math.max(1, instruction.type().count());
    };
  }
}
