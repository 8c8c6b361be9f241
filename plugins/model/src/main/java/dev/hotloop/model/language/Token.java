package dev.hotloop.model.language;

import dev.hotloop.core.HotloopException;

/**
 * A word of a model's text. The last one of a file has no text.
 *
 * @param startsLine whether only blanks and comments stand before it on its line
 */
record Token(Kind kind, String text, String file, int line, int column, boolean startsLine) {
  enum Kind {
    NAME,
    NUMBER,
    STRING,
    SIGN,
    END
  }

  boolean is(String word) {
    return kind != Kind.STRING && text.equals(word);
  }

  String place() {
    return file + ":" + line + ":" + column;
  }

  String quoted() {
    return kind == Kind.END
        ? "the end of the file"
        : "`" + (text.length() > 40 ? text.substring(0, 40) + "…" : text) + "`";
  }

  HotloopException error(String sentence, String nextStep) {
    return HotloopException.badInput(place() + ": " + sentence, nextStep);
  }
}
