package dev.hotloop.core.code.ssa;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns a module in libLLVM's memory into an {@link SsaModule}. Lives in the worker. */
public final class SsaDecoder {
  /** The calling conventions ptx_kernel, spir_kernel and amdgpu_kernel. */
  private static final Set<Integer> KERNEL_CONVENTIONS = Set.of(71, 76, 91);

  /** The linkages appending, internal and private. */
  private static final Set<Integer> HIDDEN_LINKAGES = Set.of(7, 8, 9);

  /** The memory attribute has a read bit and a write bit for each kind of location. */
  private static final long WRITE_BITS = 0xAAAA_AAAAL;

  private final OpenModule module;
  private final NativeLibrary llvm;
  private final TypeDecoder types;
  private final ValueDecoder values;
  private final Map<Long, Integer> indexOfBlock = new HashMap<>();

  private SsaDecoder(OpenModule module) {
    this.module = module;
    llvm = module.llvm();
    types = new TypeDecoder(module);
    values = new ValueDecoder(module, types);
  }

  public static SsaModule decode(OpenModule module) {
    return new SsaDecoder(module).decode();
  }

  private SsaModule decode() {
    List<Long> functions = module.functions();
    List<Long> variables = module.list(module.handle(), "LLVMGetFirstGlobal", "LLVMGetNextGlobal");
    for (int i = 0; i < functions.size(); i++) {
      values.enter(functions.get(i), new Value.Callee(i, types.ofValue(functions.get(i))));
    }
    for (int i = 0; i < variables.size(); i++) {
      values.enter(variables.get(i), new Value.Address(i, 0, types.ofValue(variables.get(i))));
    }
    Set<Long> annotated = annotatedKernels();
    return new SsaModule(
        NativeLibrary.string(llvm.call("LLVMGetTarget", module.handle())),
        functions.stream()
            .map(function -> function(function, annotated.contains(function)))
            .toList(),
        variables.stream().map(this::variable).toList());
  }

  /** NVPTX lists a function, then pairs of a key and a value. */
  private Set<Long> annotatedKernels() {
    var kernels = new HashSet<Long>();
    for (long node : module.namedMetadata("nvvm.annotations")) {
      long[] operands = module.nodeOperands(node);
      for (int key = 1; key + 1 < operands.length; key += 2) {
        if (operands[key] != 0
            && module.sizedString("LLVMGetMDString", operands[key]).equals("kernel")) {
          kernels.add(operands[0]);
        }
      }
    }
    return kernels;
  }

  private SsaModule.Variable variable(long variable) {
    long initial = llvm.call("LLVMGetInitializer", variable);
    return new SsaModule.Variable(
        module.symbol(variable),
        types.ofValue(variable).space(),
        !HIDDEN_LINKAGES.contains(llvm.callInt("LLVMGetLinkage", variable)),
        types.of(llvm.call("LLVMGlobalGetValueType", variable)),
        initial == 0 ? null : values.of(initial));
  }

  private SsaFunction function(long function, boolean annotated) {
    var parameters = new ArrayList<SsaFunction.Parameter>();
    for (long parameter : module.parameters(function)) {
      Type type = types.ofValue(parameter);
      values.enter(parameter, new Value.Local(parameters.size(), type));
      parameters.add(
          new SsaFunction.Parameter(
              module.symbol(parameter), type, byValue(function, parameters.size())));
    }
    var handles = new ArrayList<Long>();
    var starts = new ArrayList<Integer>();
    for (long block : module.blocks(function)) {
      indexOfBlock.put(block, starts.size());
      starts.add(handles.size());
      handles.addAll(module.instructions(block));
    }
    for (int i = 0; i < handles.size(); i++) {
      values.enter(
          handles.get(i), new Value.Local(parameters.size() + i, types.ofValue(handles.get(i))));
    }
    var instructions = new ArrayList<Instruction>();
    for (int block = 0; block < starts.size(); block++) {
      int end = block + 1 < starts.size() ? starts.get(block + 1) : handles.size();
      for (int i = starts.get(block); i < end; i++) {
        instructions.add(instruction(handles.get(i), parameters.size() + i, block, i == end - 1));
      }
    }
    return new SsaFunction(
        module.symbol(function),
        annotated || KERNEL_CONVENTIONS.contains(llvm.callInt("LLVMGetFunctionCallConv", function)),
        requiredBlock(function),
        effects(function),
        List.copyOf(parameters),
        List.copyOf(instructions),
        List.copyOf(starts));
  }

  private @Nullable Type byValue(long function, int parameter) {
    for (String name : List.of("byval", "byref")) {
      long attribute = module.attribute(function, parameter + 1, name);
      if (attribute != 0) {
        return types.of(llvm.call("LLVMGetTypeAttributeValue", attribute));
      }
    }
    return null;
  }

  private SsaFunction.Effects effects(long function) {
    long attribute = module.attribute(function, OpenModule.FUNCTION_INDEX, "memory");
    long bits = attribute == 0 ? WRITE_BITS : llvm.call("LLVMGetEnumAttributeValue", attribute);
    if (bits == 0) {
      return SsaFunction.Effects.NONE;
    }
    return (bits & WRITE_BITS) == 0 ? SsaFunction.Effects.READS : SsaFunction.Effects.ANY;
  }

