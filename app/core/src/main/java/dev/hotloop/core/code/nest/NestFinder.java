package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the largest affine nests in functions, and says what stops the other loops. */
final class NestFinder {
  /** Reading a nest takes time that grows faster than its size. */
  private static final int MOST_NODES = 6000;

  private final Source source;
  private final List<Nest> nests = new ArrayList<>();
  private final List<FileNests.Refusal> refusals = new ArrayList<>();

  NestFinder(Source source) {
    this.source = source;
  }

  List<Nest> nests() {
    return List.copyOf(nests);
  }

  List<FileNests.Refusal> refusals() {
    return List.copyOf(refusals);
  }

  void search(SyntaxReader.Body function) {
    visit(function.syntax(), function);
  }

  private void visit(Syntax node, SyntaxReader.Body function) {
    if (node.is(Kind.BLOCK) && source.isTiled(node)) {
      refuse(
          node,
          function,
          new Obstacle(
              node.line(),
              "These loops are tiled already.",
              "To tile them anew, put the loops of the `else` branch in the block's place."),
          false);
    } else if (node.is(Kind.BLOCK)) {
      block(node.children(), function);
    } else if (node.is(Kind.FOR)) {
      block(List.of(node), function);
    } else if (node.is(Kind.DIRECTIVE)) {
      if (node.hasLoop() || source.text(node.range()).matches("(?s).*\\bomp\\b.*\\bfor\\b.*")) {
        refuse(
            node.all().filter(inner -> inner.is(Kind.FOR)).findFirst().orElse(node),
            function,
            underPragma(node),
            false);
      }
    } else if (node.is(Kind.LAMBDA)) {
      node.all()
          .filter(inner -> inner.is(Kind.FOR))
          .findFirst()
          .ifPresent(loop ->
              refuse(
                  loop,
                  function,
                  new Obstacle(loop.line(), "The loop is in a lambda.", "Move it to a function."),
                  false));
    } else {
      if (node.is(Kind.WHILE) && !source.isMacro(node) && source.owns(node)) {
        refuse(
            node,
            function,
            new Obstacle(
                node.line(),
                "This loop is not a counted `for` loop.",
                "Write it as `for (i = first; i < end; i++)`."),
            !function.generic() && !source.followsPragma(node));
      }
      node.children().forEach(child -> visit(child, function));
    }
  }

  private void block(List<Syntax> statements, SyntaxReader.Body function) {
    for (int at = 0; at < statements.size(); at++) {
      Syntax statement = statements.get(at);
      if (!statement.is(Kind.FOR)) {
        visit(statement, function);
      } else if (function.generic()) {
        refuse(
            statement,
            function,
            new Obstacle(
                statement.line(),
                "The loop is in a template or a constexpr function, whose text serves more than one use.",
                "Move it to a plain function."),
            false);
      } else if (source.followsPragma(statement)) {
        refuse(statement, function, underPragma(statement), false);
      } else {
        try {
          at = grow(read(List.of(statement), function), statements, at, function);
        } catch (Refused e) {
          refuse(statement, function, e.obstacle(), true);
          visit(statement.last(), function);
        }
      }
    }
  }

  /** Takes in the loops that follow while they share data, and returns the last one's index. */
  private int grow(Nest alone, List<Syntax> statements, int first, SyntaxReader.Body function) {
    Nest nest = alone;
    int last = first;
    for (int next = first + 1; next < statements.size(); next++) {
      Syntax statement = statements.get(next);
      if (statement.is(Kind.ASSIGNMENT) || statement.is(Kind.EMPTY)) {
        continue;
      }
      try {
        if (!statement.is(Kind.FOR)
            || Collections.disjoint(arraysOf(nest), arraysOf(read(List.of(statement), function)))) {
          if (!statement.is(Kind.FOR) || !isUsedNext(statements, next, nest, function)) {
            break;
          }
        }
        nest = read(statements.subList(first, next + 1), function);
        last = next;
      } catch (Refused e) {
        break;
      }
    }
    nests.add(nest);
    return last;
  }

  /** A loop that only prepares another array must not part two that belong together. */
  private boolean isUsedNext(
      List<Syntax> statements, int between, Nest before, SyntaxReader.Body function) {
    return between + 1 < statements.size()
        && statements.get(between + 1).is(Kind.FOR)
        && !Collections.disjoint(
            arraysOf(before), arraysOf(read(List.of(statements.get(between + 1)), function)));
  }

  private Nest read(List<Syntax> statements, SyntaxReader.Body function) {
    if (statements.stream().flatMap(Syntax::all).count() > MOST_NODES) {
      throw new Refused(
          statements.getFirst(),
          "The nest has more than " + MOST_NODES + " nodes in its syntax tree.",
          "Split it.");
    }
    return NestBuilder.build(source, function, statements);
  }

  private static Set<String> arraysOf(Nest nest) {
    return nest.arrays().stream()
        .filter(array -> array.rank() > 0)
        .map(Nest.Array::name)
        .collect(Collectors.toSet());
  }

  private static Obstacle underPragma(Syntax loop) {
    return new Obstacle(
        loop.line(),
        "A pragma, or a macro that may stand for one, governs this loop.",
        "Remove it, or move the loops inside it to a function.");
  }

  /** One obstacle stops every loop around it, and is told once, at the outermost. */
  private void refuse(
      Syntax loop, SyntaxReader.Body function, Obstacle obstacle, boolean wrappable) {
    if (refusals.stream()
        .noneMatch(known ->
            (known.obstacle().equals(obstacle) || known.span().begin() == loop.range().begin())
                && known.span().end() >= loop.range().end())) {
      Optional<Syntax.Range> range = source.statementRange(loop);
      refusals.add(
          new FileNests.Refusal(
              source.span(loop, range.orElse(loop.range())),
              function.function(),
              obstacle,
              wrappable && range.filter(whole -> !source.hasDirective(whole)).isPresent()));
    }
  }
}
