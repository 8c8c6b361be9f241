package dev.hotloop.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.Layer;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.Resources;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.CsvTable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes stored results to files that can be handed on. */
public final class Reports {
  private static final int BAR_WIDTH = 200;

  private Reports() {}

  /** One page, which loads nothing and runs no script. */
  public static void html(Workspace workspace, List<StoredResult> results, Path file, Job job) {
    requireReplaceable(file, "html?");
    String title = "Hotloop report: " + workspace.project().name();
    var html =
        new Html()
            .markup(
                "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>")
            .markup(
                "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">")
            .element("title", title)
            .markup("\n<style>\n" + Resources.text(Reports.class, "report.css") + "</style>\n")
            .element("h1", title);
    if (results.isEmpty()) {
      job.note(
          "The project has no stored result yet, so the report is empty. Run `hotloop profile` or `hotloop optimize` first.");
      html.element("p", "There are no results yet.");
    }
    for (StoredResult result : results) {
      job.progress("Writing " + result.title());
      section(workspace, result, html);
    }
    FileTrees.writeWhole(
        file.toAbsolutePath(), html.markup("</html>\n").toString().getBytes(UTF_8));
  }

  /** A row for each figure. */
  public static void csv(Workspace workspace, List<StoredResult> results, Path file) {
    requireReplaceable(file, "csv");
    record Row(StoredResult result, Summary.Figure figure) {}
    var text = new StringWriter();
    try {
      new CsvTable<Row>()
          .column("result", row -> row.result().id())
          .column("kind", row -> row.result().kind())
          .column("name", row -> row.result().title())
          .column("created", row -> row.result().created())
          .column("figure", row -> row.figure().name())
          .column("value", row -> row.figure().value())
          .column("provenance", row -> row.figure().provenance().label())
          .write(
              results.stream()
                  .flatMap(result ->
                      new History(workspace)
                          .summary(result).figures().stream()
                              .map(figure -> new Row(result, figure)))
                  .toList(),
              text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    FileTrees.writeWhole(file.toAbsolutePath(), text.toString().getBytes(UTF_8));
  }

  /** A slip in the name must not cost the user a source file. */
  private static void requireReplaceable(Path file, String ending) {
    if (Files.exists(file)
        && !(Files.isRegularFile(file)
            && (file.toFile().length() == 0 || file.toString().matches("(?is).*\\." + ending)))) {
      throw HotloopException.badInput(
          "The report would replace " + file + ".", "Name another file.");
    }
  }

  private static void section(Workspace workspace, StoredResult result, Html html) {
    Summary summary = new History(workspace).summary(result);
    html.markup("\n<section>")
        .element("h2", result.title())
        .element("div class=muted", result.when())
        .element("p class=headline", summary.headline())
        .markup("<dl>");
    for (Summary.Figure figure : summary.figures()) {
      html.markup("<div>")
          .element("dt", figure.name())
          .markup("<dd>")
          .element("b", figure.text())
          .element("div class=muted", figure.provenance().label())
          .markup("</div>");
    }
    html.markup("</dl>\n");
    summary.tables().forEach(table -> table(table, html));
    summary
        .passages()
        .forEach(passage -> html.element("h3", passage.title()).element("pre", passage.text()));
    if (!summary.annotations().equals(Annotations.NONE)) {
      workspace.store().code(result).stream()
          .limit(1)
          .flatMap(code -> Stream.concat(code.sources().stream(), code.assembly().stream()))
          .forEach(listing ->
              new HtmlCode(listing, summary.annotations())
                  .write(
                      workspace.project().displayName(listing.name())
                          + (listing.layer() == Layer.ASSEMBLY ? ", assembly" : ""),
                      html));
    }
    summary.notes().forEach(note -> html.element("p class=muted", note));
    html.markup("</section>\n");
  }

  private static void table(Summary.Table table, Html html) {
    html.element("h3", table.title()).markup("<div class=scroll><table><tr>");
    for (int column = 0; column < table.headings().size(); column++) {
      html.element(table.isNumeric(column) ? "th class=number" : "th", table.heading(column));
    }
    for (Summary.Row row : table.rows()) {
      html.markup("\n<tr>");
      for (int column = 0; column < row.cells().size(); column++) {
        html.element(table.isNumeric(column) ? "td class=number" : "td", row.cells().get(column));
      }
      table
          .length(row)
          .ifPresent(length ->
              html.markup(
                  "<td><svg width="
                      + BAR_WIDTH
                      + " height=12 aria-hidden=true><rect height=12 width="
                      + Math.round(length * BAR_WIDTH)
                      + " /></svg>"));
    }
    html.markup("</table></div>\n");
  }
}
