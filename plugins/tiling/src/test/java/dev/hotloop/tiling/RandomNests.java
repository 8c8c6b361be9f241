package dev.hotloop.tiling;

import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes programs of random affine nests. They compute in unsigned integers, with updates that do
 * not commute, so that any change of order shows.
 */
record RandomNests(Random random) {
  private static final String COUNTERS = "ijkl";

  String program(int count) {
    var text = new StringBuilder("#include <stdio.h>\n#include <stdlib.h>\nlong taken;\n");
    for (int nest = 0; nest < count; nest++) {
      text.append(
          "static unsigned nest%d(int n, int m, int w, unsigned *a, unsigned *b, unsigned (*c)[w], unsigned *x) {\n  unsigned total = 0;\n"
              .formatted(nest));
      for (int part = 0; part < (random.nextInt(3) == 0 ? 2 : 1); part++) {
        text.append(loop(0, 1 + random.nextInt(3), ""));
      }
      text.append("  return total;\n}\n");
    }
    text.append(
        """
        static unsigned *filled(int count, unsigned seed) {
          unsigned *values = malloc(count * sizeof *values);
          while (count-- > 0) values[count] = seed = seed * 1103515245u + 12345u;
          return values;
        }
        static void print(int count, unsigned *values) {
          unsigned long hash = 0;
          while (count-- > 0) hash = hash * 1000003 + values[count];
          printf(" %lx", hash);
          free(values);
        }
        static void run(unsigned (*nest)(int, int, int, unsigned *, unsigned *, unsigned (*)[*], unsigned *)) {
          static const int sizes[] = {0, 5, 1, 1, 2, 7, 8, 8, 9, 4, 13, 17, 24, 23, 6, 6};
          int at = 0;
          while (at < 16) {
            int n = sizes[at++], m = sizes[at++], w = (n > m ? n : m) + 3;
            unsigned *a = filled(w * w, 1), *b = filled(w * w, 2), *c = filled(w * w, 3), *x = filled(w, 4);
            printf(" %x", nest(n, m, w, a, at == 16 ? a + 0 * w : b, (void *)c, at == 14 ? c + w : x));
            print(w * w, a), print(w * w, b), print(w * w, c), print(w, x);
          }
          fprintf(stderr, "%ld\\n", taken);
          taken = 0;
          puts("");
        }
        int main(void) {
        """);
    IntStream.range(0, count)
        .forEach(nest -> text.append("  run(nest").append(nest).append(");\n"));
    return text.append("}\n").toString();
  }

  private String loop(int depth, int deepest, String temporary) {
    char counter = COUNTERS.charAt(depth);
    String outer = depth == 0 ? "" : counter(depth);
    String low = depth > 0 && random.nextInt(6) == 0 ? outer : pick("0", "0", "1");
    String high =
        depth > 0 && !low.equals(outer) && random.nextInt(6) == 0 ? outer : pick("n", "m", "n - 1");
    String head =
        switch (random.nextInt(10)) {
          case 0 -> "for (int %c = %s - 1; %1$c >= %s; %1$c--)".formatted(counter, high, low);
          case 1 -> "for (int %c = %s; %1$c < %s; %1$c += 2)".formatted(counter, low, high);
          default -> "for (int %c = %s; %1$c < %s; %1$c++)".formatted(counter, low, high);
        };
    return head + " {\n" + body(depth + 1, deepest, temporary) + "}\n";
  }

  private String body(int depth, int deepest, String temporary) {
    if (depth >= deepest) {
      return statement(depth, temporary) + (random.nextInt(4) == 0 ? statement(depth, "") : "");
    }
    return switch (random.nextInt(7)) {
      case 0 -> statement(depth, "") + loop(depth, deepest, temporary);
      case 1 -> loop(depth, deepest, temporary) + loop(depth, deepest, "");
      case 2 ->
          "unsigned s%d = %s;\n%s%s = s%1$d;\n"
              .formatted(depth, element(depth), loop(depth, deepest, "s" + depth), element(depth));
      default -> loop(depth, deepest, temporary);
    };
  }

  private String statement(int depth, String temporary) {
    String target =
        !temporary.isEmpty() ? temporary : random.nextInt(15) == 0 ? "total" : element(depth);
    String update = "%s = %1$s * 3 + %s * %s".formatted(target, element(depth), element(depth));
    return switch (random.nextInt(10)) {
      case 0 ->
          "if (%s + 1 < %s) %s;\n".formatted(counter(depth), pick(counter(depth), "m"), update);
      case 1 -> "if (%s & 4) %s;\n".formatted(element(depth), update);
      case 2 ->
          "{ unsigned t = %s + %s; %s = t * t; }\n"
              .formatted(element(depth), counter(depth), element(depth));
      case 3 -> "%s = %s + %s;\n".formatted(element(depth), element(depth), element(depth));
      default -> update + ";\n";
    };
  }

  private String element(int depth) {
    String row = subscript(depth);
    String column = subscript(depth);
    return pick(
            "a[(%s) * w + %s]",
            "b[(%s) * w + %s]",
            "c[%s][%s]",
            "a[%2$s + w * (%1$s)]",
            "b[(%s) * w + %s]",
            "c[%s][%s]",
            "x[%s]")
        .formatted(row, column);
  }

  private String subscript(int depth) {
    return counter(depth) + pick("", "", "", "", " + 1", " + 2");
  }

  private String counter(int depth) {
    return String.valueOf(COUNTERS.charAt(random.nextInt(depth)));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
