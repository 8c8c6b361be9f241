package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.flow.Dominators;
import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaDecoder;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.divergence.code.Arithmetic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Asks the worker to turn each small switch into a chain of two-way branches, whose arms can then
 * be fused from the last pair up. That pair is the two largest, which have the most to share. The
 * optimiser makes a switch again of what is not fused.
 */
record ChainRequest(String library, String file, String output) implements NativeRequest<String> {
  private static final int MOST_CASES = 8;

  /** Its place among a switch's ways. */
  private static final int DEFAULT = 0;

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
    IntToLongFunction target = way -> blocks.get(choice.blocks().get(way));
    IntToLongFunction test =
        way ->
            editor.build(
                "LLVMBuildICmp",
                Arithmetic.EQ,
                value,
                llvm.call(
                    "LLVMConstInt",
                    editor.typeOf(value),
                    ((Value.Scalar) choice.operand(way)).bits(),
                    0));
    var ways = new ArrayList<>(bySize(code, choice));
    editor.before(old);
    if (ways.contains(DEFAULT)) {
      boolean small = ways.indexOf(DEFAULT) < ways.size() - 2;
      ways.remove(Integer.valueOf(DEFAULT));
      if (small) {
        long isCase =
            ways.stream()
                .mapToLong(test::applyAsLong)
                .reduce((a, b) -> editor.build("LLVMBuildOr", a, b))
                .orElseThrow();
        long cases = editor.blockBefore(target.applyAsLong(ways.getFirst()), "case");
        editor.branch(isCase, cases, target.applyAsLong(DEFAULT));
        editor.atEndOf(cases);
      } else {
        ways.add(DEFAULT);
      }
    }
    // The last way needs no test.
    long last = target.applyAsLong(ways.removeLast());
    for (int way : ways) {
      long next =
          way == ways.getLast() ? last : editor.blockBefore(target.applyAsLong(way), "case");
      editor.branch(test.applyAsLong(way), target.applyAsLong(way), next);
      editor.atEndOf(next);
    }
    llvm.call("LLVMInstructionEraseFromParent", old);
  }

  /**
   * The ways that can be taken, by the instructions that only they lead to; on a tie the default is
   * last.
   */
  private static List<Integer> bySize(SsaFunction code, Instruction choice) {
    var dominators = new Dominators(code);
    int[] sizes =
        choice.blocks().stream()
            .mapToInt(start ->
                (int)
                    code.instructions().stream()
                        .filter(each -> dominators.dominates(start, each.block()))
                        .count())
            .toArray();
    return IntStream.range(0, sizes.length)
        .boxed()
        .filter(way ->
            way != DEFAULT
                || code.block(choice.blocks().get(way)).getFirst().op() != Op.UNREACHABLE)
        .sorted(
            Comparator.<Integer>comparingInt(way -> sizes[way])
                .thenComparing(way -> way == DEFAULT))
        .toList();
  }
}
