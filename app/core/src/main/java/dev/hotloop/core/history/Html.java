package dev.hotloop.core.history;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A page that is written from the top. Only {@link #markup} takes anything but text. */
final class Html {
  private final StringBuilder page = new StringBuilder();

  /** For constants and numbers only. */
  @CanIgnoreReturnValue
  Html markup(String markup) {
    page.append(markup);
    return this;
  }

  /** The tag may carry attributes, as in "td class=number". */
  @CanIgnoreReturnValue
  Html element(String tag, String text) {
    page.append('<').append(tag).append('>');
    text.codePoints()
        .forEach(character -> {
          if ("<>&\"'".indexOf(character) >= 0) {
            page.append("&#").append(character).append(';');
          } else if (character != '\r') {
            page.appendCodePoint(
                Character.isISOControl(character) && character != '\n' && character != '\t'
                    ? 0xfffd
                    : character);
          }
        });
    return markup("</" + tag.replaceFirst(" .*", "") + ">");
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
