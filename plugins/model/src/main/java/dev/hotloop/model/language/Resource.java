package dev.hotloop.model.language;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import java.util.Map;

/**
 * Something that processes queue for.
 *
 * @param title how a result names it
 * @param elements 1 unless it is an array. An index beyond them wraps around
 * @param servers of each element
 */
public record Resource(String name, String title, Expr elements, Expr servers) {
  public boolean isArray() {
    return !elements.equals(Expr.ONE);
  }

  Resource with(Map<Atom.Symbol, Expr> values) {
    return new Resource(name, title, elements.with(values), servers.with(values));
  }
}
