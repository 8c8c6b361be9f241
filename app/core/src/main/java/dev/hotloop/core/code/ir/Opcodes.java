package dev.hotloop.core.code.ir;

/** Translates the C API's instruction numbers and the names of intrinsics. */
final class Opcodes {
  static final int INVOKE = 5;

  private Opcodes() {}

  static Opcode ofInstruction(int number) {
    return switch (number) {
      case 1 -> Opcode.RETURN;
      case 2 -> Opcode.BRANCH;
      case 3 -> Opcode.SWITCH;
      case 4 -> Opcode.INDIRECT_BRANCH;
      case INVOKE, 45 -> Opcode.CALL;
      case 8 -> Opcode.ADD;
      case 9, 11 -> Opcode.FLOAT_ADD;
      case 10 -> Opcode.SUB;
      case 12 -> Opcode.MUL;
      case 13 -> Opcode.FLOAT_MUL;
      case 14 -> Opcode.UDIV;
      case 15 -> Opcode.SDIV;
      case 16, 19 -> Opcode.FLOAT_DIV;
      case 17 -> Opcode.UREM;
      case 18 -> Opcode.SREM;
      case 20 -> Opcode.SHL;
      case 21 -> Opcode.LSHR;
      case 22 -> Opcode.ASHR;
      case 23 -> Opcode.AND;
      case 24 -> Opcode.OR;
      case 25 -> Opcode.XOR;
      case 26 -> Opcode.ALLOCA;
      case 27 -> Opcode.LOAD;
      case 28 -> Opcode.STORE;
      case 29 -> Opcode.ADDRESS;
      case 30, 32, 39, 40, 60, 68 -> Opcode.RESIZE;
      case 31 -> Opcode.ZERO_EXTEND;
      case 33, 34, 35, 36, 37, 38 -> Opcode.CONVERT;
      case 41 -> Opcode.BITCAST;
      case 42 -> Opcode.COMPARE;
      case 43 -> Opcode.FLOAT_COMPARE;
      case 44 -> Opcode.PHI;
      case 46 -> Opcode.SELECT;
      case 50 -> Opcode.EXTRACT_LANE;
      case 51 -> Opcode.INSERT_LANE;
      case 52 -> Opcode.SHUFFLE;
      case 53 -> Opcode.EXTRACT_FIELD;
      case 66 -> Opcode.FLOAT_SIMPLE;
      default -> Opcode.OTHER;
    };
  }

  /** What a call of the named function amounts to. */
  static Opcode ofCallee(String name) {
    String[] words = name.split("\\.", -1);
    if (words.length < 2 || !words[0].equals("llvm")) {
      return name.equals("sqrt") || name.equals("sqrtf") ? Opcode.FLOAT_ROOT : Opcode.CALL;
    }
    String second = words.length > 2 ? words[2] : "";
    return switch (words[1]) {
      case "smin" -> Opcode.SMIN;
      case "smax" -> Opcode.SMAX;
      case "umin" -> Opcode.UMIN;
      case "umax" -> Opcode.UMAX;
      case "abs" -> Opcode.ABS;
      case "ctlz" -> Opcode.LEADING_ZEROS;
      case "cttz" -> Opcode.TRAILING_ZEROS;
      case "sadd", "uadd" -> second.equals("sat") ? Opcode.BIT_TRICK : Opcode.ADD;
      case "ssub" -> second.equals("sat") ? Opcode.BIT_TRICK : Opcode.SUB;
      case "usub" -> second.equals("sat") ? Opcode.USUB_SAT : Opcode.SUB;
      case "smul", "umul" -> Opcode.MUL;
      case "fshl", "fshr", "ctpop", "bswap", "bitreverse" -> Opcode.BIT_TRICK;
      case "fma", "fmuladd" -> Opcode.FLOAT_MUL_ADD;
      case "sqrt" -> Opcode.FLOAT_ROOT;
      case "fabs", "copysign", "minnum", "maxnum", "minimum", "maximum" -> Opcode.FLOAT_SIMPLE;
      case "floor", "ceil", "trunc", "rint", "nearbyint", "round" -> Opcode.FLOAT_SIMPLE;
      case "memcpy", "memmove" -> Opcode.COPY_MEMORY;
      case "memset" -> Opcode.SET_MEMORY;
      case "vector" -> second.equals("reduce") ? Opcode.REDUCE : Opcode.OTHER;
      case "masked" ->
          switch (second) {
            case "load" -> Opcode.MASKED_LOAD;
            case "store" -> Opcode.MASKED_STORE;
            case "gather" -> Opcode.GATHER;
            case "scatter" -> Opcode.SCATTER;
            default -> Opcode.OTHER;
          };
      case "expect" -> Opcode.RESIZE;
      case "lifetime", "assume", "dbg", "experimental", "invariant", "stacksave", "stackrestore" ->
          Opcode.NOTHING;
      case "sin", "cos", "tan", "exp", "exp2", "log", "log2", "log10", "pow", "powi" -> Opcode.CALL;
      default -> Opcode.OTHER;
    };
  }
}
