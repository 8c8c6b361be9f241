package dev.hotloop.divergence.run;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.IntegerMaths;
import dev.hotloop.divergence.code.Lane;
import dev.hotloop.divergence.code.Maths;
import java.util.Arrays;
import java.util.List;

/** The steps that read and write memory. Lanes take their turns in rising order. */
final class MemorySteps {
  static final int UNCOUNTED = -1;

  /** By the operation's number in LLVM's C API. */
  private static final List<String> ATOMICS =
      List.of(
          "xchg",
          "add",
          "sub",
          "and",
          "nand",
          "or",
          "xor",
          "max",
          "min",
          "umax",
          "umin",
          "fadd",
          "fsub",
          "fmax",
          "fmin",
          "wrapping_inc",
          "wrapping_dec");

  private final Registers registers;

  MemorySteps(Registers registers) {
    this.registers = registers;
  }

  /** A value in memory. A vector of three is shorter there than in an array. */
  private static final class Shape {
    final int[] offsets;
    final int[] sizes;
    final long[] masks;
    final int bytes;

    Shape(Type type) {
      List<Type.Leaf> leaves = Registers.leaves(type);
      if (type.kind() == Type.Kind.VECTOR && type.element().bits() % Byte.SIZE != 0) {
        throw Fault.unknown("a vector of bits in memory");
      }
      offsets = leaves.stream().mapToInt(leaf -> (int) leaf.offset()).toArray();
      sizes =
          leaves.stream().mapToInt(leaf -> Math.ceilDiv(leaf.type().bits(), Byte.SIZE)).toArray();
      masks = leaves.stream().mapToLong(leaf -> Bits.mask(leaf.type().bits())).toArray();
      bytes = leaves.isEmpty() ? 0 : offsets[offsets.length - 1] + sizes[sizes.length - 1];
    }
  }

  Step load(Instruction load, Register pointer, int access) {
    var shape = new Shape(load.type());
    Register[] out = registers.of(load).toArray(Register[]::new);
    return warp -> {
      long[] slots = warp.slots;
      Region region = null;
      long mask = 0;
      int before = 0;
      for (int i = 0, count = out.length == 0 ? 0 : warp.countFor(out[0]); i < count; i++) {
        int lane = warp.lanes[i];
        long address = slots[pointer.at(lane)];
        // Lanes that read one address get one value, even while another core writes there.
        if (region != null && region.laneStride == 0 && address == warp.tally.addresses[before]) {
          for (Register leaf : out) {
            slots[leaf.at(lane)] = slots[leaf.at(before)];
          }
        } else {
          region = warp.memory.find(address, shape.bytes, lane, "reads");
          for (int leaf = 0; leaf < out.length; leaf++) {
            slots[out[leaf].at(lane)] =
                region.read(warp.memory.at + shape.offsets[leaf], shape.sizes[leaf])
                    & shape.masks[leaf];
          }
        }
        warp.tally.addresses[lane] = address;
        mask |= 1L << lane;
        before = lane;
      }
      if (region != null && access != UNCOUNTED) {
        warp.tally.access(access, region, mask, shape.bytes);
      }
    };
  }

  Step store(Type type, List<Register> value, Register pointer, int access) {
    var shape = new Shape(type);
    Register[] from = value.toArray(Register[]::new);
    return warp -> {
      long[] slots = warp.slots;
      Region region = null;
      for (int i = 0; i < warp.count; i++) {
        int lane = warp.lanes[i];
        warp.tally.addresses[lane] = slots[pointer.at(lane)];
        region = warp.memory.find(slots[pointer.at(lane)], shape.bytes, lane, "writes");
        for (int leaf = 0; leaf < from.length; leaf++) {
          region.write(
              warp.memory.at + shape.offsets[leaf], shape.sizes[leaf], slots[from[leaf].at(lane)]);
        }
      }
      if (region != null && access != UNCOUNTED) {
        warp.tally.access(access, region, warp.mask, shape.bytes);
      }
    };
  }

  Step allocate(Instruction alloca, String name) {
    if (!(alloca.operand(0) instanceof Value.Scalar count)) {
      throw Fault.unknown("a private array of variable length");
    }
    Register out = registers.of(alloca).getFirst();
    return warp -> {
      long address = warp.memory.allocate(name, count.bits() * alloca.number());
      for (int i = 0; i < warp.count; i++) {
        warp.slots[out.at(warp.lanes[i])] = address;
      }
    };
  }

  Step atomic(Instruction instruction) {
    if (instruction.op() == Op.CMPXCHG) {
      return atomic(instruction, instruction.operands(), "cmpxchg", false);
    }
    if (instruction.number() >= ATOMICS.size() || !instruction.type().isScalar()) {
      throw Fault.unknown("this kind of atomic operation");
    }
    return atomic(
        instruction, instruction.operands(), ATOMICS.get((int) instruction.number()), false);
  }

