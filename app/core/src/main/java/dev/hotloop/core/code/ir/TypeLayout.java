package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.HashMap;
import java.util.Map;

/** The shapes, sizes and field offsets of one module's types. */
final class TypeLayout {
  private static final int HALF = 1;
  private static final int QUAD = 6;
  private static final int INTEGER = 8;
  private static final int STRUCT = 10;
  private static final int POINTER = 12;
  private static final int VECTOR = 13;
  private static final int SCALABLE_VECTOR = 17;

  private final NativeLibrary llvm;
  private final long layout;
  private final Map<Long, Node.Type> known = new HashMap<>();

  TypeLayout(NativeLibrary llvm, long layout) {
    this.llvm = llvm;
    this.layout = layout;
  }

  Node.Type of(long value) {
    return known.computeIfAbsent(llvm.call("LLVMTypeOf", value), this::describe);
  }

  private Node.Type describe(long type) {
    int kind = kind(type);
    if (kind == VECTOR || kind == SCALABLE_VECTOR) {
      Node.Type lane = describe(llvm.call("LLVMGetElementType", type));
      return new Node.Type(lane.kind(), lane.bits(), llvm.callInt("LLVMGetVectorSize", type));
    }
    if (kind == INTEGER) {
      return new Node.Type(Node.Kind.INTEGER, llvm.callInt("LLVMGetIntTypeWidth", type), 1);
    }
    if (kind >= HALF && kind <= QUAD) {
      return new Node.Type(Node.Kind.FLOAT, (int) bytes(type) * Byte.SIZE, 1);
    }
    return new Node.Type(kind == POINTER ? Node.Kind.POINTER : Node.Kind.OTHER, Long.SIZE, 1);
  }

  /** 0 for a type without a fixed size. */
  long bytes(long type) {
    return llvm.callInt("LLVMTypeIsSized", type) == 0 || kind(type) == SCALABLE_VECTOR
        ? 0
        : llvm.call("LLVMABISizeOfType", layout, type);
  }

  /** The value of an integer constant; 0 if it is too wide to ask for. */
  long integer(long constant) {
    int bits = of(constant).bits();
    if (bits > 2 * Long.SIZE) {
      return 0;
    }
    // Of a 128-bit constant, both getters give the low half.
    return llvm.call(bits == 1 ? "LLVMConstIntGetZExtValue" : "LLVMConstIntGetSExtValue", constant);
  }

  /** Works out what each index of a getelementptr adds to its base. */
  void scale(long instruction, Node address) {
    long type = llvm.call("LLVMGetGEPSourceElementType", instruction);
    address.scales = new long[address.operands.length];
    address.scales[0] = 1;
    for (int i = 1; i < address.operands.length; i++) {
      if (i > 1 && kind(type) == STRUCT) {
        long field = address.operands[i].number;
        address.number += llvm.call("LLVMOffsetOfElement", layout, type, field);
        type = llvm.call("LLVMStructGetTypeAtIndex", type, field);
      } else {
        type = i == 1 ? type : llvm.call("LLVMGetElementType", type);
        address.scales[i] = bytes(type);
      }
    }
  }

  private int kind(long type) {
    return llvm.callInt("LLVMGetTypeKind", type);
  }
}
