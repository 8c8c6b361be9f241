package dev.hotloop.model.source;

import dev.hotloop.core.code.nest.CType;
import dev.hotloop.core.code.nest.Syntax;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.language.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a range-for of C++ goes through.
 *
 * @param start the address of the first; null if they are not known to lie in one piece
 * @param count null if it depends on data
 */
record Elements(Syntax variable, @Nullable Expr start, @Nullable Expr count) {
  private static final String IN_ONE_PIECE = "(?:std::)?(?:vector|array|span|valarray)\\s*<[^;]*>";

  /** Empty for any other loop. */
  static Optional<Elements> of(Syntax loop, Walk walk, Evaluator evaluator) {
    int parts = loop.children().size();
    if (!loop.is(Syntax.Kind.WHILE)
        || parts < 3
        || !walk.file().text().startsWith("for", loop.range().begin())) {
      return Optional.empty();
    }
    Syntax variable = loop.child(parts - 3);
    Syntax container = loop.child(parts - 2);
    CType type = container.type();
    Expr self = evaluator.value(container);
    if (self != null && variable.is(Syntax.Kind.VARIABLE) && !variable.children().isEmpty()) {
      if (type.family() == CType.Family.ARRAY && type.bytes() > 0 && type.elementBytes() > 0) {
        return Optional.of(
            new Elements(variable, self, Expr.of(type.bytes() / type.elementBytes())));
      }
      if (isInOnePiece(type.spelling(), walk.file().text())) {
        return Optional.of(
            new Elements(variable, evaluator.behind(self, ""), size(container, self, walk)));
      }
    }
    walk.gap(loop, "Where these elements lie is not known. They are taken to hit the cache.");
    return Optional.of(new Elements(variable, null, null));
  }

  /** A type is spelled as it was written, so an alias has to be looked up in the text. */
  private static boolean isInOnePiece(String type, String text) {
    String alias = Pattern.quote(type.replaceFirst(".*::", ""));
    return type.matches(IN_ONE_PIECE)
        || Pattern.compile(
                "typedef\\s+%1$s\\s*%2$s\\s*;|using\\s+%2$s\\s*=\\s*%1$s\\s*;"
                    .formatted(IN_ONE_PIECE, alias))
            .matcher(text)
            .find();
  }

  /** The same parameter as a call of {@code size()} gives. */
  private static @Nullable Expr size(Syntax container, Expr self, Walk walk) {
    if (self.symbols().stream().anyMatch(symbol -> symbol.number() != 0)) {
      return null;
    }
    Syntax.Range range = container.range();
    String name = walk.file().text(range.begin(), range.end()).replaceAll("\\W+", "_") + "_size";
    return walk.names.parameter(
        List.of(new Walk.Slot(self, "size"), 0),
        new Parameter(
            name, Parameter.Kind.SIZE, null, "its value at line " + walk.place(container).line()),
        new Gauge.Size(walk.file(), range.begin(), range.end()));
  }

  /** Adds the work of coming to one, and makes the variable stand for it. */
  void visit(Expr index, Syntax body, Walk walk) {
    walk.spend(1, 0);
    if (start == null) {
      return;
    }
    CType element = variable.last().type();
    long bytes = Math.max(1, element.bytes());
    Expr address = start.plus(index.times(bytes));
    boolean refers = variable.declaration().type().family() == CType.Family.REFERENCE;
    boolean scalar = element.isNumber() || element.family() == CType.Family.POINTER;
    Walk.Slot slot = Walk.Slot.of(Expr.ZERO, variable.declaration());
    walk.set(slot, scalar ? null : address);
    // The members of an object are counted where they are used.
    if (scalar) {
      walk.add(new Work.Access(address, bytes, false, Expr.ZERO, List.copyOf(walk.levels)));
      if (refers && walk.assignedIn(body).contains(slot.variable())) {
        walk.add(new Work.Access(address, bytes, true, Expr.ZERO, List.copyOf(walk.levels)));
      }
    }
  }
}
