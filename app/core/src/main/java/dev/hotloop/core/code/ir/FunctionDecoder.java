package dev.hotloop.core.code.ir;

import dev.hotloop.core.code.worker.NativeLibrary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Turns one function in libLLVM's memory into a {@link FunctionGraph}. */
final class FunctionDecoder {
  // LLVMValueKind
  private static final int FUNCTION = 5;
  private static final int VARIABLE = 8;
  private static final int EXPRESSION = 10;
  private static final int VECTOR = 13;
  private static final int ZEROS = 15;
  private static final int DATA_VECTOR = 17;
  private static final int INTEGER = 18;
  private static final int NULL = 20;

  private final ModuleGraph graph;
  private final OpenModule module;
  private final NativeLibrary llvm;
  private final TypeLayout types;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Node> inputs = new ArrayList<>();
  private final Map<Long, Node> nodeOf = new HashMap<>();
  private final Map<Long, Integer> indexOfBlock = new HashMap<>();
  private final Map<Long, Opcode> meaningOfCallee = new HashMap<>();

  FunctionDecoder(ModuleGraph graph, OpenModule module, TypeLayout types) {
    this.graph = graph;
    this.module = module;
    this.llvm = module.llvm();
    this.types = types;
  }

  FunctionGraph decode(long function) {
    for (long parameter : module.parameters(function)) {
      Node node = add(parameter, Node.NO_BLOCK);
      node.opcode = Opcode.ARGUMENT;
      node.number = inputs.size();
      inputs.add(node);
    }
    var blocks = new ArrayList<List<Node>>();
    var instructions = new ArrayList<Long>();
    for (long block : module.blocks(function)) {
      var members = new ArrayList<Node>();
      for (long instruction : module.instructions(block)) {
        members.add(add(instruction, blocks.size()));
        instructions.add(instruction);
      }
      indexOfBlock.put(block, blocks.size());
      blocks.add(members);
    }
    int next = 0;
    for (List<Node> block : blocks) {
      for (int i = 0; i < block.size(); i++) {
        long instruction = instructions.get(next++);
        int number = llvm.callInt("LLVMGetInstructionOpcode", instruction);
        fill(block.get(i), instruction, number);
        if (i == block.size() - 1) {
          link(block.get(i), instruction, number);
        }
      }
    }
    var decoded = new FunctionGraph(nodes, inputs, blocks, vectorBits(function));
    LaneUnpacker.unpack(decoded);
    return decoded;
  }

  private Node add(long value, int block) {
    var node = new Node(nodes.size(), block, types.of(value));
    nodes.add(node);
    nodeOf.put(value, node);
    return node;
  }

  private void fill(Node node, long value, int number) {
    node.opcode = Opcodes.ofInstruction(number);
    int count = llvm.callInt("LLVMGetNumOperands", value);
    switch (node.opcode) {
      case BRANCH, INDIRECT_BRANCH -> {
        boolean decides = count > 1 || node.opcode == Opcode.INDIRECT_BRANCH;
        operands(node, value, decides ? 1 : 0, 1);
      }
      case SWITCH -> operands(node, value, count / 2, 2);
      case CALL -> call(node, value);
      default -> operands(node, value, count, 1);
    }
    switch (node.opcode) {
      case ADDRESS -> types.scale(value, node);
      case ALLOCA -> node.number = types.bytes(llvm.call("LLVMGetAllocatedType", value));
      case COMPARE -> node.number = llvm.callInt("LLVMGetICmpPredicate", value);
      case FLOAT_COMPARE -> node.number = llvm.callInt("LLVMGetFCmpPredicate", value);
      case EXTRACT_FIELD -> node.number = NativeLibrary.intAt(llvm.call("LLVMGetIndices", value));
      case SHUFFLE -> {
        if (node.block() != Node.NO_BLOCK) {
          node.scales = lanes(node, lane -> llvm.callInt("LLVMGetMaskValue", value, lane));
        }
      }
      case PHI -> targets(node, value, count, "LLVMGetIncomingBlock");
      default -> {}
    }
  }

  private void call(Node node, long value) {
    int arguments = llvm.callInt("LLVMGetNumArgOperands", value);
    operands(node, value, arguments, 1);
    Node callee = operand(llvm.call("LLVMGetCalledValue", value));
    if (callee.opcode == Opcode.FUNCTION) {
      ModuleGraph.Function function = graph.functions().get((int) callee.number);
      node.opcode =
          meaningOfCallee.computeIfAbsent(callee.number, _ -> Opcodes.ofCallee(function.symbol()));
    }
    if (node.opcode == Opcode.CALL) {
      node.operands = Arrays.copyOf(node.operands, arguments + 1);
      node.operands[arguments] = callee;
    }
  }

  private void link(Node terminator, long value, int number) {
    int count = number == Opcodes.INVOKE ? 1 : llvm.callInt("LLVMGetNumSuccessors", value);
    targets(terminator, value, count, "LLVMGetSuccessor");
  }

  private void targets(Node node, long value, int count, String getter) {
    node.targets = new int[count];
    for (int i = 0; i < count; i++) {
      node.targets[i] = indexOfBlock.getOrDefault(llvm.call(getter, value, i), 0);
    }
  }

  private void operands(Node node, long value, int count, int spacing) {
    node.operands = new Node[count];
    for (int i = 0; i < count; i++) {
      node.operands[i] = operand(llvm.call("LLVMGetOperand", value, (long) i * spacing));
    }
  }

  private Node operand(long value) {
    Node known = nodeOf.get(value);
    if (known != null) {
      return known;
    }
    Node node = add(value, Node.NO_BLOCK);
    switch (llvm.callInt("LLVMGetValueKind", value)) {
      case FUNCTION -> define(node, Opcode.FUNCTION, graph.indexOfFunction(value));
      case VARIABLE -> define(node, Opcode.VARIABLE, graph.indexOfVariable(value));
      case EXPRESSION -> fill(node, value, llvm.callInt("LLVMGetConstOpcode", value));
      case INTEGER -> define(node, Opcode.INTEGER, types.integer(value));
      case NULL, ZEROS -> define(node, Opcode.INTEGER, 0);
      case VECTOR, DATA_VECTOR -> {
        if (node.type().kind() == Node.Kind.INTEGER) {
          node.scales = lanes(node, lane -> constantLane(value, lane));
          define(node, Opcode.INTEGER, node.scales[0]);
        }
      }
      default -> {}
    }
    inputs.add(node);
    return node;
  }

  private static long[] lanes(Node vector, IntToLongFunction lane) {
    long[] lanes = new long[Math.min(vector.type().lanes(), LaneUnpacker.MOST_LANES)];
    Arrays.setAll(lanes, lane);
    return lanes;
  }

  private long constantLane(long vector, int index) {
    long lane = llvm.call("LLVMGetAggregateElement", vector, index);
    return llvm.callInt("LLVMGetValueKind", lane) == INTEGER ? types.integer(lane) : 0;
  }

  private static void define(Node node, Opcode opcode, long number) {
    node.opcode = opcode;
    node.number = number;
  }

  private int vectorBits(long function) {
    String features = module.functionAttribute(function, "target-features") + ",";
    return features.contains("+avx512f,") ? 512 : features.contains("+avx,") ? 256 : 128;
  }
}
