package dev.hotloop.divergence.testing;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes OpenCL kernels that end, stay in bounds and have no race: each thread works on variables
 * of its own, with unsigned arithmetic that is meant to wrap.
 */
public final class RandomKernels {
  public static final int WORDS = 8;
  private static final List<String> VARIABLES = List.of("a", "b", "c", "d");
  private static final List<String> SOURCES =
      List.of(
          "x", "x", "y", "g", "n", "n", "m", "(uint)get_group_id(0)", "(uint)get_local_size(0)");
  private static final List<String> CONSTANTS =
      List.of(
          "0u",
          "1u",
          "2u",
          "3u",
          "7u",
          "16u",
          "31u",
          "32u",
          "33u",
          "63u",
          "64u",
          "96u",
          "255u",
          "0x7fffffe0u",
          "0x7ffffff0u",
          "0x80000000u",
          "0xffffffe0u",
          "0xfffffff0u");
  private static final List<String> BLOCKS =
      List.of("32", "64", "128", "48", "32, 4", "16, 8", "64, 2", "7, 9", "8, 4, 2");

  private final Random random;

  /** Draws the differences between two arms that are otherwise written from the same numbers. */
  private final Random drift;

  private final double driftChance;
  private final boolean gotos;
  private int names;

  private RandomKernels(long seed, long driftSeed, double driftChance, boolean gotos) {
    random = new Random(seed);
    drift = new Random(driftSeed);
    this.driftChance = driftChance;
    this.gotos = gotos;
  }

  /** Kernels k0, k1 and so on, with loops, calls, switches and jumps into loops. */
  public static String tangled(long seed, int count) {
    return file(
        count,
        number -> {
          var writer = new RandomKernels(seed * 1000 + number, 0, 0, true);
          return writer.statements(5, 3, false);
        });
  }

  /** Kernels that split into two arms, which are alike but for some operands and statements. */
  public static String twins(long seed, int count) {
    return file(
        count,
        number -> {
          long own = seed * 1000 + number;
          IntFunction<String> arm =
              side ->
                  new RandomKernels(own, 2 * own + side, 0.05 + 0.1 * (number % 3), false)
                      .statements(3, number % 3, false);
          return "if ((in[x & 255] ^ y) & 1) {\n"
              + arm.apply(0)
              + "out[4] += a;\n} else {\n"
              + arm.apply(1)
              + "out[5] ^= b;\n}\n";
        });
  }

  private static String file(int count, IntFunction<String> body) {
    var text =
        new StringBuilder(
            "__attribute__((noinline)) uint mix2(uint p, uint q) { if (p > 40) return q + 32; for (uint i = 0; i < (q & 3); i++) p = p * p + i; return p; }\n");
    for (int number = 0; number < count; number++) {
      text.append(
          """
          __kernel void k%d(__global uint *out, __global const uint *in, uint n, uint m) {
          uint x = get_local_id(0), y = get_local_id(1), g = get_global_id(0), fuel = 0;
          out += %d * ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + g);
          uint a = x, b = n, c = m, d = in[0];
          %sout[0] = a; out[1] = b; out[2] = c; out[3] = d;
          }
          """
              .formatted(number, WORDS, body.apply(number)));
    }
    return text.toString();
  }

  public static String launches(long seed, int count) {
    var random = new Random(seed);
    Supplier<String> scalar =
        () ->
            "u32 = "
                + Long.decode(CONSTANTS.get(random.nextInt(CONSTANTS.size())).replace("u", ""));
    return IntStream.range(0, count)
        .mapToObj(number ->
            Bench.launch(
                "k" + number,
                "3",
                BLOCKS.get(random.nextInt(BLOCKS.size())),
                Bench.buffer("u32", 3 * 128 * WORDS, "zero"),
                Bench.buffer("u32", 256, "random"),
                scalar.get(),
                scalar.get()))
        .collect(Collectors.joining());
  }

  private String pick(List<String> choices) {
    int chosen = random.nextInt(choices.size());
    return choices.get(drift.nextDouble() < driftChance ? drift.nextInt(choices.size()) : chosen);
  }

