package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Body;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Issues;
import dev.hotloop.divergence.code.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns one function into steps. What is not known here fails only if a thread gets to it. */
final class Lowering {
  private final Program program;
  private final Unit unit;
  private final Body body;
  private final Registers registers;
  private final ValueSteps values;
  private final MemorySteps memory;
  private final WarpSteps warps;
  private final FlowSteps flow;

  Lowering(Program program, Body body, Registers registers) {
    this.program = program;
    this.unit = program.unit;
    this.body = body;
    this.registers = registers;
    values = new ValueSteps(registers);
    memory = new MemorySteps(registers);
    warps = new WarpSteps(registers, program.layout, program.grid);
    flow = new FlowSteps(program, body, registers);
  }

  Code lower() {
    List<Code.Block> blocks = body.schedule().order().stream().map(this::block).toList();
    var parameters = new ArrayList<List<Register>>();
    for (SsaFunction.Parameter parameter : body.code().parameters()) {
      try {
        parameters.add(registers.of(new Value.Local(parameters.size(), parameter.type())));
      } catch (Fault _) {
        // Whatever passes or uses it fails for the same reason.
        parameters.add(List.of());
      }
    }
    long[] template = registers.template();
    return new Code(body, blocks, parameters, template::clone, flow.edgeCount());
  }

  private Code.Block block(int block) {
    int issues = body.code().block(block).stream().mapToInt(each -> Issues.of(unit, each)).sum();
    int number = program.addBlock(body, block, issues);
    var steps = new ArrayList<Step>();
    var origins = new ArrayList<Instruction>();
    var copies = new LinkedHashMap<Integer, List<Step>>();
    for (Instruction instruction : body.code().block(block)) {
      List<Step> own;
      try {
        own = instruction.op() == Op.PHI ? phi(instruction, copies) : steps(instruction, number);
      } catch (Fault fault) {
        own = failing(fault);
      }
      steps.addAll(own);
      own.forEach(_ -> origins.add(instruction));
    }
    var arrivals = new ArrayList<Code.Arrival>();
    copies.forEach((from, all) -> arrivals.add(new Code.Arrival(flow.edge(from, block), all)));
    return new Code.Block(number, issues, body.schedule().cycle(block), steps, origins, arrivals);
  }

  private static List<Step> failing(Fault fault) {
    return List.of(_ -> {
      throw fault;
    });
  }

  /** A phi that another of its block reads must keep its old value until all have been read. */
  private List<Step> phi(Instruction phi, Map<Integer, List<Step>> copies) {
    List<Register> out = registers.of(phi);
    boolean read =
        body.users(phi.id()).stream()
            .anyMatch(user -> user.op() == Op.PHI && user.block() == phi.block());
    List<Register> landing =
        read ? out.stream().map(leaf -> registers.fresh(leaf.single())).toList() : out;
    for (int i = 0; i < phi.blocks().size(); i++) {
      copies
          .computeIfAbsent(phi.blocks().get(i), _ -> new ArrayList<>())
          .addAll(ValueSteps.copies(landing, registers.of(phi.operand(i))));
    }
    return read ? ValueSteps.copies(out, landing) : List.of();
  }

  private List<Step> steps(Instruction instruction, int blockNumber) {
    return switch (instruction.op()) {
      case BR, SWITCH -> List.of(flow.jump(instruction, blockNumber));
      case RET -> List.of(flow.leave(instruction));
      case UNREACHABLE ->
          failing(
              new Fault(
                  -1,
                  "reached code that the compiler took to be unreachable",
                  "Look for undefined behaviour before it."));
      case FENCE -> List.of();
      case ALLOCA -> List.of(memory.allocate(instruction, "a private array"));
      case LOAD ->
          List.of(
              memory.load(
                  instruction,
                  registers.scalar(instruction.operand(0)),
                  program.addAccess(body, instruction)));
      case STORE ->
          List.of(
              memory.store(
                  instruction.operand(0).type(),
                  registers.of(instruction.operand(0)),
                  registers.scalar(instruction.operand(1)),
                  program.addAccess(body, instruction)));
      case ATOMICRMW, CMPXCHG -> List.of(memory.atomic(instruction));
      case CALL ->
          unit.builtin(instruction)
              .map(builtin -> builtin(builtin, instruction))
              .orElseGet(() -> List.of(flow.call(instruction)));
      default -> values.of(instruction);
    };
  }

  private List<Step> builtin(Builtin builtin, Instruction call) {
    return switch (builtin.kind()) {
      case HINT, SYNC, PRINT -> List.of();
      case TRAP ->
          failing(
              new Fault(
                  -1,
                  builtin.name(),
                  "Check the launch's arguments against what the kernel expects."));
      case UNKNOWN ->
          failing(
              Fault.unknown(
                  builtin.name().contains(" ")
                      ? builtin.name()
                      : "the function `" + unit.name(builtin.name()) + "`"));
      case PURE -> values.ofPure(builtin, call);
      case ATOMIC, COPY, FILL, READ, WRITE, TWO_RESULTS -> memory.of(builtin, call);
      default -> List.of(warps.of(builtin, call));
    };
  }
}
