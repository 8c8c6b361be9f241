package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.names.Site;
import dev.hotloop.core.code.worker.NativeLibrary;
import dev.hotloop.core.code.worker.NativeRequest;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks the worker for a module's text and instructions.
 *
 * @param withValues whether instructions get their types and operands, which is most of the work
 * @param only the symbols of the functions that keep their bodies; null for all
 */
record ModuleRequest(String library, String file, boolean withValues, @Nullable Set<String> only)
    implements NativeRequest<ModuleRequest.Parsed> {
  record Parsed(String text, List<Definition> functions, Map<String, String> files)
      implements Serializable {}

  record Definition(
      String symbol,
      List<Site> start,
      List<List<Instruction>> blocks,
      List<List<Integer>> successors)
      implements Serializable {}

  record Instruction(String type, List<Operand> operands, List<Site> chain)
      implements Serializable {}

  @Override
  public String action() {
    return "read the IR in " + file;
  }

  @Override
  public Parsed run() {
    try (var module = OpenModule.parse(library, file)) {
      if (only != null) {
        module.keepBodiesOf(only);
      }
      return parse(module, withValues);
    }
  }

  static Parsed parse(OpenModule module, boolean withValues) {
    var walk = new Walk(module);
    List<Definition> functions =
        module.definitions().stream().map(withValues ? walk::definition : walk::outline).toList();
    return new Parsed(module.text(), functions, walk.sites.files());
  }

  private static final class Walk {
    private final OpenModule module;
    private final NativeLibrary llvm;
    private final DebugSites sites;
    private final Map<Long, Operand> operands = new HashMap<>();
    private final Map<Long, String> types = new HashMap<>();

    Walk(OpenModule module) {
      this.module = module;
      this.llvm = module.llvm();
      this.sites = new DebugSites(module);
    }

    /** Instructions from one location are one object, which travels once. */
    Definition outline(long function) {
      var shared = new IdentityHashMap<List<Site>, Instruction>();
      List<Long> blocks = module.blocks(function);
      return new Definition(
          module.symbol(function),
          sites.ofFunction(function),
          blocks.stream()
              .map(block ->
                  module.instructions(block).stream()
                      .map(sites::of)
                      .map(chain ->
                          shared.computeIfAbsent(chain, _ -> new Instruction("", List.of(), chain)))
                      .toList())
              .toList(),
          module.successors(blocks));
    }

    Definition definition(long function) {
      List<Long> arguments = module.parameters(function);
      for (int i = 0; i < arguments.size(); i++) {
        operands.put(arguments.get(i), new Operand.Argument(i));
      }
      List<Long> blocks = module.blocks(function);
      List<List<Long>> code = blocks.stream().map(module::instructions).toList();
      for (int block = 0; block < blocks.size(); block++) {
        operands.put(
            llvm.call("LLVMBasicBlockAsValue", blocks.get(block)), new Operand.Block(block));
        for (int i = 0; i < code.get(block).size(); i++) {
          operands.put(code.get(block).get(i), new Operand.Result(block, i));
        }
      }
      return new Definition(
          module.symbol(function),
          sites.ofFunction(function),
          code.stream().map(block -> block.stream().map(this::instruction).toList()).toList(),
          module.successors(blocks));
    }

    private Instruction instruction(long instruction) {
      boolean phi = llvm.call("LLVMIsAPHINode", instruction) != 0;
      var used = new ArrayList<Operand>();
      int count = llvm.callInt("LLVMGetNumOperands", instruction);
      for (int i = 0; i < count; i++) {
        used.add(operand(llvm.call("LLVMGetOperand", instruction, i)));
        if (phi) {
          long block = llvm.call("LLVMGetIncomingBlock", instruction, i);
          used.add(operand(llvm.call("LLVMBasicBlockAsValue", block)));
        }
      }
      String type = types.computeIfAbsent(llvm.call("LLVMTypeOf", instruction), this::typeName);
      return new Instruction(type, List.copyOf(used), sites.of(instruction));
    }

    /** A named structure is printed with its definition. */
    private String typeName(long type) {
      return module.take(llvm.call("LLVMPrintTypeToString", type)).replaceFirst(" = type .*", "");
    }

    private Operand operand(long value) {
      return operands.computeIfAbsent(value, this::nonLocal);
    }

    private Operand nonLocal(long value) {
      if (llvm.call("LLVMIsAGlobalValue", value) != 0) {
        return new Operand.Global(module.symbol(value));
      }
      return llvm.call("LLVMIsAConstant", value) != 0 || llvm.call("LLVMIsAInlineAsm", value) != 0
          ? new Operand.Constant(module.take(llvm.call("LLVMPrintValueToString", value)))
          : new Operand.Metadata();
    }
  }
}
