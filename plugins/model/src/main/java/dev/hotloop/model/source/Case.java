package dev.hotloop.model.source;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Expr;
import java.util.ArrayList;
import java.util.List;

/** The labels at one place of a switch, and the statements from there to the next label. */
record Case(List<Syntax> labels, List<Syntax> statements) {
  static List<Case> allOf(Syntax choice) {
    var cases = new ArrayList<Case>();
    for (Syntax statement : choice.last().statements()) {
      if (statement.is(Syntax.Kind.LABEL) || cases.isEmpty()) {
        cases.add(new Case(new ArrayList<>(), new ArrayList<>()));
      }
      Syntax first = statement;
      while (first.is(Syntax.Kind.LABEL) && !first.children().isEmpty()) {
        cases.getLast().labels().add(first);
        first = first.last();
      }
      cases.getLast().statements().add(first);
    }
    return cases;
  }

  /** Whether each is the default or one number, and not a range. */
  boolean hasPlainLabels() {
    return labels.stream()
        .allMatch(label ->
            isDefault(label) || (label.children().size() == 2 && label.child(0).value() != null));
  }

  /** 1 where the switch jumps here. The labels must be plain. */
  Expr entered(Expr selector, List<Case> all) {
    return labels.stream().anyMatch(Case::isDefault)
        ? all.stream()
            .filter(other -> !other.equals(this))
            .map(other -> other.matches(selector))
            .reduce(Expr.ZERO, Expr::plus)
            .not()
        : matches(selector);
  }

  private Expr matches(Expr selector) {
    return labels.stream()
        .filter(label -> !isDefault(label))
        .map(label -> selector.equalTo(Expr.of((long) requireNonNull(label.child(0).value()))))
        .reduce(Expr.ZERO, Expr::plus);
  }

  private static boolean isDefault(Syntax label) {
    return label.children().size() == 1;
  }
}
