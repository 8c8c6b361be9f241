package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.Maths;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The steps for OpenCL's functions that both compute and use memory. */
final class LibrarySteps {
  private static final int HALF_BITS = 16;
  private static final int HALF_BYTES = 2;

  private LibrarySteps() {}

  static Step twoResults(Registers registers, String name, Instruction call) {
    int bits = call.type().element().bits();
    double belowOne = Bits.real(Bits.ofReal(1, bits) - 1, bits);
    List<DoubleUnaryOperator> results =
        switch (name) {
          case "sincos" -> List.of(Math::sin, Math::cos);
          case "modf" ->
              List.of(x -> Double.isInfinite(x) ? Math.copySign(0, x) : x % 1, Maths::truncate);
          case "frexp" -> List.of(x -> Math.scalb(x, -exponent(x)), LibrarySteps::exponent);
          default ->
              List.of(
                  x ->
                      x == 0 || Double.isInfinite(x)
                          ? Math.copySign(0, x)
                          : Math.min(x - Math.floor(x), belowOne),
                  Math::floor);
        };
    boolean whole = name.equals("frexp");
    int bytes = whole ? Integer.BYTES : bits / Byte.SIZE;
    List<Register> in = registers.of(call.operand(0));
    List<Register> out = registers.of(call);
    Register pointer = registers.scalar(call.operand(1));
    return warp -> {
      for (int i = 0; i < warp.count; i++) {
        int lane = warp.lanes[i];
        Region region =
            warp.memory.find(warp.get(pointer, lane), (long) bytes * in.size(), lane, "writes");
        for (int element = 0; element < in.size(); element++) {
          double x = Bits.real(warp.get(in.get(element), lane), bits);
          double second = results.get(1).applyAsDouble(x);
          warp.slots[out.get(element).at(lane)] =
              Bits.ofReal(results.get(0).applyAsDouble(x), bits);
          region.write(
              warp.memory.at + element * bytes,
              bytes,
              whole ? (long) second : Bits.ofReal(second, bits));
        }
      }
    };
  }

  /** For a fraction from 0.5 up to 1. */
  private static int exponent(double x) {
    return x == 0 || !Double.isFinite(x) ? 0 : Maths.exponent(x) + 1;
  }

  /** {@code vload_half} and {@code vstore_half}, in all their forms. */
  static Step halves(Registers registers, Builtin builtin, Instruction call) {
    boolean reads = builtin.kind() == Builtin.Kind.READ;
    Type type = reads ? call.type() : call.operand(0).type();
    int bits = type.element().bits();
    List<Register> values = reads ? registers.of(call) : registers.of(call.operand(0));
    Register offset = registers.scalar(call.operand(reads ? 0 : 1));
    Register pointer = registers.scalar(call.arguments().getLast());
    long bytes = (long) HALF_BYTES * values.size();
    // The aligned forms keep three elements in the room of four.
    long stride = builtin.name().contains("a_half3") ? bytes + HALF_BYTES : bytes;
    return warp -> {
      for (int i = 0, count = reads ? warp.countFor(values.getFirst()) : warp.count;
          i < count;
          i++) {
        int lane = warp.lanes[i];
        long address = warp.get(pointer, lane) + warp.get(offset, lane) * stride;
        Region region = warp.memory.find(address, bytes, lane, reads ? "reads" : "writes");
        for (int element = 0; element < values.size(); element++) {
          int at = warp.memory.at + element * HALF_BYTES;
          int slot = values.get(element).at(lane);
          if (reads) {
            warp.slots[slot] = Bits.ofReal(Bits.real(region.read(at, HALF_BYTES), HALF_BITS), bits);
          } else {
            region.write(at, HALF_BYTES, toHalf(Bits.real(warp.slots[slot], bits), builtin.name()));
          }
        }
      }
    };
  }

  /** The function's name ends in how it rounds. */
  private static long toHalf(double x, String name) {
    long nearest = Bits.ofReal(x, HALF_BITS);
    double excess = Math.abs(Bits.real(nearest, HALF_BITS)) - Math.abs(x);
    if (name.endsWith("_rtz") || name.endsWith(x < 0 ? "_rtp" : "_rtn")) {
      return excess > 0 ? nearest - 1 : nearest;
    }
    return excess < 0 && name.endsWith(x < 0 ? "_rtn" : "_rtp") ? nearest + 1 : nearest;
  }
}
