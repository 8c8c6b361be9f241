package dev.hotloop.divergence.code;

import dev.hotloop.core.code.Origin;
import dev.hotloop.core.code.ir.IrFunction;
import dev.hotloop.core.code.ir.IrInstruction;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A function with a body, and where its instructions come from. */
public final class Body {
  private final int index;
  private final String name;
  private final SsaFunction code;
  private final Schedule schedule;
  private final List<IrInstruction> outline;
  private final List<List<Instruction>> users = new ArrayList<>();

  Body(int index, String name, SsaFunction code, IrFunction outline) {
    this.index = index;
    this.name = name;
    this.code = code;
    this.outline =
        outline.blocks().stream().flatMap(block -> block.instructions().stream()).toList();
    schedule = new Schedule(code);
    for (int id = 0; id < code.valueCount(); id++) {
      users.add(new ArrayList<>(2));
    }
    for (Instruction user : code.instructions()) {
      for (Value operand : user.operands()) {
        if (operand instanceof Value.Local local) {
          users.get(local.id()).add(user);
        }
      }
    }
  }

  /** Among the module's functions. */
  public int index() {
    return index;
  }

  /** As the source has it, with template arguments. */
  public String name() {
    return name;
  }

  public SsaFunction code() {
    return code;
  }

  public Schedule schedule() {
    return schedule;
  }

  public List<Instruction> users(int id) {
    return users.get(id);
  }

  public Origin origin(Instruction instruction) {
    return outline.get(instruction.id() - code.parameters().size()).origin();
  }

  /** In the module's listing, from 1. */
  public int irLine(Instruction instruction) {
    return outline.get(instruction.id() - code.parameters().size()).line();
  }

  /** The instructions that the entry reaches, in the order of the schedule. */
  public Stream<Instruction> reached() {
    return schedule.order().stream().flatMap(block -> code.block(block).stream());
  }
}
