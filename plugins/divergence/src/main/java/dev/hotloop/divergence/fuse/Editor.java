package dev.hotloop.divergence.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.io.FileTrees;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Makes and moves instructions in a module in libLLVM's memory. Lives in the worker. */
public final class Editor implements AutoCloseable {
  private final OpenModule module;
  private final NativeLibrary llvm;
  private final long builder;
  private final long unnamed;

  public Editor(OpenModule module) {
    this.module = module;
    llvm = module.llvm();
    builder = llvm.call("LLVMCreateBuilderInContext", module.context());
    unnamed = module.string("");
  }

  long blockBefore(long next, String name) {
    return llvm.call("LLVMInsertBasicBlockInContext", module.context(), next, module.string(name));
  }

  void atEndOf(long block) {
    llvm.call("LLVMPositionBuilderAtEnd", builder, block);
  }

  /** New instructions go before this one, and take its place in the source. */
  public void before(long instruction) {
    llvm.call("LLVMPositionBuilderBefore", builder, instruction);
    locatedAs(instruction);
  }

  void locatedAs(long instruction) {
    llvm.call(
        "LLVMSetCurrentDebugLocation2",
        builder,
        llvm.call("LLVMInstructionGetDebugLoc", instruction));
  }

  public long terminator(long block) {
    return llvm.call("LLVMGetBasicBlockTerminator", block);
  }

  public long operand(long user, int index) {
    return llvm.call("LLVMGetOperand", user, index);
  }

  long typeOf(long value) {
    return llvm.call("LLVMTypeOf", value);
  }

  /** Calls one of the builder's functions that take a name last. */
  public long build(String function, long... arguments) {
    return llvm.call(
        function,
        LongStream.concat(
                LongStream.of(builder),
                LongStream.concat(LongStream.of(arguments), LongStream.of(unnamed)))
            .toArray());
  }

  public long select(long condition, long ifTrue, long ifFalse) {
    return ifTrue == ifFalse ? ifTrue : build("LLVMBuildSelect", condition, ifTrue, ifFalse);
  }

  long jump(long target) {
    return llvm.call("LLVMBuildBr", builder, target);
  }

  long branch(long condition, long ifTrue, long ifFalse) {
    return llvm.call("LLVMBuildCondBr", builder, condition, ifTrue, ifFalse);
  }

  /** Puts an instruction where the builder is. */
  void move(long instruction) {
    long name = module.string(module.symbol(instruction));
    locatedAs(instruction);
    llvm.call("LLVMInstructionRemoveFromParent", instruction);
    llvm.call("LLVMInsertIntoBuilderWithName", builder, instruction, name);
  }

  void addIncoming(long phi, long value, long from) {
    llvm.call("LLVMAddIncoming", phi, module.array(value), module.array(from), 1);
  }

  /** What a phi takes from a block; 0 if nothing. */
  long incoming(long phi, long from) {
    for (int i = 0; i < llvm.callInt("LLVMCountIncoming", phi); i++) {
      if (llvm.call("LLVMGetIncomingBlock", phi, i) == from) {
        return llvm.call("LLVMGetIncomingValue", phi, i);
      }
    }
    return 0;
  }

  List<Long> phis(long block) {
    return module.instructions(block).stream()
        .takeWhile(each -> llvm.call("LLVMIsAPHINode", each) != 0)
        .toList();
  }

  /** Writes the module, which must pass LLVM's verifier. */
  public void write(String file) {
    String complaints = module.complaints();
    if (!complaints.isEmpty()) {
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "The changed code fails LLVM's verifier: " + complaints.lines().findFirst().orElse(""),
          complaints,
          "");
    }
    FileTrees.writeWhole(Path.of(file), module.text().getBytes(UTF_8));
  }

  @Override
  public void close() {
    llvm.call("LLVMDisposeBuilder", builder);
  }
}
