package dev.hotloop.tiling.poly;

import dev.hotloop.core.code.nest.Affine;
import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.core.code.nest.Variable;
import dev.hotloop.tiling.poly.Isl.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Prints isl's expressions as C, in the user's names. The numbers are those of isl/ast_type.h. */
final class CPrinter {
  private static final int OPERATION = 0;
  private static final int IDENTIFIER = 1;

  private final Nest nest;
  private final Map<String, String> loops = new HashMap<>();

  CPrinter(Nest nest) {
    this.nest = nest;
  }

  /** The names of the loops that are open, by isl's names for them. */
  Map<String, String> loops() {
    return loops;
  }

  CText print(Affine sizes) {
    CText sum = CText.number(0);
    for (Map.Entry<Variable, Long> term : sizes.terms().entrySet()) {
      sum = sum.plus(CText.number(term.getValue()).times(size(term.getKey().index())));
    }
    return sum.plus(sizes.constant());
  }

  private CText size(int index) {
    Nest.Size size = nest.sizes().get(index);
    return size.isInt()
        ? new CText(size.text(), CText.TIGHT, false)
        : new CText("(long)" + size.text(), CText.UNARY, true);
  }

  static String identifier(Ref expression) {
    return expression.get("id", "get_id").name("get_name");
  }

  static boolean isMaximum(Ref expression) {
    return expression.number("get_type") == OPERATION && expression.number("get_op_type") == 4;
  }

  static List<Ref> operands(Ref operation) {
    return IntStream.range(0, operation.number("get_op_n_arg"))
        .mapToObj(at -> operation.get("ast_expr", "get_op_arg", at))
        .toList();
  }

  CText print(Ref expression) {
    int type = expression.number("get_type");
    if (type == IDENTIFIER) {
      String name = identifier(expression);
      return name.startsWith("p")
          ? size(Integer.parseInt(name.substring(1)))
          : CText.name(Objects.requireNonNull(loops.get(name)));
    }
    if (type != OPERATION) {
      return CText.number(Long.parseLong(expression.get("val", "get_val").text()));
    }
    List<CText> operands = operands(expression).stream().map(this::print).toList();
    CText left = operands.getFirst();
    CText right = operands.getLast();
    int operator = expression.number("get_op_type");
    return switch (operator) {
      case 0, 1 ->
          new CText(left.within(CText.AND) + " && " + right.within(CText.AND), CText.AND, false);
      case 2, 3 -> new CText(alternative(left) + " || " + alternative(right), CText.OR, false);
      case 4, 5 ->
          operands.stream()
              .reduce((first, second) -> macro(operator == 4 ? "HL_MAX" : "HL_MIN", first, second))
              .orElseThrow();
      case 6 ->
          new CText(
              "-" + (left.wide() ? "" : "(long)") + left.within(CText.TIGHT), CText.UNARY, true);
      case 7 -> left.plus(right);
      case 8 -> left.minus(right);
      case 9 -> left.times(right);
      case 10, 12 ->
          new CText(
              left.within(CText.PRODUCT) + " / " + right.within(CText.UNARY),
              CText.PRODUCT,
              left.wide());
      case 11 ->
          new CText("HL_FLOOR(" + left.text() + ", " + right.text() + ")", CText.TIGHT, true);
      case 13, 14 ->
          new CText(
              left.within(CText.PRODUCT) + " % " + right.within(CText.UNARY),
              CText.PRODUCT,
              left.wide());
      case 15, 16 ->
          new CText(
              left.within(CText.OR)
                  + " ? "
                  + operands.get(1).within(CText.OR)
                  + " : "
                  + right.text(),
              CText.CHOICE,
              operands.get(1).wide() || right.wide());
      case 17, 18, 19, 20, 21 ->
          new CText(
              left.within(CText.SUM)
                  + " "
                  + List.of("==", "<=", "<", ">=", ">").get(operator - 17)
                  + " "
                  + right.within(CText.SUM),
              CText.COMPARISON,
              false);
      default -> throw new IllegalStateException("isl's operator " + operator);
    };
  }

  /** Compilers warn of && within || without parentheses. */
  private static String alternative(CText operand) {
    return operand.binding() == CText.OR ? operand.text() : operand.within(CText.COMPARISON);
  }

  static CText macro(String name, CText first, CText second) {
    return new CText(
        name + "(" + first.text() + ", " + second.text() + ")",
        CText.TIGHT,
        first.wide() || second.wide());
  }
}
