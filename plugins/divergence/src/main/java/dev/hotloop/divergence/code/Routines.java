package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.core.code.ssa.Op;
import dev.hotloop.core.code.ssa.Type;
import dev.hotloop.core.code.ssa.Value;
import java.util.List;
import java.util.regex.Pattern;

/** The typical lengths of the operations for which a GPU has a routine and not an instruction. */
final class Routines {
  private static final int FAST = 2;
  private static final int BY_CONSTANT = 3;
  private static final int BY_VARIABLE = 20;
  private static final int DIVISION = 8;
  private static final int ELEMENTARY = 24;
  private static final int SPECIAL = 64;

  /** The fast-math flag {@code afn}, as LLVM's C API numbers it. */
  private static final int APPROXIMATE = 1 << 6;

  private static final Pattern DIVISIONS =
      Pattern.compile("[fd]?(div|divide|rcp|recip|r?sqrt)(_r.)?|length|distance|normalize");
  private static final Pattern ELEMENTARIES =
      Pattern.compile(
          "(exp|log)(2|10|m1|1p)?|ex2|lg2|(a?(sin|cos|tan)|atan2|sincos)(h|pi)?|r?(cbrt|hypot|norm[34]d)");
  private static final Pattern SPECIALS =
      Pattern.compile(
          "pow[inr]?|rootn|erf.*|normcdf.*|[lt]gamma|[jy][01n]|cyl_bessel.*|fmod|remainder");

  /** NVIDIA's {@code rsqrt.approx} is the ordinary function, which has no exact form. */
  private static final Pattern FAST_SYMBOLS =
      Pattern.compile(
          "(_Z\\d+|__nv_|__ocml_)(native|half|fast)_.*|llvm\\.amdgcn\\..*|llvm\\.nvvm\\.(?!rsqrt\\.approx\\.[fd]$).*\\.approx\\..*");

  private Routines() {}

  /** For each element of the result; 1 for all other operations. */
  static int length(Unit unit, Instruction instruction) {
    return switch (instruction.op()) {
      case UDIV, UREM, SDIV, SREM -> ofIntegerDivision(instruction);
      case FDIV -> ofReal(instruction, DIVISION, false);
      case FREM -> ofReal(instruction, SPECIAL, false);
      case CALL ->
          unit.builtin(instruction).map(builtin -> ofCall(unit, builtin, instruction)).orElse(1);
      default -> 1;
    };
  }

  private static int ofIntegerDivision(Instruction division) {
    List<Value> divisors =
        division.operand(1) instanceof Value.Composite vector
            ? vector.parts()
            : List.of(division.operand(1));
    if (!divisors.stream().allMatch(Value.Scalar.class::isInstance)) {
      return BY_VARIABLE * words(division.type());
    }
    boolean shift =
        (division.op() == Op.UDIV || division.op() == Op.UREM)
            && divisors.stream().allMatch(each -> Long.bitCount(((Value.Scalar) each).bits()) == 1);
    return shift ? 1 : BY_CONSTANT;
  }

  private static int ofCall(Unit unit, Builtin builtin, Instruction call) {
    if (builtin.kind() != Builtin.Kind.PURE && builtin.kind() != Builtin.Kind.TWO_RESULTS) {
      return 1;
    }
    boolean fast =
        unit.code()
            .callee(call)
            .filter(callee -> FAST_SYMBOLS.matcher(callee.symbol()).matches())
            .isPresent();
    if (DIVISIONS.matcher(builtin.name()).matches()) {
      return ofReal(call, DIVISION, fast);
    }
    if (ELEMENTARIES.matcher(builtin.name()).matches()) {
      return ofReal(call, ELEMENTARY, fast);
    }
    return SPECIALS.matcher(builtin.name()).matches() ? ofReal(call, SPECIAL, fast) : 1;
  }

  private static int ofReal(Instruction instruction, int single, boolean fast) {
    int words = words(instruction.type());
    return fast || (words == 1 && (instruction.fastMath() & APPROXIMATE) != 0)
        ? FAST
        : single * words;
  }

  private static int words(Type type) {
    return type.element().bits() > Integer.SIZE ? 2 : 1;
  }
}
