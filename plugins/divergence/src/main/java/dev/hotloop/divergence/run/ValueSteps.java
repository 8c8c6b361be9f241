package dev.hotloop.divergence.run;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.Builtin;
import dev.hotloop.divergence.code.IntegerMaths;
import dev.hotloop.divergence.code.Lane;
import dev.hotloop.divergence.code.Maths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The steps for instructions and pure functions that only compute. */
final class ValueSteps {
  private final Registers registers;

  ValueSteps(Registers registers) {
    this.registers = registers;
  }

  List<Step> of(Instruction instruction) {
    List<Register> out = registers.of(instruction);
    return switch (instruction.op()) {
      case FREEZE -> copies(out, registers.of(instruction.operand(0)));
      case BITCAST -> regroup(instruction, out);
      case GETELEMENTPTR -> address(instruction, out);
      case SELECT -> elementwise(out, (a, b, c) -> a != 0 ? b : c, instruction.operands());
      case EXTRACTVALUE ->
          copies(
              out,
              registers
                  .of(instruction.operand(0))
                  .subList(firstLeaf(instruction), firstLeaf(instruction) + out.size()));
      case INSERTVALUE -> {
        var parts = new ArrayList<>(registers.of(instruction.operand(0)));
        List<Register> inserted = registers.of(instruction.operand(1));
        Collections.copy(parts.subList(firstLeaf(instruction), parts.size()), inserted);
        yield copies(out, parts);
      }
      case EXTRACTELEMENT -> {
        List<Register> elements = registers.of(instruction.operand(0));
        Register index = registers.scalar(instruction.operand(1));
        yield List.of(
            Step.each(
                out.getFirst(),
                (warp, lane) ->
                    warp.get(
                        elements.get(Math.floorMod(warp.get(index, lane), elements.size())),
                        lane)));
      }
      case INSERTELEMENT ->
          IntStream.range(0, out.size())
              .mapToObj(i ->
                  Step.map(
                      out.get(i),
                      (old, inserted, index) -> index == i ? inserted : old,
                      registers.of(instruction.operand(0)).get(i),
                      registers.scalar(instruction.operand(1)),
                      registers.scalar(instruction.operand(2))))
              .toList();
      case SHUFFLEVECTOR -> {
        List<Register> both =
            instruction.operands().stream()
                .flatMap(operand -> registers.of(operand).stream())
                .toList();
        yield copies(
            out,
            instruction.numbers().stream()
                .map(i -> i < 0 ? registers.constant(0) : both.get(i.intValue()))
                .toList());
      }
      default ->
          elementwise(
              out,
              Arithmetic.of(instruction)
                  .orElseThrow(() ->
                      Fault.unknown(
                          "an instruction of the kind `" + instruction.op().label() + "`")),
              instruction.operands());
    };
  }

  List<Step> ofPure(Builtin builtin, Instruction call) {
    List<Register> out = registers.of(call);
    String name = builtin.name();
    if (name.endsWith(".with.overflow") && call.operand(0).type().isScalar()) {
      List<Lane> results = IntegerMaths.withOverflow(name, call.operand(0).type().bits());
      Register a = registers.scalar(call.operand(0));
      Register b = registers.scalar(call.operand(1));
      return List.of(
          Step.map(out.get(0), results.get(0), a, b, b),
          Step.map(out.get(1), results.get(1), a, b, b));
    }
    if (Maths.GEOMETRIC.contains(name)
        || name.matches("shuffle2?")
        || name.startsWith("vector.reduce.")) {
      return new VectorSteps(registers, call).of(name);
    }
    Lane lane =
        Maths.of(builtin, call)
            .orElseThrow(
                () -> Fault.unknown(name.contains(" ") ? name : "the function `" + name + "`"));
    return elementwise(out, lane, call.arguments());
  }

  static List<Step> copies(List<Register> out, List<Register> from) {
    return IntStream.range(0, out.size())
        .mapToObj(i -> Step.copy(out.get(i), from.get(i)))
        .toList();
  }

  /** A scalar operand serves every element. */
  private List<Step> elementwise(List<Register> out, Lane lane, List<Value> operands) {
    return IntStream.range(0, out.size())
        .mapToObj(i ->
            Step.map(
                out.get(i),
                lane,
                element(operands, 0, i),
                element(operands, 1, i),
                element(operands, 2, i)))
        .toList();
  }

  private Register element(List<Value> operands, int operand, int element) {
    if (operand >= operands.size()) {
      return registers.constant(0);
    }
    List<Register> all = registers.of(operands.get(operand));
    return all.get(all.size() == 1 ? 0 : element);
  }

  private static int firstLeaf(Instruction instruction) {
    Type type = instruction.operand(0).type();
    long leaf = 0;
    for (long index : instruction.numbers()) {
      for (long before = 0; before < index; before++) {
        leaf += type.part(before).leafCount();
      }
      type = type.part(index);
    }
    return (int) leaf;
  }

  private List<Step> address(Instruction instruction, List<Register> out) {
    long mask = Bits.mask(instruction.type().element().bits());
    var steps = new ArrayList<Step>();
    for (int element = 0; element < out.size(); element++) {
      long offset = instruction.number();
      var variable = new ArrayList<Integer>();
      for (int i = 1; i < instruction.operands().size(); i++) {
        if (instruction.operand(i) instanceof Value.Scalar index) {
          offset += Bits.signed(index.bits(), index.type().bits()) * instruction.numbers().get(i);
        } else {
          variable.add(i);
        }
      }
      Register sum = element(instruction.operands(), 0, element);
      for (int i : variable.isEmpty() ? List.of(0) : variable) {
        long scale = i == 0 ? 0 : instruction.numbers().get(i);
        int bits = instruction.operand(i).type().element().bits();
        steps.add(
            Step.map(
                out.get(element),
                (base, index, added) -> (base + Bits.signed(index, bits) * scale + added) & mask,
                sum,
                element(instruction.operands(), i, element),
                registers.constant(offset)));
        sum = out.get(element);
        offset = 0;
      }
    }
    return steps;
  }

  /** Reads the same bits as elements of another width. */
  private List<Step> regroup(Instruction instruction, List<Register> out) {
    List<Register> from = registers.of(instruction.operand(0));
    if (from.size() == out.size()) {
      return copies(out, from);
    }
    int fromBits = instruction.operand(0).type().element().bits();
    int bits = instruction.type().element().bits();
    return IntStream.range(0, out.size())
        .mapToObj(i ->
            Step.each(
                out.get(i),
                (warp, lane) -> {
                  long value = 0;
                  for (int piece = i * bits / fromBits;
                      piece * fromBits < (i + 1) * bits;
                      piece++) {
                    int shift = piece * fromBits - i * bits;
                    long part = warp.get(from.get(piece), lane);
                    value |= shift >= 0 ? part << shift : part >>> -shift;
                  }
                  return value & Bits.mask(bits);
                }))
        .toList();
  }
}