  private Step atomic(
      Instruction instruction, List<Value> operands, String name, boolean unsigned) {
    List<Register> out = registers.of(instruction);
    Type type =
        out.isEmpty()
            ? operands.get(1).type()
            : Registers.leaves(instruction.type()).getFirst().type();
    Lane update =
        update(
            type.kind() == Type.Kind.REAL && name.equals("add") ? "fadd" : name,
            type.bits(),
            unsigned);
    int bytes = type.bits() / Byte.SIZE;
    Register pointer = registers.scalar(operands.getFirst());
    Register first = registers.scalar(operands.get(Math.min(1, operands.size() - 1)));
    Register second = registers.scalar(operands.getLast());
    return warp -> {
      for (int i = 0; i < warp.count; i++) {
        int lane = warp.lanes[i];
        Region region = warp.memory.find(warp.get(pointer, lane), bytes, lane, "updates memory");
        long old;
        synchronized (region) {
          old = region.read(warp.memory.at, bytes);
          region.write(
              warp.memory.at,
              bytes,
              update.apply(old, warp.get(first, lane), warp.get(second, lane)));
        }
        if (!out.isEmpty()) {
          warp.slots[out.getFirst().at(lane)] = old;
        }
        if (out.size() > 1) {
          warp.slots[out.get(1).at(lane)] = old == warp.get(first, lane) ? 1 : 0;
        }
      }
    };
  }

  private static Lane update(String name, int bits, boolean unsigned) {
    return switch (name) {
      case "load" -> (old, _, _) -> old;
      case "xchg", "exch", "exchange", "store" -> (_, value, _) -> value;
      case "cmpxchg", "cas" -> (old, expected, value) -> old == expected ? value : old;
      case "add" -> (old, value, _) -> old + value;
      case "sub" -> (old, value, _) -> old - value;
      case "inc" -> (old, _, _) -> old + 1;
      case "dec" -> (old, _, _) -> old - 1;
      case "and" -> (old, value, _) -> old & value;
      case "nand" -> (old, value, _) -> ~(old & value);
      case "or" -> (old, value, _) -> old | value;
      case "xor" -> (old, value, _) -> old ^ value;
      case "wrapping_inc" -> (old, value, _) -> Long.compareUnsigned(old, value) >= 0 ? 0 : old + 1;
      case "wrapping_dec" ->
          (old, value, _) -> old == 0 || Long.compareUnsigned(old, value) > 0 ? value : old - 1;
      case "fadd" ->
          (old, value, _) -> Bits.ofReal(Bits.real(old, bits) + Bits.real(value, bits), bits);
      case "fsub" ->
          (old, value, _) -> Bits.ofReal(Bits.real(old, bits) - Bits.real(value, bits), bits);
      case "fmin" ->
          (old, value, _) ->
              Bits.ofReal(Maths.least(Bits.real(old, bits), Bits.real(value, bits)), bits);
      case "fmax" ->
          (old, value, _) ->
              Bits.ofReal(-Maths.least(-Bits.real(old, bits), -Bits.real(value, bits)), bits);
      default ->
          requireNonNull(
              IntegerMaths.of(name.replace("u", ""), bits, bits, unsigned || name.startsWith("u")));
    };
  }

  List<Step> of(Builtin builtin, Instruction call) {
    return switch (builtin.kind()) {
      case ATOMIC -> List.of(atomic(call, call.arguments(), builtin.name(), builtin.unsigned()));
      case COPY, FILL -> List.of(block(call, builtin.kind() == Builtin.Kind.FILL));
      case TWO_RESULTS -> List.of(LibrarySteps.twoResults(registers, builtin.name(), call));
      default -> {
        if (builtin.name().contains("_half")) {
          yield List.of(LibrarySteps.halves(registers, builtin, call));
        }
        if (builtin.name().equals("ldg")) {
          yield List.of(load(call, registers.scalar(call.operand(0)), UNCOUNTED));
        }
        // vloadN(offset, pointer) and vstoreN(value, offset, pointer) count in whole vectors.
        boolean reads = builtin.kind() == Builtin.Kind.READ;
        Type vector = reads ? call.type() : call.operand(0).type();
        long stride = vector.count() * vector.element().bytes();
        Register address = registers.fresh(false);
        Register offset = registers.scalar(call.operand(reads ? 0 : 1));
        yield List.of(
            Step.map(
                address,
                (base, index, _) -> base + index * stride,
                registers.scalar(call.arguments().getLast()),
                offset,
                offset),
            reads
                ? load(call, address, UNCOUNTED)
                : store(vector, registers.of(call.operand(0)), address, UNCOUNTED));
      }
    };
  }

  private Step block(Instruction call, boolean fill) {
    Register target = registers.scalar(call.operand(0));
    Register source = registers.scalar(call.operand(1));
    Register length = registers.scalar(call.operand(2));
    return warp -> {
      for (int i = 0; i < warp.count; i++) {
        int lane = warp.lanes[i];
        long bytes = warp.get(length, lane);
        if (bytes != 0 && fill) {
          Region region = warp.memory.find(warp.get(target, lane), bytes, lane, "writes");
          Arrays.fill(
              region.data,
              warp.memory.at,
              warp.memory.at + (int) bytes,
              (byte) warp.get(source, lane));
        } else if (bytes != 0) {
          copy(warp.memory, warp.get(target, lane), warp.get(source, lane), bytes, lane);
        }
      }
    };
  }

  static void copy(Memory memory, long target, long source, long bytes, int lane) {
    Region from = memory.find(source, bytes, lane, "reads");
    int start = memory.at;
    Region to = memory.find(target, bytes, lane, "writes");
    System.arraycopy(from.data, start, to.data, memory.at, (int) bytes);
  }
}
