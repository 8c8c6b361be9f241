package dev.hotloop.viewer.rows;

import dev.hotloop.core.code.Annotations;
import dev.hotloop.viewer.syntax.Token;
import dev.hotloop.viewer.theme.Heat;
import java.util.List;

/**
 * The colours with which code and its gutter are painted. Each names a colour of the theme's
 * stylesheet.
 */
public enum Ink {
  BACKGROUND("-color-bg-default"),
  SUBTLE("-color-bg-subtle"),
  BORDER("-color-border-muted"),
  TEXT("-color-fg-default"),
  MUTED("-color-fg-muted"),
  FAINT("-color-fg-subtle"),
  ACCENT("-color-accent-fg"),
  SELECTED("-hl-selected"),
  LINKED("-hl-linked"),
  MATCH("-hl-match"),
  GOOD("-hl-good"),
  INFO("-hl-info"),
  WARNING("-hl-warning"),
  ERROR("-hl-error"),
  KEYWORD("-hl-keyword"),
  TYPE("-hl-type"),
  SYMBOL("-hl-symbol"),
  VALUE("-hl-value"),
  NUMBER("-hl-number"),
  STRING("-hl-string"),
  COMMENT("-hl-comment"),
  A("-hl-diff-a"),
  A_LINE("-hl-diff-a-line"),
  A_WORD("-hl-diff-a-word"),
  B("-hl-diff-b"),
  B_LINE("-hl-diff-b-line"),
  B_WORD("-hl-diff-b-word"),
  COOL("-hl-cool"),
  MILD("-hl-mild"),
  WARM("-hl-warm"),
  HEAT_1("-hl-heat-1"),
  HEAT_2("-hl-heat-2"),
  HEAT_3("-hl-heat-3"),
  HEAT_4("-hl-heat-4"),
  HEAT_5("-hl-heat-5"),
  BAND_0("-hl-band-0"),
  BAND_1("-hl-band-1"),
  BAND_2("-hl-band-2"),
  BAND_3("-hl-band-3"),
  BAND_4("-hl-band-4"),
  BAND_5("-hl-band-5");

  private static final List<Ink> HEAT = List.of(HEAT_1, HEAT_2, HEAT_3, HEAT_4, HEAT_5);
  private static final List<Ink> BANDS = List.of(BAND_0, BAND_1, BAND_2, BAND_3, BAND_4, BAND_5);

  private final String cssName;

  Ink(String cssName) {
    this.cssName = cssName;
  }

  /** The colour for a positive fraction of the greatest heat. */
  public static Ink heat(double fraction) {
    return HEAT.get(Heat.level(fraction) - 1);
  }

  /** The band of a source line; neighbours differ. */
  public static Ink band(int line) {
    return BANDS.get(line % BANDS.size());
  }

  public static Ink tint(Annotations.Tone tone) {
    return switch (tone) {
      case COOL -> COOL;
      case MILD -> MILD;
      case WARM -> WARM;
    };
  }

  static Ink of(Token.Kind kind) {
    return switch (kind) {
      case KEYWORD -> KEYWORD;
      case TYPE -> TYPE;
      case SYMBOL -> SYMBOL;
      case VALUE -> VALUE;
      case NUMBER -> NUMBER;
      case STRING -> STRING;
      case COMMENT -> COMMENT;
    };
  }

  String cssName() {
    return cssName;
  }
}
