package dev.hotloop.core.code.ssa;

import dev.hotloop.core.code.ir.OpenModule;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns libLLVM's types into records. Lives in the worker. */
final class TypeDecoder {
  // LLVMTypeKind
  private static final int VOID = 0;
  private static final int HALF = 1;
  private static final int FLOAT = 2;
  private static final int DOUBLE = 3;
  private static final int INTEGER = 8;
  private static final int STRUCT = 10;
  private static final int ARRAY = 11;
  private static final int POINTER = 12;
  private static final int VECTOR = 13;

  private final NativeLibrary llvm;
  private final long layout;
  private final Map<Long, Type> known = new HashMap<>();

  TypeDecoder(OpenModule module) {
    llvm = module.llvm();
    layout = llvm.call("LLVMGetModuleDataLayout", module.handle());
  }

  Type ofValue(long value) {
    return of(llvm.call("LLVMTypeOf", value));
  }

  Type of(long type) {
    Type decoded = known.get(type);
    if (decoded == null) {
      decoded = decode(type);
      known.put(type, decoded);
    }
    return decoded;
  }

  private Type decode(long type) {
    int kind = llvm.callInt("LLVMGetTypeKind", type);
    if (llvm.callInt("LLVMTypeIsSized", type) == 0) {
      return plain(kind == VOID ? Type.Kind.VOID : Type.Kind.OTHER, 0, 0, 0);
    }
    return switch (kind) {
      case HALF, FLOAT, DOUBLE -> plain(Type.Kind.REAL, bits(type), 0, bytes(type));
      case INTEGER ->
          plain(
              bits(type) <= Long.SIZE ? Type.Kind.INTEGER : Type.Kind.OTHER,
              bits(type),
              0,
              bytes(type));
      case POINTER ->
          plain(
              bits(type) <= Long.SIZE ? Type.Kind.POINTER : Type.Kind.OTHER,
              bits(type),
              llvm.callInt("LLVMGetPointerAddressSpace", type),
              bytes(type));
      case VECTOR -> sequence(Type.Kind.VECTOR, type, llvm.callInt("LLVMGetVectorSize", type));
      case ARRAY -> sequence(Type.Kind.ARRAY, type, llvm.call("LLVMGetArrayLength2", type));
      case STRUCT -> struct(type);
      default -> plain(Type.Kind.OTHER, 0, 0, 0);
    };
  }

  private static Type plain(Type.Kind kind, int bits, int space, long bytes) {
    return new Type(kind, bits, space, bytes, 0, List.of(), List.of());
  }

  private Type sequence(Type.Kind kind, long type, long count) {
    Type element = of(llvm.call("LLVMGetElementType", type));
    return new Type(kind, 0, 0, bytes(type), count, List.of(element), List.of());
  }

  private Type struct(long type) {
    var fields = new ArrayList<Type>();
    var offsets = new ArrayList<Long>();
    for (int i = 0; i < llvm.callInt("LLVMCountStructElementTypes", type); i++) {
      fields.add(of(llvm.call("LLVMStructGetTypeAtIndex", type, i)));
      offsets.add(llvm.call("LLVMOffsetOfElement", layout, type, i));
    }
    return new Type(
        Type.Kind.STRUCT, 0, 0, bytes(type), 0, List.copyOf(fields), List.copyOf(offsets));
  }

  private int bits(long type) {
    return (int) llvm.call("LLVMSizeOfTypeInBits", layout, type);
  }

  private long bytes(long type) {
    return llvm.call("LLVMABISizeOfType", layout, type);
  }
}
