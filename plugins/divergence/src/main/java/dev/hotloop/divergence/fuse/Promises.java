package dev.hotloop.divergence.fuse;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.List;

/**
 * An instruction's flags, attributes and metadata promise things of its own operands. Once it also
 * works for the other arm, it may keep only what holds for both. Lives in the worker.
 */
final class Promises {
  private static final List<String> ABOUT_VALUES =
      List.of(
          "noundef",
          "range",
          "nonnull",
          "align",
          "dereferenceable",
          "dereferenceable_or_null",
          "nofpclass",
          "noalias");

  private final OpenModule module;
  private final NativeLibrary llvm;

  Promises(OpenModule module) {
    this.module = module;
    llvm = module.llvm();
  }

  void keepShared(Op op, long kept, long other) {
    List<String> flags =
        switch (op) {
          case ADD, SUB, MUL, SHL, TRUNC -> List.of("NSW", "NUW");
          case UDIV, SDIV, LSHR, ASHR -> List.of("Exact");
          case OR -> List.of("IsDisjoint");
          case ZEXT, UITOFP -> List.of("NNeg");
          default -> List.of();
        };
    flags.forEach(flag -> both("LLVMGet" + flag, "LLVMSet" + flag, kept, other));

    switch (op) {
      case GETELEMENTPTR -> both("LLVMGEPGetNoWrapFlags", "LLVMGEPSetNoWrapFlags", kept, other);
      case LOAD, STORE ->
          llvm.call(
              "LLVMSetAlignment",
              kept,
              Math.min(
                  llvm.callInt("LLVMGetAlignment", kept), llvm.callInt("LLVMGetAlignment", other)));
      default -> {}
    }
    dropAttributes(op, kept);
    for (int kind : module.metadataKinds(kept)) {
      if (llvm.call("LLVMGetMetadata", kept, kind) != llvm.call("LLVMGetMetadata", other, kind)) {
        llvm.call("LLVMSetMetadata", kept, kind, 0);
      }
    }
  }

  /** For an instruction that is to run on operands that it never had. */
  void dropAll(Op op, long instruction) {
    dropAttributes(op, instruction);
    llvm.call("LLVMSetMetadata", instruction, module.metadataKind("noundef"), 0);
  }

  private void both(String getter, String setter, long kept, long other) {
    llvm.call(setter, kept, llvm.callInt(getter, kept) & llvm.callInt(getter, other));
  }

  private void dropAttributes(Op op, long call) {
    for (int index = 0;
        op == Op.CALL && index <= llvm.callInt("LLVMGetNumArgOperands", call);
        index++) {
      for (String name : ABOUT_VALUES) {
        llvm.call("LLVMRemoveCallSiteEnumAttribute", call, index, module.attributeKind(name));
      }
    }
  }
}
