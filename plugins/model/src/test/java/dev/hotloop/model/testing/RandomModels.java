package dev.hotloop.model.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Writes models with fixed times, over the parameters N and P. */
public final class RandomModels {
  private final Random random;
  private final List<String> names = new ArrayList<>(List.of("N", "P"));

  private RandomModels(long seed) {
    random = new Random(seed);
  }

  public static String model(long seed) {
    var writer = new RandomModels(seed);
    return "param N, P\nresource a(1), b(%s), c[%s], d[2](2)\nmain = { delay(0 * N); seq (u = 1, 0 * N + 0 * P) delay(N + P); %s }\n"
        .formatted(writer.pick("2", "3", "P"), writer.pick("P", "3", "P + 1"), writer.task(4));
  }

  /** Nested sums and maxima, which may be negative. */
  public static String expression(long seed) {
    return new RandomModels(seed).nested(1 + (int) (seed % 3));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String name() {
    return names.get(random.nextBoolean() ? names.size() - 1 : random.nextInt(names.size()));
  }

  private String whole(int depth) {
    if (depth == 0) {
      return random.nextInt(4) == 0 ? "" + random.nextInt(5) : name();
    }
    String left = whole(random.nextInt(depth));
    String right = whole(random.nextInt(depth));
    String divisor = pick("P", "P", "2", "3", "N");
    return switch (random.nextInt(11)) {
      case 0, 1 -> "(" + left + " + " + right + ")";
      case 2, 3 -> "(" + left + " - " + right + ")";
      case 4 -> "(" + left + " * " + right + ")";
      case 5 -> pick("floor", "ceil") + "(" + left + " / " + divisor + ")";
      case 6 -> "(" + left + " mod " + divisor + ")";
      case 7 -> pick("max", "min") + "(" + left + ", " + right + ")";
      case 8 -> "(" + left + " * " + condition() + ")";
      case 9 -> "(" + left + " - 1)";
      default -> "(2 * " + left + ")";
    };
  }

  private String condition() {
    return "("
        + pick(
            name() + " mod " + pick("P", "2", "3"),
            name() + " div " + pick("P", "2"),
            name(),
            whole(1))
        + pick(" == ", " == ", " < ", " >= ", " != ")
        + whole(0)
        + ")";
  }

  private String over(Supplier<String> inside, String format) {
    String index = "i" + names.size();
    String range =
        pick(
            "0, P - 1",
            "1, P",
            "1, N",
            "0, " + name() + " - 1",
            name() + " + 1, N",
            whole(1) + ", " + whole(1));
    names.add(index);
    String body = inside.get();
    names.removeLast();
    return format.formatted(index + " = " + range, body);
  }

  private String nested(int depth) {
    return depth == 0
        ? whole(3)
        : over(
            () -> nested(depth - 1) + pick("", " + " + whole(2), " * " + condition()),
            pick("sum", "sum", "max") + "(%s, %s)");
  }

  private String task(int depth) {
    String time = pick("1", "2", "0.5", "7", "max(0, " + whole(1) + ")");
    return switch (depth == 0 ? random.nextInt(3) : random.nextInt(12)) {
      case 0 -> "delay(" + time + ")";
      case 1, 2 ->
          "use("
              + pick("a", "b", "c[" + whole(1) + "]", "c[" + name() + "]", "d[" + name() + "]")
              + ", "
              + time
              + ")";
      case 3, 4 -> "{ " + task(depth - 1) + "; " + task(depth - 1) + " }";
      case 5 -> "{ " + task(depth - 1) + " || " + task(depth - 1) + " }";
      case 6 -> "{ if " + condition() + " " + task(depth - 1) + " else " + task(depth - 1) + " }";
      case 7, 8 -> over(() -> task(depth - 1), "seq (%s) %s");
      default -> over(() -> task(depth - 1), "par (%s) %s");
    };
  }
}
