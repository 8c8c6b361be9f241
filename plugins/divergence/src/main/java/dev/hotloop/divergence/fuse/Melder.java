package dev.hotloop.divergence.fuse;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaFunction;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Carries out one {@link Plan}. The arms' instructions move into new blocks. The old blocks stay,
 * empty or unreachable, so that the phis after them stay valid until the optimiser tidies up. Lives
 * in the worker.
 */
final class Melder {
  /** A function as it was before any plan changed it. The values go by their ids. */
  record Original(SsaFunction code, List<Long> blocks, List<Long> values) {}

  /** A new phi, for old ones of the left and the right arm; 0 for none. */
  private record Phi(long fused, long left, long right) {}

  private final OpenModule module;
  private final NativeLibrary llvm;
  private final Editor editor;
  private final Promises promises;
  private final Original original;
  private final Plan plan;
  private final long branch;
  private final long condition;
  private final long anchor;

  /** By the index of a twin's left block: the first of its new blocks, and its new phis. */
  private final Map<Integer, Long> starts = new HashMap<>();

  private final Map<Integer, List<Phi>> phis = new HashMap<>();
  private long current;

  Melder(OpenModule module, Editor editor, Original original, Plan plan) {
    this.module = module;
    this.editor = editor;
    this.original = original;
    this.plan = plan;
    llvm = module.llvm();
    promises = new Promises(module);
    branch = editor.terminator(block(plan.block()));
    condition = llvm.call("LLVMGetCondition", branch);
    anchor = block(plan.twins().getFirst().left());
  }

  private long block(int index) {
    return original.blocks().get(index);
  }

  private long value(int id) {
    return id == Move.NONE ? 0 : original.values().get(id);
  }

  void meld() {
    int head = plan.twins().getFirst().left();
    long entry = editor.blockBefore(anchor, "fused.entry");
    plan.twins().forEach(twin -> starts.put(twin.left(), editor.blockBefore(anchor, "fused")));
    editor.atEndOf(entry);
    editor.locatedAs(branch);
    long entering = editor.jump(requireNonNull(starts.get(head)));
    llvm.call("LLVMSetSuccessor", branch, 0, entry);
    llvm.call("LLVMSetSuccessor", branch, 1, entry);
    List<Long> ends = plan.twins().stream().map(this::meld).toList();
    if (!plan.whole()) {
      return;
    }
    editor.before(entering);
    hand(requireNonNull(phis.get(head)), block(plan.block()), block(plan.block()), entry);
    for (int i = 0; i < ends.size(); i++) {
      Plan.Twin twin = plan.twins().get(i);
      editor.before(editor.terminator(ends.get(i)));
      for (int next : original.code().successors(twin.left())) {
        List<Phi> receivers =
            phis.containsKey(next)
                ? phis.get(next)
                : editor.phis(block(next)).stream().map(phi -> new Phi(phi, phi, phi)).toList();
        hand(receivers, block(twin.left()), block(twin.right()), ends.get(i));
      }
    }
    phis.values().stream()
        .flatMap(List::stream)
        .flatMap(phi -> Stream.of(phi.left(), phi.right()))
        .filter(old -> old != 0)
        .forEach(old -> llvm.call("LLVMInstructionEraseFromParent", old));
  }

  /** Gives phis, from a new block, what they took from two old ones. */
  private void hand(List<Phi> receivers, long fromLeft, long fromRight, long from) {
    for (Phi phi : receivers) {
      long left =
          phi.left() == 0
              ? editor.incoming(phi.right(), fromRight)
              : editor.incoming(phi.left(), fromLeft);
      long right = phi.right() == 0 ? left : editor.incoming(phi.right(), fromRight);
      editor.addIncoming(phi.fused(), editor.select(condition, left, right), from);
    }
  }

  /** Returns the last of the twin's new blocks. */
  private long meld(Plan.Twin twin) {
    current = requireNonNull(starts.get(twin.left()));
    editor.atEndOf(current);
    var own = new ArrayList<Phi>();
    var waiting = new ArrayList<Move>();
    for (Move move : twin.moves()) {
      Instruction instruction = original.code().instruction(move.only());
      if (move.kind() == Move.Kind.GUARDED) {
        waiting.add(move);
        continue;
      }
      guard(waiting);
      if (instruction.op() == Op.PHI) {
        own.add(phi(move));
      } else if (move.kind() == Move.Kind.PAIRED) {
        pair(instruction, move);
      } else {
        promises.dropAll(instruction.op(), value(move.only()));
        editor.move(value(move.only()));
      }
    }
    guard(waiting);
    phis.put(twin.left(), own);
    finish(twin);
    return current;
  }

