package dev.hotloop.tuning.space;

import dev.hotloop.tuning.passes.Pass;

/**
 * One difference from O3.
 *
 * @param place the element of O3's outline that a pass edit applies to, otherwise -1
 * @param value the option, the passes, or Polly's position
 * @param text a few words for people, as in "without licm (2nd)"
 */
public record Change(Kind kind, int place, String value, String text) {
  public enum Kind {
    /** A list too unlike O3's to be told as edits of it. */
    OTHER_LIST,
    POLLY,
    ADDED_PASS,
    REMOVED_PASS,
    PASS_PARAMETERS,
    OPT_OPTION,
    CODEGEN_OPTION
  }

  static final Change POLLY_LATE =
      new Change(Kind.POLLY, -1, "before-vectorizer", "Polly before the vectoriser");
  static final Change POLLY_EARLY = new Change(Kind.POLLY, -1, "early", "Polly before inlining");

  static Change option(Kind kind, String option) {
    return new Change(kind, -1, option, option);
  }

  static Change otherList(String passes) {
    String shown =
        passes.length() <= 40
            ? passes
            : "a list of " + Pass.parse(passes).stream().flatMap(Pass::leaves).count() + " passes";
    return new Change(Kind.OTHER_LIST, -1, passes, shown + " in place of O3");
  }

  /** As in "unroll-count" for "-unroll-count=4". */
  static String optionName(String option) {
    int start = option.startsWith("--") ? 2 : option.startsWith("-") ? 1 : 0;
    int equals = option.indexOf('=');
    return option.substring(start, equals < 0 ? option.length() : equals);
  }

  boolean isOption() {
    return kind == Kind.OPT_OPTION || kind == Kind.CODEGEN_OPTION;
  }

  boolean editsPasses() {
    return place >= 0;
  }

  /** Changes with the same subject exclude each other. */
  String subject() {
    return switch (kind) {
      case OTHER_LIST, POLLY -> kind.name();
      case OPT_OPTION, CODEGEN_OPTION -> optionName(value);
      case ADDED_PASS -> place + "+" + value;
      case REMOVED_PASS, PASS_PARAMETERS -> Integer.toString(place);
    };
  }
}
