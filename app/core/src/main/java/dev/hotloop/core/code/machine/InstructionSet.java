package dev.hotloop.core.code.machine;

import dev.hotloop.core.HotloopException;
import java.util.List;

/** All that reading machine code needs to know of one architecture. */
interface InstructionSet {
  static InstructionSet of(ElfFile elf) {
    if (elf.machine() == X86.ELF_MACHINE) {
      return new X86();
    }
    if (elf.machine() == AArch64.ELF_MACHINE) {
      return new AArch64();
    }
    throw HotloopException.badInput(
        elf.path()
            + " is neither x86-64 nor AArch64 code (its ELF machine is "
            + elf.machine()
            + ").",
        "Build it for one of them.");
  }

  List<String> disassemblerOptions();

  /** Whether the disassembler's line is only the first part of the instruction on the next one. */
  boolean isPrefix(String text);

  /** Reads one line of the disassembler's, with its white space already made single. */
  Decoded decode(long address, int size, String text);

  /**
   * Adds the references that only several instructions together give. They are in address order.
   */
  default List<Decoded> linked(List<Decoded> instructions) {
    return instructions;
  }

  /** Whether compilers fill gaps with it. */
  boolean isPadding(Decoded instruction);

  /** The text, with a name in place of the address of its target or its data. */
  String withName(Decoded instruction, String name);

  /** The registers that lead an indirect jump to its table. */
  List<String> jumpRegisters(Decoded jump);

  /** Whether the instruction leaves another value in the register. */
  boolean writes(Decoded instruction, String register);

  /** The registers from which the address of a table could pass into the instruction's result. */
  List<String> addressSources(Decoded instruction);
}
