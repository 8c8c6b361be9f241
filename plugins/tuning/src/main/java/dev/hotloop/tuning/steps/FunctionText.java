package dev.hotloop.tuning.steps;

import dev.hotloop.core.code.Layer;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.code.Origin;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One function's IR at one moment, without what depends on how it was printed: metadata, attribute
 * groups and comments.
 *
 * @param lines empty if the function does not exist
 */
public record FunctionText(List<String> lines) {
  static final FunctionText GONE = new FunctionText(List.of());

  private static final Pattern SYMBOL = Pattern.compile("@(?:([-\\w.$]+)|\"([^\"]*)\")");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-9A-F]{2})");
  private static final Pattern NOISE =
      Pattern.compile(",? ![\\w.]+ !\\d+| #\\d+\\b|(?<=metadata !)\\d+| +; preds = .*");

  public int instructions() {
    return (int) lines.stream().filter(FunctionText::isInstruction).count();
  }

  /** The form that the diff takes. */
  public List<Listing> listings(String name) {
    if (lines.isEmpty()) {
      return List.of();
    }
    return List.of(
        new Listing(
            Layer.IR,
            "",
            lines.stream().map(FunctionText::listed).toList(),
            List.of(new Listing.Section(name, name, 0, lines.size()))));
  }

  /** Deeper lines continue an instruction. */
  static boolean isInstruction(String line) {
    return line.length() > 2
        && line.startsWith("  ")
        && line.charAt(2) != ' '
        && line.charAt(2) != ']';
  }

  static String clean(String line) {
    return NOISE.matcher(line).replaceAll("");
  }

  /** The symbols that a line names; on a {@code define} line the function's own comes first. */
  static Stream<String> symbolsIn(String line) {
    return SYMBOL
        .matcher(line)
        .results()
        .map(match -> match.group(1) != null ? match.group(1) : unescape(match.group(2)));
  }

  static Optional<String> definedBy(String line) {
    return line.startsWith("define ") ? symbolsIn(line).findFirst() : Optional.empty();
  }

  private static String unescape(String quoted) {
    String bytes =
        ESCAPE
            .matcher(quoted)
            .replaceAll(code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }

  private static Listing.Line listed(String text) {
    Listing.Kind kind =
        text.startsWith("define ")
            ? Listing.Kind.FUNCTION
            : text.endsWith(":") ? Listing.Kind.LABEL : Listing.Kind.CODE;
    return new Listing.Line(text, kind, Origin.UNKNOWN, Listing.NO_ADDRESS, Listing.NO_JUMP);
  }
}
