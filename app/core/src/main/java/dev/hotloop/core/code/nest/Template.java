package dev.hotloop.core.code.nest;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A statement's text as the user wrote it, with holes where a transformation may change it. */
public record Template(List<Piece> pieces) implements Serializable {
  public sealed interface Piece extends Serializable {}

  public record Text(String text) implements Piece {}

  /**
   * A loop's counter.
   *
   * @param typed whether its type matters here, as it does not in a subscript
   */
  public record Counter(int depth, boolean typed) implements Piece {}

  /** One of the statement's accesses, by its index. */
  public record Element(int access, Template written) implements Piece {}

  static Template of(String text) {
    return new Template(List.of(new Text(text)));
  }

  Template plus(Template more) {
    return new Template(Stream.concat(pieces.stream(), more.pieces.stream()).toList());
  }

  Template between(String before, String after) {
    return of(before).plus(this).plus(of(after));
  }
}
