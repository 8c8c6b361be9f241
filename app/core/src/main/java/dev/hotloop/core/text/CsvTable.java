package dev.hotloop.core.text;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table of named columns, written as RFC 4180 has it. */
public final class CsvTable<T> {
  /** Spreadsheets take a cell that starts with one of these for a formula, quoted or not. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@]");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");
  private static final java.math.MathContext DIGITS = new java.math.MathContext(7);

  private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

  /** Adds a column of numbers or text, in which null is unknown. */
  @CanIgnoreReturnValue
  public CsvTable<T> column(String name, Function<T, @Nullable Object> value) {
    columns.put(name, value);
    return this;
  }

  public void write(List<T> rows, Writer out) throws IOException {
    out.write(String.join(",", columns.keySet()) + "\r\n");
    for (T row : rows) {
      out.write(
          columns.values().stream()
                  .map(column -> cell(column.apply(row)))
                  .collect(Collectors.joining(","))
              + "\r\n");
    }
  }

  private static String cell(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Double number when !Double.isFinite(number) -> "";
      case Double number ->
          BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros().toPlainString();
      case Number number -> number.toString();
      default -> text(value.toString());
    };
  }

  private static String text(String text) {
    String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}
