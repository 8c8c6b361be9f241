package dev.hotloop.model.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the viewer shows of a model: each loop's formula, and what is left out. */
public final class LoopAnnotations {
  private static final int WIDEST_CELL = 26;

  private LoopAnnotations() {}

  public static Annotations of(ModelResult result, Path root) {
    var cells = new HashMap<Anchor, Annotations.Cell>();
    var findings = new ArrayList<Finding>();
    for (ModelResult.Loop loop : result.loops()) {
      Anchor anchor = Anchor.source(root.resolve(loop.file()).toString(), loop.line());
      String brief =
          loop.formula()
              .replace(" * ", "·")
              .replace(" / ", "/")
              .replace(" - ", "-")
              .replace(" + ", "+");
      cells.putIfAbsent(
          anchor,
          new Annotations.Cell(
              brief.length() > WIDEST_CELL ? brief.substring(0, WIDEST_CELL - 1) + "…" : brief,
              false));
      findings.add(
          new Finding(
              anchor,
              Finding.Severity.INFO,
              "model",
              "`" + loop.trips() + "` " + (loop.region() ? "threads" : "iterations"),
              "One execution takes `" + loop.formula() + "`.",
              ""));
    }
    result
        .unmodelled()
        .forEach(gap ->
            findings.add(
                new Finding(
                    Anchor.source(root.resolve(gap.file()).toString(), gap.line()),
                    Finding.Severity.WARNING,
                    "model",
                    "Not modelled",
                    gap.what(),
                    "")));
    return new Annotations(
        List.of(
            new Annotations.Column(
                "time",
                "One execution of the loop or parallel region; the marker beside it has the whole formula",
                Provenance.PREDICTED,
                cells)),
        Map.of(),
        List.of(),
        findings);
  }
}