  private Phi phi(Move move) {
    editor.locatedAs(value(move.only()));
    var phi =
        new Phi(
            editor.build("LLVMBuildPhi", editor.typeOf(value(move.only()))),
            value(move.left()),
            value(move.right()));
    LongStream.of(phi.left(), phi.right())
        .filter(old -> old != 0)
        .forEach(old -> llvm.call("LLVMReplaceAllUsesWith", old, phi.fused()));
    return phi;
  }

  private void pair(Instruction instruction, Move move) {
    long left = value(move.left());
    long right = value(move.right());
    editor.locatedAs(left);
    for (int i = 0; i < instruction.operands().size(); i++) {
      long facing = editor.operand(right, move.crossed() && i < 2 ? 1 - i : i);
      llvm.call(
          "LLVMSetOperand", left, i, editor.select(condition, editor.operand(left, i), facing));
    }
    long fused = left;
    if (instruction.op() == Op.ICMP) {
      // Not every version of the C API can clear its samesign flag.
      fused =
          editor.build(
              "LLVMBuildICmp",
              instruction.number(),
              editor.operand(left, 0),
              editor.operand(left, 1));
      replace(left, fused);
    } else {
      promises.keepShared(instruction.op(), left, right);
      editor.move(left);
    }
    replace(right, fused);
  }

  private void replace(long old, long fused) {
    llvm.call("LLVMReplaceAllUsesWith", old, fused);
    llvm.call("LLVMInstructionEraseFromParent", old);
  }

  /** Puts the waiting instructions behind one branch, and empties the list. */
  private void guard(List<Move> waiting) {
    if (waiting.isEmpty()) {
      return;
    }
    List<Long> lefts =
        waiting.stream()
            .filter(move -> move.left() != Move.NONE)
            .map(move -> value(move.left()))
            .toList();
    List<Long> rights =
        waiting.stream()
            .filter(move -> move.right() != Move.NONE)
            .map(move -> value(move.right()))
            .toList();
    waiting.clear();
    long left = editor.blockBefore(anchor, "fused.true");
    long right = editor.blockBefore(anchor, "fused.false");
    editor.locatedAs(branch);
    editor.branch(condition, left, right);
    current = editor.blockBefore(anchor, "fused");
    fill(left, lefts, right);
    fill(right, rights, left);
  }

  /** What follows the guard gets each value through a phi, which is poison for the other arm. */
  private void fill(long side, List<Long> instructions, long otherSide) {
    editor.atEndOf(current);
    var throughPhi = new HashMap<Long, Long>();
    for (long instruction : instructions) {
      if (llvm.call("LLVMGetFirstUse", instruction) != 0) {
        long phi = editor.build("LLVMBuildPhi", editor.typeOf(instruction));
        llvm.call("LLVMReplaceAllUsesWith", instruction, phi);
        editor.addIncoming(phi, instruction, side);
        editor.addIncoming(phi, llvm.call("LLVMGetPoison", editor.typeOf(instruction)), otherSide);
        throughPhi.put(phi, instruction);
      }
    }
    editor.atEndOf(side);
    for (long instruction : instructions) {
      for (int i = 0; i < llvm.callInt("LLVMGetNumOperands", instruction); i++) {
        Long direct = throughPhi.get(editor.operand(instruction, i));
        if (direct != null) {
          llvm.call("LLVMSetOperand", instruction, i, direct);
        }
      }
      editor.move(instruction);
    }
    editor.jump(current);
    editor.atEndOf(current);
  }

  private void finish(Plan.Twin twin) {
    if (!plan.whole()) {
      editor.locatedAs(branch);
      editor.branch(condition, block(twin.left()), block(twin.right()));
      return;
    }
    long left = editor.terminator(block(twin.left()));
    long right = editor.terminator(block(twin.right()));
    List<Long> targets =
        original.code().successors(twin.left()).stream()
            .map(next -> starts.getOrDefault(next, block(next)))
            .toList();
    editor.locatedAs(left);
    long fused;
    if (targets.size() == 1) {
      fused = editor.jump(targets.getFirst());
    } else {
      long other = llvm.call("LLVMGetCondition", right);
      long either =
          editor.select(
              condition,
              llvm.call("LLVMGetCondition", left),
              twin.inverted() ? editor.build("LLVMBuildNot", other) : other);
      fused = editor.branch(either, targets.get(0), targets.get(1));
    }
    int loop = module.metadataKind("llvm.loop");
    if (llvm.call("LLVMGetMetadata", right, loop) != 0) {
      llvm.call("LLVMSetMetadata", fused, loop, llvm.call("LLVMGetMetadata", left, loop));
    }
  }
}
