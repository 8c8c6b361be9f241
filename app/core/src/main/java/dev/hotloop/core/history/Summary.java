package dev.hotloop.core.history;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.text.Formats;
import dev.hotloop.core.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored result as plain data, from which its page, its text and its part of a report are made.
 *
 * @param figures those of one name are set side by side when two results are compared
 * @param annotations of the first code that is stored with the result
 */
public record Summary(
    String headline,
    List<Figure> figures,
    List<Table> tables,
    List<Passage> passages,
    List<String> notes,
    Annotations annotations) {

  /** The value is null where it is unknown. */
  public record Figure(String name, @Nullable Double value, String text, Provenance provenance) {
    public static Figure ratio(String name, @Nullable Double value, Provenance provenance) {
      return new Figure(name, value, Formats.ratio(value), provenance);
    }

    public static Figure seconds(String name, double value, Provenance provenance) {
      return new Figure(name, value, Formats.seconds(value), provenance);
    }

    public static Figure count(String name, @Nullable Long value, Provenance provenance) {
      return new Figure(
          name, value == null ? null : value.doubleValue(), Formats.count(value), provenance);
    }

    /** With its 95% interval, if it has one. */
    public static Figure speedup(double value, @Nullable Interval interval, Provenance provenance) {
      return new Figure(
          "Speed-up",
          value,
          interval == null ? Formats.times(value) : interval.describe(value),
          provenance);
    }
  }

  /** A heading that starts with {@code >} is that of a column of numbers. */
  public record Table(String title, List<String> headings, List<Row> rows) {
    public String heading(int column) {
      return headings.get(column).replaceFirst("^>", "");
    }

    public boolean isNumeric(int column) {
      return headings.get(column).startsWith(">");
    }

    /** The length of a row's bar, from 0 to 1; empty for a row without one. */
    public OptionalDouble length(Row row) {
      double longest =
          rows.stream()
              .flatMap(each -> Stream.ofNullable(each.bar()))
              .mapToDouble(bar -> bar)
              .max()
              .orElse(0);
      return row.bar() == null || !(longest > 0)
          ? OptionalDouble.empty()
          : OptionalDouble.of(Math.max(0, row.bar()) / longest);
    }
  }

  /** The bar is what the chart beside the table shows of it; null for nothing. */
  public record Row(@Nullable Double bar, List<String> cells) {
    public static Row of(@Nullable Double bar, String... cells) {
      return new Row(bar, List.of(cells));
    }
  }

  /** Text whose layout matters, such as a patch. */
  public record Passage(String title, String text) {}

  /** Empty tables and passages are dropped. */
  public Summary {
    tables = tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    passages = passages.stream().filter(passage -> !passage.text().isBlank()).toList();
  }

  /** For the command line, without the passages. */
  public String text() {
    var parts = new ArrayList<>(List.of(headline));
    parts.add(
        figures.stream()
            .map(
                figure -> figure.name() + ": " + figure.text() + ", " + figure.provenance().label())
            .collect(Collectors.joining("\n")));
    for (Table table : tables) {
      var text = new TextTable(table.headings().toArray(String[]::new));
      table.rows().forEach(row -> text.add(row.cells().toArray(String[]::new)));
      parts.add(table.title() + "\n" + text);
    }
    parts.add(notes.stream().map(note -> "Note: " + note).collect(Collectors.joining("\n")));
    return parts.stream()
        .map(String::stripTrailing)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }
}
