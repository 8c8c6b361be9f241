package dev.hotloop.core.code.ssa;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turns libLLVM's operands into records. Lives in the worker. */
final class ValueDecoder {
  // LLVMValueKind
  private static final int EXPRESSION = 10;
  private static final int UNDEFINED = 14;
  private static final int ZEROS = 15;
  private static final int INTEGER = 18;
  private static final int REAL = 19;
  private static final int NULL = 20;
  private static final int METADATA = 22;
  private static final int ASSEMBLY = 23;
  private static final int POISON = 25;

  private final OpenModule module;
  private final NativeLibrary llvm;
  private final TypeDecoder types;
  private final Map<Long, Value> known = new HashMap<>();

  ValueDecoder(OpenModule module, TypeDecoder types) {
    this.module = module;
    this.llvm = module.llvm();
    this.types = types;
  }

  /** Globals and locals must be entered before they are asked for. */
  void enter(long handle, Value value) {
    known.put(handle, value);
  }

  Value of(long handle) {
    Value value = known.get(handle);
    if (value == null) {
      value = constant(handle, types.ofValue(handle));
      known.put(handle, value);
    }
    return value;
  }

  List<Value> operands(long user, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> of(llvm.call("LLVMGetOperand", user, i)))
        .toList();
  }

  private Value constant(long handle, Type type) {
    int kind = llvm.callInt("LLVMGetValueKind", handle);
    return switch (kind) {
      case UNDEFINED, POISON -> new Value.Zeros(true, type);
      case ZEROS -> new Value.Zeros(false, type);
      case NULL -> new Value.Scalar(0, type);
      case METADATA -> new Value.Opaque("", type);
      case ASSEMBLY ->
          new Value.Opaque(module.sizedString("LLVMGetInlineAsmAsmString", handle), type);
      case EXPRESSION -> expression(handle, type);
      default -> {
        if (type.isScalar() && (kind == INTEGER || kind == REAL)) {
          long integer = llvm.call("LLVMIntTypeInContext", module.context(), type.bits());
          long bits = llvm.call("LLVMConstBitCast", handle, integer);
          yield new Value.Scalar(llvm.call("LLVMConstIntGetZExtValue", bits), type);
        }
        yield type.parts().isEmpty() || llvm.call("LLVMIsAConstant", handle) == 0
            ? opaque(handle, type)
            : new Value.Composite(
                LongStream.range(0, type.partCount())
                    .mapToObj(i -> of(llvm.call("LLVMGetAggregateElement", handle, i)))
                    .toList(),
                type);
      }
    };
  }

  private Value expression(long handle, Type type) {
    Op op = Op.of(llvm.callInt("LLVMGetConstOpcode", handle));
    List<Value> operands = operands(handle, llvm.callInt("LLVMGetNumOperands", handle));
    boolean cast = op == Op.ADDRSPACECAST || (op == Op.PTRTOINT && type.bits() == Long.SIZE);
    return switch (operands.getFirst()) {
      case Value.Address base when cast -> new Value.Address(base.variable(), base.offset(), type);
      case Value.Callee callee when cast -> new Value.Callee(callee.function(), type);
      case Value.Scalar scalar when cast || op == Op.INTTOPTR ->
          new Value.Scalar(scalar.bits(), type);
      case Value.Address base
          when op == Op.GETELEMENTPTR
              && operands.stream().skip(1).allMatch(Value.Scalar.class::isInstance) -> {
        List<Long> scales =
            scales(types.of(llvm.call("LLVMGetGEPSourceElementType", handle)), operands);
        long offset = base.offset() + scales.getFirst();
        for (int i = 1; i < operands.size(); i++) {
          int unused = Long.SIZE - operands.get(i).type().bits();
          offset += (((Value.Scalar) operands.get(i)).bits() << unused >> unused) * scales.get(i);
        }
        yield new Value.Address(base.variable(), offset, type);
      }
      default -> opaque(handle, type);
    };
  }

  /** The {@link Instruction#numbers} of an address. */
  static List<Long> scales(Type subject, List<Value> operands) {
    var scales = new ArrayList<Long>(List.of(0L));
    Type type = subject;
    for (int i = 1; i < operands.size(); i++) {
      if (i > 1 && type.kind() == Type.Kind.STRUCT) {
        Value index =
            operands.get(i) instanceof Value.Composite all
                ? all.parts().getFirst()
                : operands.get(i);
        long field = index instanceof Value.Scalar scalar ? scalar.bits() : 0;
        scales.set(0, scales.getFirst() + type.offset(field));
        scales.add(0L);
        type = type.part(field);
      } else {
        type = i == 1 ? type : type.part(0);
        scales.add(type.bytes());
      }
    }
    return List.copyOf(scales);
  }

  private Value opaque(long handle, Type type) {
    return new Value.Opaque(module.take(llvm.call("LLVMPrintValueToString", handle)), type);
  }
}
