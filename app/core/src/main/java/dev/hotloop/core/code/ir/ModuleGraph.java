package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A module whose functions are decoded on demand and never printed. For use inside the native
 * worker only.
 */
public final class ModuleGraph implements AutoCloseable {
  /**
   * A definition or a declaration.
   *
   * @param exported whether other files can call it, so that no pass may remove it
   * @param instructions 0 for a declaration
   * @param callees the indexes of the functions with a body that it calls by name
   */
  public record Function(
      String symbol,
      boolean exported,
      boolean addressTaken,
      int parameters,
      int instructions,
      Set<Integer> callees) {}

  /**
   * A global variable.
   *
   * @param bytes 0 if unknown
   * @param initial its first value if it is one integer, else 0
   */
  public record Variable(long bytes, long initial) {}

  private static final int EXTERNAL_LINKAGE = 0;
  private static final int WEAK_LINKAGE = 5;
  private static final int WEAK_ODR_LINKAGE = 6;

  private final OpenModule module;
  private final NativeLibrary llvm;
  private final List<Long> handles;
  private final List<Function> functions = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final Map<Long, Integer> indexOfGlobal = new HashMap<>();
  private final List<Set<Integer>> callees = new ArrayList<>();
  private final TypeLayout types;

  private ModuleGraph(OpenModule module) {
    this.module = module;
    llvm = module.llvm();
    types = new TypeLayout(llvm, llvm.call("LLVMGetModuleDataLayout", module.handle()));
    handles = module.functions();
    for (long function : handles) {
      indexOfGlobal.put(function, callees.size());
      callees.add(new TreeSet<>());
    }
    handles.forEach(function -> functions.add(describe(function)));
  }

  /** Reads text or bitcode with the given libLLVM. */
  public static ModuleGraph open(String library, String file) {
    return new ModuleGraph(OpenModule.parse(library, file));
  }

  public List<Function> functions() {
    return functions;
  }

  /** A variable that a decoded function names. */
  public Variable variable(int index) {
    return variables.get(index);
  }

  /** Decodes a function that has a body. */
  public FunctionGraph decode(int index) {
    return new FunctionDecoder(this, module, types).decode(handles.get(index));
  }

  int indexOfFunction(long function) {
    return indexOfGlobal.getOrDefault(function, 0);
  }

  int indexOfVariable(long variable) {
    return indexOfGlobal.computeIfAbsent(
        variable,
        _ -> {
          long initializer = llvm.call("LLVMGetInitializer", variable);
          boolean integer = initializer != 0 && llvm.call("LLVMIsAConstantInt", initializer) != 0;
          variables.add(
              new Variable(
                  types.bytes(llvm.call("LLVMGlobalGetValueType", variable)),
                  integer ? types.integer(initializer) : 0));
          return variables.size() - 1;
        });
  }

  private Function describe(long function) {
    int instructions = 0;
    for (long block : module.blocks(function)) {
      instructions += module.instructions(block).size();
    }
    int linkage = llvm.callInt("LLVMGetLinkage", function);
    return new Function(
        module.symbol(function),
        linkage == EXTERNAL_LINKAGE || linkage == WEAK_LINKAGE || linkage == WEAK_ODR_LINKAGE,
        instructions > 0 && noteUses(function),
        llvm.callInt("LLVMCountParams", function),
        instructions,
        callees.get(functions.size()));
  }

  /** Enters a function among its callers' callees, and tells whether it has any other use. */
  private boolean noteUses(long function) {
    boolean addressTaken = false;
    for (long use : module.list(function, "LLVMGetFirstUse", "LLVMGetNextUse")) {
      long user = llvm.call("LLVMGetUser", use);
      boolean call =
          llvm.call("LLVMIsACallInst", user) != 0 || llvm.call("LLVMIsAInvokeInst", user) != 0;
      if (call && llvm.call("LLVMGetCalledValue", user) == function) {
        long caller =
            llvm.call("LLVMGetBasicBlockParent", llvm.call("LLVMGetInstructionParent", user));
        callees.get(indexOfFunction(caller)).add(indexOfFunction(function));
      } else {
        addressTaken |= llvm.call("LLVMIsABlockAddress", user) == 0;
      }
    }
    return addressTaken;
  }

  @Override
  public void close() {
    module.close();
  }
}