  private List<Integer> requiredBlock(long function) {
    return LongStream.of(module.attachedOperands(function, "reqd_work_group_size"))
        .mapToObj(size ->
            size != 0 && values.of(size) instanceof Value.Scalar scalar ? (int) scalar.bits() : 0)
        .toList();
  }

  private Instruction instruction(long handle, int id, int block, boolean last) {
    Op op = Op.of(llvm.callInt("LLVMGetInstructionOpcode", handle));
    Type type = values.of(handle).type();
    int count = llvm.callInt("LLVMGetNumOperands", handle);
    List<Integer> blocks = List.of();
    if (op == Op.PHI) {
      blocks = blocks(handle, count, "LLVMGetIncomingBlock");
    } else if (last) {
      blocks = blocks(handle, llvm.callInt("LLVMGetNumSuccessors", handle), "LLVMGetSuccessor");
    }
    List<Value> operands =
        switch (op) {
          case BR -> values.operands(handle, blocks.size() - 1);
          case SWITCH -> cases(handle, blocks.size(), count);
          case CALL -> call(handle);
          case OTHER -> List.of();
          default -> values.operands(handle, count);
        };
    Type subject =
        switch (op) {
          case GETELEMENTPTR -> types.of(llvm.call("LLVMGetGEPSourceElementType", handle));
          case ALLOCA -> types.of(llvm.call("LLVMGetAllocatedType", handle));
          default -> type;
        };
    return new Instruction(
        id,
        block,
        op,
        type,
        operands,
        blocks,
        numbers(handle, op, subject, operands),
        subject,
        flags(handle, op),
        llvm.callInt("LLVMCanValueUseFastMathFlags", handle) == 0
            ? 0
            : llvm.callInt("LLVMGetFastMathFlags", handle));
  }

  private List<Integer> blocks(long handle, int count, String getter) {
    return IntStream.range(0, count)
        .mapToObj(i -> requireNonNull(indexOfBlock.get(llvm.call(getter, handle, i))))
        .toList();
  }

  /** From LLVM 22 on, the values of the cases are no longer operands. */
  private List<Value> cases(long handle, int targets, int operandCount) {
    return IntStream.range(0, targets)
        .mapToObj(i ->
            values.of(
                i == 0 || operandCount == 2 * targets
                    ? llvm.call("LLVMGetOperand", handle, 2L * i)
                    : llvm.call("LLVMGetSwitchCaseValue", handle, i)))
        .toList();
  }

  private List<Value> call(long handle) {
    var operands =
        new ArrayList<>(values.operands(handle, llvm.callInt("LLVMGetNumArgOperands", handle)));
    operands.add(values.of(llvm.call("LLVMGetCalledValue", handle)));
    return List.copyOf(operands);
  }

  private List<Long> numbers(long handle, Op op, Type subject, List<Value> operands) {
    return switch (op) {
      case ICMP -> List.of((long) llvm.callInt("LLVMGetICmpPredicate", handle));
      case FCMP -> List.of((long) llvm.callInt("LLVMGetFCmpPredicate", handle));
      case ATOMICRMW -> List.of((long) llvm.callInt("LLVMGetAtomicRMWBinOp", handle));
      case ALLOCA -> List.of(subject.bytes());
      case GETELEMENTPTR -> ValueDecoder.scales(subject, operands);
      case EXTRACTVALUE, INSERTVALUE ->
          LongStream.range(0, llvm.callInt("LLVMGetNumIndices", handle))
              .mapToObj(i ->
                  (long)
                      NativeLibrary.intAt(llvm.call("LLVMGetIndices", handle) + i * Integer.BYTES))
              .toList();
      case SHUFFLEVECTOR ->
          LongStream.range(0, subject.count())
              .mapToObj(i -> (long) llvm.callInt("LLVMGetMaskValue", handle, i))
              .toList();
      default -> List.of();
    };
  }

  private Set<Instruction.Flag> flags(long handle, Op op) {
    Map<String, Instruction.Flag> getters =
        switch (op) {
          case ADD, SUB, MUL, SHL, TRUNC ->
              Map.of(
                  "LLVMGetNSW",
                  Instruction.Flag.NO_SIGNED_WRAP,
                  "LLVMGetNUW",
                  Instruction.Flag.NO_UNSIGNED_WRAP);
          case OR -> Map.of("LLVMGetIsDisjoint", Instruction.Flag.DISJOINT);
          case ZEXT -> Map.of("LLVMGetNNeg", Instruction.Flag.NOT_NEGATIVE);
          case LOAD, STORE ->
              Map.of(
                  "LLVMGetVolatile",
                  Instruction.Flag.ORDERED,
                  "LLVMGetOrdering",
                  Instruction.Flag.ORDERED);
          default -> Map.of();
        };
    return getters.entrySet().stream()
        .filter(getter -> llvm.callInt(getter.getKey(), handle) != 0)
        .map(Map.Entry::getValue)
        .collect(Collectors.toUnmodifiableSet());
  }
}
