package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Condition;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.plan.Dimension;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the nest's formulas as isl reads them: S2[i0, i1] is a run of a statement, and p0 a size.
 */
final class Notation {
  private static final Pattern SIZE = Pattern.compile("\\b[op]\\d+\\b");

  private Notation() {}

  /** A set or map, with the sizes that it names declared. */
  static String braced(String body) {
    String sizes =
        SIZE.matcher(body)
            .results()
            .map(MatchResult::group)
            .distinct()
            .collect(Collectors.joining(", "));
    return "[" + sizes + "] -> { " + body + " }";
  }

  static List<String> counters(int depth, String letter) {
    return IntStream.range(0, depth).mapToObj(at -> letter + at).toList();
  }

  static String tuple(String name, List<String> parts) {
    return name + "[" + String.join(", ", parts) + "]";
  }

  static String run(Nest nest, int statement, String letter) {
    return tuple("S" + statement, counters(nest.statements().get(statement).depth(), letter));
  }

  static String of(Affine affine) {
    return of(affine, "i");
  }

  static String of(Affine affine, String letter) {
    var text = new StringBuilder("(").append(affine.constant());
    affine
        .terms()
        .forEach((variable, factor) ->
            text.append(factor < 0 ? " - " : " + ")
                .append(Math.abs(factor))
                .append('*')
                .append(variable.counts() ? letter : "p")
                .append(variable.index()));
    return text.append(')').toString();
  }

  static String of(Condition condition) {
    return switch (condition) {
      case Condition.NotNegative test -> of(test.value()) + " >= 0";
      case Condition.Multiple test -> of(test.value()) + " mod " + test.of() + " = 0";
      case Condition.Not test -> "not (" + of(test.condition()) + ")";
      case Condition.All all -> joined(all.parts(), " and ", "0 = 0");
      case Condition.Any any -> joined(any.parts(), " or ", "0 = 1");
    };
  }

  private static String joined(List<Condition> parts, String operator, String ifNone) {
    return parts.isEmpty()
        ? ifNone
        : parts.stream().map(part -> "(" + of(part) + ")").collect(Collectors.joining(operator));
  }

  /** Loops with strides are written without isl's help. */
  static String of(Dimension dimension) {
    return switch (dimension) {
      case Dimension.Fixed fixed -> Integer.toString(fixed.value());
      case Dimension.Scan scan -> of(scan.row());
    };
  }

  /** Padded with zeros, since all times must have one length. */
  static String time(List<Dimension> order, int length) {
    return tuple(
        "",
        IntStream.range(0, length)
            .mapToObj(at -> at < order.size() ? of(order.get(at)) : "0")
            .toList());
  }
}
