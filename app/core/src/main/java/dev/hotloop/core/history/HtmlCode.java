package dev.hotloop.core.history;

import dev.hotloop.core.code.Anchor;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Finding;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The annotated parts of one listing. */
final class HtmlCode {
  private static final double LEAST_HEAT = 0.005;
  private static final int CONTEXT = 5;

  /** The hottest are kept, each with its context. */
  private static final int MOST_PLACES = 40;

  private final Listing listing;
  private final Annotations annotations;
  private final Map<Anchor, List<Finding>> findings;
  private final List<Annotations.Column> columns;

  HtmlCode(Listing listing, Annotations annotations) {
    this.listing = listing;
    this.annotations = annotations;
    findings = annotations.findings().stream().collect(Collectors.groupingBy(Finding::anchor));
    columns =
        annotations.columns().stream()
            .filter(column ->
                column.cells().keySet().stream()
                    .anyMatch(
                        at -> at.layer() == listing.layer() && at.listing().equals(listing.name())))
            .toList();
  }

  void write(String title, Html html) {
    var shown = new BitSet();
    IntStream.range(0, listing.lines().size())
        .boxed()
        .filter(line ->
            heat(line) >= LEAST_HEAT
                || findings.containsKey(anchor(line))
                || (annotations.heat().isEmpty()
                    && columns.stream()
                        .anyMatch(column -> column.cells().containsKey(anchor(line)))))
        .sorted(Comparator.comparingDouble(line -> -heat(line)))
        .limit(MOST_PLACES)
        .forEach(line ->
            shown.set(
                Math.max(0, line - CONTEXT), Math.min(listing.lines().size(), line + CONTEXT + 1)));
    if (shown.isEmpty()) {
      return;
    }
    html.element("h3", title).markup("<div class=scroll><table class=code><tr><th>");
    columns.forEach(column -> html.element("th class=number", column.title()));
    html.element(
        "th",
        columns.stream()
            .map(column -> column.title() + ": " + column.provenance().label())
            .collect(Collectors.joining(", ")));
    shown.stream()
        .forEach(line -> {
          if (line > shown.nextSetBit(0) && !shown.get(line - 1)) {
            html.markup("<tr>").element("td class='muted number'", "⋮");
          }
          row(line, html);
        });
    html.markup("</table></div>\n");
  }

  private void row(int line, Html html) {
    Anchor anchor = anchor(line);
    html.markup(
            heat(line) > 0
                ? String.format(
                    Locale.ROOT, "\n<tr style='--share:%.2f'>", 0.6 * Math.sqrt(heat(line)))
                : "\n<tr>")
        .element(
            "td class='muted number'",
            listing.layer() != Layer.ASSEMBLY
                ? "" + anchor.position()
                : anchor.position() < 0 ? "" : Long.toHexString(anchor.position()));
    for (Annotations.Column column : columns) {
      Annotations.Cell cell = column.cells().get(anchor);
      html.element(
          cell != null && cell.faint() ? "td class='muted number'" : "td class=number",
          cell == null ? "" : cell.text());
    }
    html.element("td", listing.lines().get(line).text());
    findings.getOrDefault(anchor, List.of()).stream()
        .map(finding ->
            (finding.summary().replaceFirst("\\.?$", ". ")
                    + finding.reason()
                    + " "
                    + finding.remedy())
                .strip())
        .distinct()
        .forEach(text ->
            html.markup("<tr class=finding><td colspan=" + (columns.size() + 1) + ">")
                .element("td", text));
  }

  private double heat(int line) {
    return annotations.heat().getOrDefault(anchor(line), 0.0);
  }

  private Anchor anchor(int line) {
    return new Anchor(
        listing.layer(),
        listing.name(),
        listing.layer() == Layer.ASSEMBLY ? listing.lines().get(line).address() : line + 1);
  }
}
