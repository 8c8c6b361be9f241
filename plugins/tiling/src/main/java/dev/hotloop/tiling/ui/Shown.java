package dev.hotloop.tiling.ui;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.tiling.search.TileResult;
import dev.hotloop.tiling.search.Tiler;
import dev.hotloop.viewer.AnnotatedCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A search with the sources that it is about. */
record Shown(Tiler.Session session, CodeSnapshot code) {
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

  static String rangeId(TileResult.Row row) {
    return "nest:" + row.file() + ":" + row.line();
  }

  /** The nests, marked for the shared viewer. */
  AnnotatedCode annotated(Path root) {
    var ranges = new ArrayList<Annotations.Range>();
    var findings = new ArrayList<Finding>();
    var heat = new HashMap<Anchor, Double>();
    for (TileResult.Row row : result().nests()) {
      String file = root.resolve(row.file()).toString();
      Anchor head = Anchor.source(file, row.line());
      double share = Objects.requireNonNullElse(row.share(), 0.0);
      long around =
          result().nests().stream()
              .filter(other ->
                  other.file().equals(row.file())
                      && other.line() < row.line()
                      && other.endLine() >= row.endLine())
              .count();
      ranges.add(
          new Annotations.Range(
              rangeId(row),
              "Nest at line " + row.line(),
              1 + (int) around,
              share,
              head,
              List.of(new Annotations.Span(Layer.SOURCE, file, row.line(), row.endLine()))));
      if (row.line() == row.group() && row.share() != null) {
        heat.put(head, share);
      }
      Finding.Severity severity =
          switch (row.status()) {
            case TRANSFORMED -> Finding.Severity.GOOD;
            case UNCHANGED -> Finding.Severity.INFO;
            case REFUSED -> Finding.Severity.WARNING;
          };
      findings.add(
          new Finding(head, severity, "tile", "Nest " + row.status().label(), row.reason(), ""));
    }
    return new AnnotatedCode(
        "Loop nests", code, new Annotations(List.of(), heat, ranges, findings));
  }
}
