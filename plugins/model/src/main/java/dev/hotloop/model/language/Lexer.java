package dev.hotloop.model.language;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a model's text into tokens. */
final class Lexer {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<blank>[\\s\\p{Z}]++|(?:#|//).*+)|(?<name>[\\p{L}_][\\p{L}\\p{N}_]*+)|(?<number>(?:\\d++(?:\\.(?!\\.)\\d*+)?|\\.\\d++)(?:[eE][-+]?\\d++)?)"
              + "|\"(?<string>[^\"]*+)\"|/\\*|\\|\\||&&|[<>=!]=|\\.\\.|[-+*/%^<>=!(){}\\[\\],;]");

  private Lexer() {}

  static List<Token> tokens(String file, List<String> lines) {
    var tokens = new ArrayList<Token>();
    Token comment = null;
    for (int line = 1; line <= lines.size(); line++) {
      String text = lines.get(line - 1);
      Matcher matcher = TOKEN.matcher(text);
      boolean first = true;
      for (int at = 0; at < text.length(); ) {
        if (comment != null) {
          int end = text.indexOf("*/", at);
          comment = end < 0 ? comment : null;
          at = end < 0 ? text.length() : end + 2;
          continue;
        }
        if (!matcher.region(at, text.length()).lookingAt()) {
          int character = text.codePointAt(at);
          String shown =
              Character.isISOControl(character)
                  ? "The character U+%04X".formatted(character)
                  : "`" + Character.toString(character) + "`";
          throw new Token(Token.Kind.SIGN, "", file, line, at + 1, first)
              .error(shown + " has no meaning here.", "");
        }
        Token.Kind kind =
            matcher.group("name") != null
                ? Token.Kind.NAME
                : matcher.group("number") != null
                    ? Token.Kind.NUMBER
                    : matcher.group("string") != null ? Token.Kind.STRING : Token.Kind.SIGN;
        var token =
            new Token(
                kind,
                kind == Token.Kind.STRING ? matcher.group("string") : matcher.group(),
                file,
                line,
                at + 1,
                first);
        if (token.is("/*")) {
          comment = token;
        } else if (matcher.group("blank") == null) {
          tokens.add(token);
          first = false;
        }
        at = matcher.end();
      }
    }
    if (comment != null) {
      throw comment.error("This comment never ends.", "Close it with */.");
    }
    tokens.add(
        new Token(
            Token.Kind.END,
            "",
            file,
            Math.max(1, lines.size()),
            lines.isEmpty() ? 1 : lines.getLast().length() + 1,
            true));
    return tokens;
  }
}
