package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaDecoder;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.divergence.code.Arithmetic;
import java.util.List;

/**
 * Asks the worker to turn each small switch into a chain of two-way branches, whose arms can then
 * be fused from the last pair up. The optimiser makes a switch again of what is not fused.
 */
record ChainRequest(String library, String file, String output) implements NativeRequest<String> {
  private static final int MOST_CASES = 8;

  @Override
  public String action() {
    return "turn switches into branches";
  }

  @Override
  public String run() {
    try (var module = OpenModule.parse(library, file);
        var editor = new Editor(module)) {
      List<SsaFunction> functions = SsaDecoder.decode(module).functions();
      List<Long> handles = module.functions();
      for (int index = 0; index < functions.size(); index++) {
        SsaFunction code = functions.get(index);
        List<Long> blocks = module.blocks(handles.get(index));
        code.instructions().stream()
            .filter(each -> isSmallSwitch(code, each))
            .forEach(each -> chain(module.llvm(), editor, code, each, blocks));
      }
      editor.write(output);
      return output;
    }
  }

  /** Phis after it would have to name the new blocks. */
  private static boolean isSmallSwitch(SsaFunction code, Instruction instruction) {
    return instruction.op() == Op.SWITCH
        && instruction.blocks().size() > 2
        && instruction.blocks().size() <= MOST_CASES + 1
        && instruction.blocks().stream()
            .allMatch(next -> code.block(next).getFirst().op() != Op.PHI);
  }

  private static void chain(
      NativeLibrary llvm, Editor editor, SsaFunction code, Instruction choice, List<Long> blocks) {
    long old = editor.terminator(blocks.get(choice.block()));
    long value = editor.operand(old, 0);
    int otherwise = choice.blocks().getFirst();
    int cases = choice.blocks().size() - 1;
    if (code.block(otherwise).getFirst().op() == Op.UNREACHABLE) {
      otherwise = choice.blocks().get(cases--);
    }
    editor.before(old);
    for (int i = 1; i <= cases; i++) {
      long target = blocks.get(choice.blocks().get(i));
      long next = i == cases ? blocks.get(otherwise) : editor.blockBefore(target, "case");
      long label =
          llvm.call(
              "LLVMConstInt", editor.typeOf(value), ((Value.Scalar) choice.operand(i)).bits(), 0);
      editor.branch(editor.build("LLVMBuildICmp", Arithmetic.EQ, value, label), target, next);
      editor.atEndOf(next);
    }
    llvm.call("LLVMInstructionEraseFromParent", old);
  }
}
