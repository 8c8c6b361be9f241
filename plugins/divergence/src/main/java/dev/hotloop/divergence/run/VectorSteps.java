package dev.hotloop.divergence.run;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.ssa.Instruction;
import dev.hotloop.divergence.code.Bits;
import dev.hotloop.divergence.code.IntegerMaths;
import dev.hotloop.divergence.code.Lane;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/**
 * The steps for a function of a whole vector: OpenCL's geometry and shuffles, and LLVM's
 * reductions.
 */
final class VectorSteps {
  private final List<Register> out;
  private final List<Register> first;
  private final List<Register> second;
  private final List<Register> shuffled;
  private final int bits;

  VectorSteps(Registers registers, Instruction call) {
    out = registers.of(call);
    first = registers.of(call.operand(0));
    second = registers.of(call.arguments().getLast());
    shuffled =
        call.arguments().stream()
            .limit(call.arguments().size() - 1L)
            .flatMap(each -> registers.of(each).stream())
            .toList();
    bits = call.operand(0).type().element().bits();
  }

  List<Step> of(String name) {
    return IntStream.range(0, out.size())
        .mapToObj(i -> Step.each(out.get(i), result(name, i)))
        .toList();
  }

  private Step.Result result(String name, int element) {
    int next = (element + 1) % 3;
    int last = (element + 2) % 3;
    return switch (name) {
      case "dot" -> (warp, lane) -> Bits.ofReal(sum(warp, lane, (x, y) -> x * y), bits);
      case "length" ->
          (warp, lane) -> Bits.ofReal(Math.sqrt(sum(warp, lane, (x, y) -> x * y)), bits);
      case "distance" ->
          (warp, lane) ->
              Bits.ofReal(Math.sqrt(sum(warp, lane, (x, y) -> (x - y) * (x - y))), bits);
      case "normalize" ->
          (warp, lane) -> {
            double infinite = sum(warp, lane, (x, _) -> Double.isInfinite(x) ? 1 : 0 * x);
            if (infinite > 0) {
              // The infinite elements alone give the direction.
              double own = real(first, element, warp, lane);
              return Bits.ofReal(
                  Math.copySign(Double.isInfinite(own) ? 1 / Math.sqrt(infinite) : 0, own), bits);
            }
            double length = Math.sqrt(sum(warp, lane, (x, y) -> x * y));
            return Bits.ofReal(real(first, element, warp, lane) / (length == 0 ? 1 : length), bits);
          };
      case "cross" ->
          (warp, lane) ->
              element == 3
                  ? 0
                  : Bits.ofReal(
                      real(first, next, warp, lane) * real(second, last, warp, lane)
                          - real(first, last, warp, lane) * real(second, next, warp, lane),
                      bits);
      case "any" ->
          (warp, lane) ->
              first.stream().anyMatch(each -> Bits.signed(warp.get(each, lane), bits) < 0) ? 1 : 0;
      case "all" ->
          (warp, lane) ->
              first.stream().allMatch(each -> Bits.signed(warp.get(each, lane), bits) < 0) ? 1 : 0;
      case "shuffle", "shuffle2" ->
          (warp, lane) ->
              warp.get(
                  shuffled.get(Math.floorMod(warp.get(second.get(element), lane), shuffled.size())),
                  lane);
      default -> reduction(name.substring("vector.reduce.".length()));
    };
  }

  static Lane combining(String operation, int bits) {
    return switch (operation) {
      case "add" -> (a, b, _) -> a + b;
      case "mul" -> (a, b, _) -> a * b;
      case "and" -> (a, b, _) -> a & b;
      case "or" -> (a, b, _) -> a | b;
      case "xor" -> (a, b, _) -> a ^ b;
      case "smin", "smax", "umin", "umax" ->
          requireNonNull(
              IntegerMaths.of(operation.substring(1), bits, bits, operation.startsWith("u")));
      default -> throw Fault.unknown("the reduction `" + operation + "`");
    };
  }

  private Step.Result reduction(String operation) {
    Lane combine = combining(operation, bits);
    return (warp, lane) ->
        first.stream()
                .mapToLong(each -> warp.get(each, lane))
                .reduce((a, b) -> combine.apply(a, b, 0))
                .orElse(0)
            & Bits.mask(bits);
  }

  private double real(List<Register> vector, int element, Warp warp, int lane) {
    return Bits.real(warp.get(vector.get(element), lane), bits);
  }

  private double sum(Warp warp, int lane, DoubleBinaryOperator term) {
    double sum = 0;
    for (int i = 0; i < first.size(); i++) {
      sum += term.applyAsDouble(real(first, i, warp, lane), real(second, i, warp, lane));
    }
    return sum;
  }
}
