package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.Node;
import dev.hotloop.core.code.ir.Opcode;
import java.util.List;

/**
 * Walks a program from one function with plausible numbers, and adds up what it is expected to do.
 * Branches on data are shared out by probability and loops are sampled, so the walk takes about as
 * long for any size of input.
 */
final class Walker {
  private static final int SAMPLES = 32;
  private static final double NEGLIGIBLE = 1e-12;

  /** Past this many instructions, each loop gets one sample and each function one walk. */
  private static final long FUEL = 150_000;

  private static final int MOST_GATHERED_LANES = 16;
  private static final double BULK_BYTES_A_CYCLE = 24;
  private static final double BULK_CALL_CYCLES = 10;
  private static final double INLINE_BULK_BYTES = 128;
  private static final double MOST_BULK_BYTES = 1e9;

  final Memory memory;
  private final Calls calls;
  private final LoopSampler loops = new LoopSampler(this);
  private final long fuel;
  private long walked;

  /** The share is this walk's part of the effort that a module may take. */
  Walker(Program program, double share) {
    memory = new Memory(program.module());
    calls = new Calls(program, this);
    fuel = (long) (FUEL * share);
  }

  Work from(int function) {
    Work work = calls.enterRoot(function, SAMPLES);
    work.schedule(0);
    return work;
  }

  boolean isTired() {
    return walked > fuel;
  }

  void walk(Sweep sweep) {
    Frame frame = sweep.frame;
    Structure structure = frame.routine.structure;
    List<Integer> members = sweep.nest.members;
    for (int i = 0; i < members.size(); i++) {
      frame.clearArrivals(members.get(i));
    }
    if (structure.nestOf(sweep.nest.entry) == sweep.nest) {
      walkBlock(sweep.nest.entry, 1, sweep);
    }
    for (int i = 0; i < members.size(); i++) {
      int block = members.get(i);
      double mass = frame.mass(block);
      if (mass > NEGLIGIBLE && block != sweep.nest.entry) {
        Nest child = structure.childAround(block, sweep.nest);
        if (child == sweep.nest) {
          walkBlock(block, mass, sweep);
        } else {
          loops.visit(child, mass, sweep);
        }
      }
    }
  }

  private void walkBlock(int block, double mass, Sweep sweep) {
    Frame frame = sweep.frame;
    sweep.work.straight.addBlock(frame.routine.cost(block), mass);
    Node[] nodes = frame.routine.walked(block);
    walked += nodes.length + 1;
    for (Node node : nodes) {
      switch (node.opcode()) {
        case PHI -> {
          if (block != sweep.nest.entry) {
            frame.set(node, frame.merge(node, frame.arrivals(block)));
          }
          if (node.type().bits() == 1) {
            frame.set(node, unlessCounted(node, frame.get(node), sweep));
          }
        }
        case COMPARE ->
            frame.set(node, unlessCounted(node, Arithmetic.evaluate(node, frame), sweep));
        case FLOAT_COMPARE ->
            frame.set(node, Conditions.compareFloats(node, Value.allLevels(frame.depth)));
        case LOAD, MASKED_LOAD, GATHER -> {
          Value address = access(node, 0, mass, sweep);
          if (node.type().kind() != Node.Kind.FLOAT) {
            frame.set(node, memory.load(node, address, frame));
          }
        }
        case STORE, MASKED_STORE, SCATTER ->
            memory.store(node.operand(0), access(node, 1, mass, sweep), frame);
        case COPY_MEMORY, SET_MEMORY -> bulk(node, mass, sweep);
        case ALLOCA ->
            frame.set(
                node,
                memory.allocate((double) node.number() * (double) frame.get(node.operand(0)).now));
        case CALL -> frame.set(node, calls.call(node, mass, sweep));
        case RETURN -> frame.result = node.operandCount() == 0 ? null : frame.get(node.operand(0));
        case BRANCH, SWITCH, INDIRECT_BRANCH -> {}
        default -> frame.set(node, Arithmetic.evaluate(node, frame));
      }
    }
    Branches.follow(frame.routine.structure.block(block).getLast(), mass, sweep);
  }

  private static Value unlessCounted(Node node, Value value, Sweep sweep) {
    for (int i = 0; i < sweep.counted.size(); i++) {
      if (sweep.counted.get(i).compare() == node) {
        return sweep.counted.get(i).staying();
      }
    }
    return value;
  }

  /** Computes a slice of a loop, apart from any way through it and at no cost to the program. */
  void compute(List<Node> slice, Frame frame) {
    walked += slice.size();
    for (int i = 0; i < slice.size(); i++) {
      Node node = slice.get(i);
      frame.set(
          node,
          switch (node.opcode()) {
            case PHI -> anyWay(node, frame);
            case LOAD -> memory.load(node, frame.get(node.operand(0)), frame);
            case CALL ->
                calls.call(node, 0, new Sweep(frame, frame.routine.structure.top, 1, List.of(), 0));
            default -> Arithmetic.evaluate(node, frame);
          });
    }
  }

  private static Value anyWay(Node phi, Frame frame) {
    Value value = frame.get(phi.operand(0));
    for (int i = 1; i < phi.operandCount(); i++) {
      value = Arithmetic.either(phi, value, frame.get(phi.operand(i)), 0.5, 0);
    }
    return value;
  }

  private Value access(Node node, int pointer, double mass, Sweep sweep) {
    Value address = sweep.frame.get(node.operand(pointer));
    int depth = sweep.frame.depth;
    if (depth > 0) {
      Node.Type type = Core.typeOf(node);
      boolean apart = node.opcode() == Opcode.GATHER || node.opcode() == Opcode.SCATTER;
      int parts = apart ? Math.min(type.lanes(), MOST_GATHERED_LANES) : 1;
      double bytes = Math.max(1, type.bits() / 8.0 * type.lanes() / parts);
      double range = address.scatter == 0 ? 0 : memory.range(address);
      for (int part = 0; part < parts; part++) {
        long shift = address.step(depth - 1) / parts * part;
        sweep.work.traffic.add(new Stream(address, shift, bytes, range, depth), mass);
      }
    }
    return address;
  }

  private void bulk(Node node, double mass, Sweep sweep) {
    Frame frame = sweep.frame;
    double bytes = (double) frame.get(node.operand(2)).now;
    bytes = bytes > 0 && bytes < MOST_BULK_BYTES ? bytes : Value.LENGTH;
    boolean inline = node.operand(2).opcode() == Opcode.INTEGER && bytes <= INLINE_BULK_BYTES;
    sweep.work.straight.add(Count.BULK_BYTES, mass * bytes);
    sweep.work.straight.add(
        Count.LIBRARY_CYCLES,
        mass * (bytes / BULK_BYTES_A_CYCLE + (inline ? 0 : BULK_CALL_CYCLES)));
    memory.forget(frame.get(node.operand(0)));
    for (int i = 0; i < (node.opcode() == Opcode.COPY_MEMORY ? 2 : 1); i++) {
      Value address = frame.get(node.operand(i));
      sweep.work.traffic.add(
          new Stream(address, 0, bytes, memory.range(address), frame.depth), mass);
    }
  }
}
