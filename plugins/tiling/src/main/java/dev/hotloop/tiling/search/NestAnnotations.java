package dev.hotloop.tiling.search;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;

/** Marks a search's nests in their sources. */
public final class NestAnnotations {
  private NestAnnotations() {}

  public static String rangeId(TileResult.Row row) {
    return "nest:" + row.file() + ":" + row.line();
  }

  public static Annotations of(TileResult result, Path root) {
    var ranges = new ArrayList<Annotations.Range>();
    var findings = new ArrayList<Finding>();
    var heat = new HashMap<Anchor, Double>();
    for (TileResult.Row row : result.nests()) {
      String file = root.resolve(row.file()).toString();
      Anchor head = Anchor.source(file, row.line());
      double share = Objects.requireNonNullElse(row.share(), 0.0);
      long around =
          result.nests().stream()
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
    return new Annotations(List.of(), heat, ranges, findings);
  }
}
