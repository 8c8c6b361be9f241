package dev.hotloop.divergence.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.SsaDecoder;
import dev.hotloop.core.code.ssa.SsaModule;
import dev.hotloop.core.code.ssa.Value;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.code.worker.NativeRequest;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.divergence.code.Arithmetic;
import dev.hotloop.divergence.code.Unit;
import dev.hotloop.divergence.front.KernelCompiler;
import dev.hotloop.divergence.fuse.Editor;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes code count, on the device, how often a warp runs each branch and how often it splits there.
 */
public final class Counters {
  /** Two 64-bit counts for each branch: its executions, then its divergences. */
  public static final String SYMBOL = "__hotloop_counts";

  /** A branch, by its function's index and its block. */
  public record Branch(int function, int block) implements Serializable {}

  private record Request(String library, String file, String output, List<Branch> branches)
      implements NativeRequest<String> {
    @Override
    public String action() {
      return "add counters to the branches";
    }

    @Override
    public String run() {
      try (var module = OpenModule.parse(library, file);
          var editor = new Editor(module)) {
        NativeLibrary llvm = module.llvm();
        long integer = llvm.call("LLVMInt32TypeInContext", module.context());
        long type = llvm.call("LLVMFunctionType", integer, module.array(integer, integer), 2, 0);
        List<Long> functions = module.functions();
        long count =
            llvm.call("LLVMAddFunction", module.handle(), module.string("__hotloop_count"), type);
        var blocks = new HashMap<Integer, List<Long>>();
        SsaModule code = SsaDecoder.decode(module);
        for (int number = 0; number < branches.size(); number++) {
          Branch branch = branches.get(number);
          long terminator =
              editor.terminator(
                  blocks
                      .computeIfAbsent(
                          branch.function(), index -> module.blocks(functions.get(index)))
                      .get(branch.block()));
          editor.before(terminator);
          long way =
              way(
                  llvm,
                  editor,
                  integer,
                  code.functions().get(branch.function()).terminator(branch.block()),
                  editor.operand(terminator, 0));
          editor.build(
              "LLVMBuildCall2",
              type,
              count,
              module.array(llvm.call("LLVMConstInt", integer, number, 0), way),
              2);
        }
        editor.write(output);
        return output;
      }
    }

    /** A number that two lanes share if they go to the same block. */
    private static long way(
        NativeLibrary llvm, Editor editor, long integer, Instruction branch, long condition) {
      if (branch.op() == Op.BR) {
        return editor.build("LLVMBuildZExt", condition, integer);
      }
      long way = llvm.call("LLVMConstInt", integer, branch.blocks().getFirst(), 0);
      for (int i = 1; i < branch.blocks().size(); i++) {
        long label =
            llvm.call(
                "LLVMConstInt",
                llvm.call("LLVMTypeOf", condition),
                ((Value.Scalar) branch.operand(i)).bits(),
                0);
        way =
            editor.select(
                editor.build("LLVMBuildICmp", Arithmetic.EQ, condition, label),
                llvm.call("LLVMConstInt", integer, branch.blocks().get(i), 0),
                way);
      }
      return way;
    }
  }

  private Counters() {}

  /** In the order of their counts. */
  public static List<Branch> branches(Unit unit) {
    return unit.bodies().stream()
        .flatMap(body ->
            body.reached()
                .filter(Instruction::decides)
                .map(branch -> new Branch(body.index(), branch.block())))
        .toList();
  }

  /** The unit's IR with counters. */
  public static Path addTo(KernelCompiler compiler, Unit unit, Job job) {
    List<Branch> branches = branches(unit);
    String counted =
        compiler
            .worker()
            .call(
                new Request(
                    compiler.toolchain().libLlvm().toString(),
                    unit.irFile().toString(),
                    compiler.newFile(".ll").toString(),
                    branches),
                job);
    Path helper = compiler.newFile(".ll");
    FileTrees.writeWhole(
        helper,
        Resources.text(Counters.class, "count.ll")
            .replace("BRANCHES", Integer.toString(Math.max(1, branches.size())))
            .getBytes(UTF_8));
    return compiler.opt(
        Ptx.link(compiler, List.of(counted, helper.toString()), job),
        List.of("-passes=always-inline"),
        job);
  }

  /** Reads the contents of {@link #SYMBOL}. */
  public static Map<Branch, GpuRun.Count> read(Unit unit, ByteBuffer counts) {
    LongBuffer numbers = counts.duplicate().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    var read = new LinkedHashMap<Branch, GpuRun.Count>();
    branches(unit)
        .forEach(branch -> read.put(branch, new GpuRun.Count(numbers.get(), numbers.get())));
    return read;
  }
}
