package dev.hotloop.divergence.code;

import dev.hotloop.core.code.ssa.Type;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** OpenCL's {@code convert_} functions, and LLVM's saturating conversions. */
final class Conversions {
  private Conversions() {}

  static Optional<Lane> of(String name, Type from, boolean fromUnsigned, Type to) {
    boolean toUnsigned = name.startsWith("convert_u") || name.startsWith("fptoui");
    String rounding = name.replaceFirst(".*_(rt[ezpn])$|.*", "$1");
    int source = from.bits();
    int bits = to.bits();
    if (to.kind() == Type.Kind.REAL) {
      if (!rounding.isEmpty() && !rounding.equals("rte")) {
        return Optional.empty();
      }
      return Optional.of(
          from.kind() == Type.Kind.REAL
              ? (a, _, _) -> Bits.ofReal(Bits.real(a, source), bits)
              : (a, _, _) ->
                  Arithmetic.toReal(fromUnsigned ? a : Bits.signed(a, source), bits, fromUnsigned));
    }
    if (from.kind() == Type.Kind.REAL) {
      DoubleUnaryOperator round =
          switch (rounding) {
            case "rte" -> Math::rint;
            case "rtp" -> Math::ceil;
            case "rtn" -> Math::floor;
            default -> Maths::truncate;
          };
      return Optional.of((a, _, _) ->
          Arithmetic.toInteger(round.applyAsDouble(Bits.real(a, source)), bits, toUnsigned));
    }
    return Optional.of(
        name.contains("_sat")
            ? (a, _, _) ->
                IntegerMaths.saturate(IntegerMaths.whole(a, source, fromUnsigned), bits, toUnsigned)
            : (a, _, _) -> (fromUnsigned ? a : Bits.signed(a, source)) & Bits.mask(bits));
  }
}
