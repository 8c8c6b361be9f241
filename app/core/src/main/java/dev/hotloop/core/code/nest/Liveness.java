package dev.hotloop.core.code.nest;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one local variable through structured code. When in doubt, its value is needed. */
final class Liveness {
  private final Declaration variable;
  private final @Nullable Syntax origin;
  private boolean read;

  private Liveness(Declaration variable, @Nullable Syntax origin) {
    this.variable = variable;
    this.origin = origin;
  }

  /** Whether code may read the value that the variable had before it. */
  static boolean isExposed(Declaration variable, Syntax code) {
    var liveness = new Liveness(variable, null);
    liveness.flow(code, false);
    return liveness.read;
  }

  /** Whether a function may read the value that one of its statements leaves in the variable. */
  static boolean isLiveAfter(Declaration variable, Syntax statement, Syntax function) {
    var liveness = new Liveness(variable, statement);
    liveness.flow(function, true);
    return liveness.read;
  }

  /** Whether anything but its name can reach it. */
  static boolean escapes(Declaration variable, Syntax function) {
    return !variable.isAutomatic()
        || function
            .all()
            .anyMatch(node -> node.is(Kind.NAME) && node.names(variable) && !isPlainUse(node));
  }

  private static boolean isPlainUse(Syntax name) {
    // In C++ the arms of a choice are still the variables themselves.
    Syntax user =
        name.ancestors()
            .filter(node -> !node.is(Kind.PARENTHESES) && !node.is(Kind.CHOICE))
            .findFirst()
            .orElseThrow();
    boolean bound =
        user.type().isConst()
            && name.ancestors()
                .filter(node -> !node.isWrapper() && !node.is(Kind.CHOICE) && !node.is(Kind.CALL))
                .findFirst()
                .filter(node -> node.type().family() == CType.Family.REFERENCE)
                .isPresent();
    return !bound
        && name.ancestors().noneMatch(node -> node.is(Kind.LAMBDA))
        && (user.is(Kind.CONVERSION)
            || user.is(Kind.SIZEOF)
            || user.is(Kind.ASSIGNMENT)
            || user.isStep());
  }

  /**
   * Returns whether, after the node, the variable surely holds a newer value than the one followed.
   */
  @CanIgnoreReturnValue
  private boolean flow(Syntax node, boolean renewed) {
    if (node.equals(origin)) {
      return false;
    }
    List<Syntax> children = node.children();
    if (node.is(Kind.ASSIGNMENT, "=") && node.child(0).bare().names(variable)) {
      flow(node.last(), renewed);
      return true;
    }
    return switch (node.kind()) {
      case NAME -> {
        read |= node.names(variable) && !renewed;
        yield renewed;
      }
      case VARIABLE -> inTurn(children, renewed) || node.names(variable);
      case BLOCK, DECLARATIONS, PARENTHESES, CONVERSION, CAST, ASSIGNMENT ->
          inTurn(children, renewed);
      case BINARY ->
          node.operator().equals(",") ? inTurn(children, renewed) : anyOf(node, children, renewed);
      case LABEL -> inTurn(children, false);
      case IF, CHOICE -> {
        boolean tested = flow(children.getFirst(), renewed);
        boolean after = children.size() == 3 || tested;
        for (Syntax arm : children.subList(1, children.size())) {
          after &= flow(arm, tested);
        }
        yield after;
      }
      case FOR ->
          (children.size() == 4 || (children.size() == 3 && node.child(0).is(Kind.ASSIGNMENT, "=")))
              ? anyOf(
                  node, children.subList(1, children.size()), flow(children.getFirst(), renewed))
              : anyOf(node, children, renewed);
      default -> anyOf(node, children, renewed);
    };
  }

  private boolean inTurn(List<Syntax> nodes, boolean renewed) {
    boolean state = renewed;
    for (Syntax node : nodes) {
      state = flow(node, state);
    }
    return state;
  }

  /** They may run in any order, any number of times. */
  private boolean anyOf(Syntax parent, List<Syntax> nodes, boolean renewed) {
    boolean state = renewed && (origin == null || !origin.isWithin(parent));
    boolean after = state;
    for (Syntax node : nodes) {
      after &= flow(node, state);
    }
    return after;
  }
}