  private String value(int depth) {
    if (depth == 0) {
      return pick(List.of(VARIABLES, SOURCES, CONSTANTS).get(random.nextInt(3)));
    }
    String left = value(random.nextInt(depth));
    String right = value(random.nextInt(depth));
    String constant = pick(CONSTANTS.subList(1, CONSTANTS.size()));
    String distance = pick(List.of("1", "4", "5", "6", "26", "31"));
    return switch (random.nextInt(16)) {
      case 0, 1, 2, 3 -> "(" + left + pick(List.of(" + ", " - ")) + right + ")";
      case 4 -> "(" + left + " * " + right + ")";
      case 5, 6 -> "(" + left + pick(List.of(" & ", " | ", " ^ ")) + right + ")";
      case 7 -> "(" + left + pick(List.of(" >> ", " << ")) + distance + ")";
      case 8 -> "(uint)((int)" + left + " >> " + distance + ")";
      case 9 -> "(" + left + pick(List.of(" / ", " % ")) + constant + ")";
      case 10 -> "(uint)(" + pick(List.of("uchar", "char", "short")) + ")" + left;
      case 11 -> "in[" + left + " & 255]";
      case 12 ->
          pick(List.of("min", "max", "rotate", "mix2"))
              + "((uint)"
              + left
              + ", (uint)"
              + right
              + ")";
      case 13 ->
          "(uint)((("
              + pick(List.of("ulong", "long)(int"))
              + ")"
              + left
              + " + "
              + right
              + ") >> "
              + pick(List.of("5", "32"))
              + ")";
      case 14 -> "(" + left + " / (" + right + " | 1u))";
      default -> "(" + condition() + " ? " + left + " : " + right + ")";
    };
  }

  private String condition() {
    String cast = pick(List.of("", "(int)"));
    String common = random.nextInt(4) == 0 ? " + " + pick(SOURCES) : "";
    return cast
        + "("
        + value(random.nextInt(3))
        + common
        + ")"
        + pick(List.of(" < ", " <= ", " > ", " >= ", " == ", " != "))
        + cast
        + "("
        + value(random.nextInt(2))
        + common
        + ")";
  }

  private String statements(int most, int depth, boolean inLoop) {
    return IntStream.rangeClosed(0, random.nextInt(most))
        .mapToObj(_ ->
            (drift.nextDouble() < driftChance ? "out[6] += in[c & 255] / (d | 1u);\n" : "")
                + statement(depth, inLoop))
        .collect(Collectors.joining());
  }

  private String statement(int depth, boolean inLoop) {
    Supplier<String> inner =
        () ->
            "{\n"
                + statements(3, depth - 1, inLoop)
                + "out[7] = out[7] * 3 + "
                + random.nextInt(100)
                + ";\n}\n";
    String name = "t" + names++;
    return switch (depth == 0 ? 0 : random.nextInt(gotos ? 10 : 8)) {
      case 0, 1 -> pick(VARIABLES) + " = " + value(3) + ";\n";
      case 2 -> "if (" + condition() + ") " + inner.get();
      case 3 -> "if (" + condition() + ") " + inner.get() + "else " + inner.get();
      case 4, 5 ->
          "for (uint %1$s = %2$s, %1$sn = 0; %1$sn < 5 && %3$s; %1$s += %4$s, %1$sn++) {\n%5$s%6$s = %1$s;\n}\n"
              .formatted(
                  name,
                  value(1),
                  random.nextBoolean() ? condition() : name + " < " + value(1),
                  pick(CONSTANTS),
                  statements(3, depth - 1, true),
                  pick(VARIABLES));
      case 6 ->
          "if ("
              + condition()
              + ") "
              + (inLoop ? pick(List.of("break", "continue")) : "out[6]++")
              + ";\n";
      case 7 ->
          "switch ("
              + value(2)
              + " & 3) {\ncase 0: "
              + inner.get()
              + "case 1: "
              + inner.get()
              + "break;\ncase 2: "
              + inner.get()
              + "}\n";
      case 8 -> "if (" + condition() + ") { out[6] = " + value(1) + "; return; }\n";
      default ->
          "if (%2$s) goto %1$sb;\n%1$sa: %3$s%1$sb: %4$sif (%5$s && fuel++ < 6) goto %1$sa;\n"
              .formatted(name, condition(), inner.get(), inner.get(), condition());
    };
  }
}
