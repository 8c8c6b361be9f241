package dev.hotloop.tiling.ui;

import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.tiling.search.NestAnnotations;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.tiling.search.Tiler;
import dev.hotloop.viewer.AnnotatedCode;
import java.nio.file.Path;
import java.util.Optional;

/** A search with the sources that it is about. */
record Shown(Tiler.Session session) {
  TileResult result() {
    return session.result();
  }

  /** Empty for a result from the store, and for loops that were not planned. */
  Optional<Tiler.Planned> planned(TileResult.Row row) {
    return session.nests().stream()
        .filter(each ->
            each.study().path().equals(row.file())
                && each.study().nest().span().line() == row.group())
        .findFirst();
  }

  CodeSnapshot code() {
    return session.code();
  }

  AnnotatedCode annotated(Path root) {
    return new AnnotatedCode("Loop nests", code(), NestAnnotations.of(result(), root));
  }
}
