package dev.hotloop.core.code.nest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.code.nest.Syntax.Kind;
import dev.hotloop.core.code.nest.Syntax.Range;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The main file's text, and which node each piece of it belongs to.
 *
 * @param macroEnds by where each use of a macro begins
 */
record Source(String text, Set<String> macros, SortedMap<Integer, Integer> macroEnds) {
  private static final Pattern TO_SEMICOLON =
      Pattern.compile("(?s)(?:\\s++|/\\*.*?\\*/|//[^\\n]*+)*+;");
  private static final Pattern DIRECTIVE = Pattern.compile("(?m)^[ \\t]*#|\\b_Pragma\\b");
  private static final Pattern LOOP_PRAGMA =
      Pattern.compile(
          "(?s)#\\s*pragma\\s++(?!((end)?(scop|region)|mark|message|(GCC|clang)\\s+diagnostic)\\b).*"
              + "|[^#]*\\b_Pragma\\s*\\(\\s*\"[^\"]*\"\\s*\\)");
  private static final Pattern NO_CODE = Pattern.compile("(?s)(?:\\s++|/\\*.*?\\*/|//[^\\n]*+)*+");
  private static final Pattern TILED =
      Pattern.compile("\\{\\s++(?:(?:#|\\(\\(__UINTPTR)[^\\n]*+\\s++)*+/\\* Hotloop: ");
  private static final int LONGEST_QUOTE = 60;

  String text(Range range) {
    return range.begin() < range.end() && range.end() <= text.length()
        ? text.substring(range.begin(), range.end())
        : "";
  }

  /** For a message. */
  String quote(Syntax node) {
    String shown = text(writtenRange(node).orElse(node.range())).replaceAll("\\s+", " ");
    shown = new String(shown.getBytes(ISO_8859_1), UTF_8);
    return "`"
        + (shown.length() > LONGEST_QUOTE ? shown.substring(0, LONGEST_QUOTE) + "…" : shown)
        + "`";
  }

  /** Whether its text yields this node and nothing more, as a macro that it is part of may not. */
  boolean owns(Syntax node) {
    Syntax inner = node;
    for (Syntax outer : node.ancestors().toList()) {
      if (!outer.isWrapper()
          && !outer.is(Kind.DECLARATIONS)
          && outer.range().equals(node.range())) {
        return false;
      }
      for (Syntax sibling : outer.children()) {
        boolean sharesType = inner.is(Kind.VARIABLE) && sibling.is(Kind.VARIABLE);
        if (!sibling.equals(inner) && !sharesType && sibling.range().overlaps(node.range())) {
          return false;
        }
      }
      inner = outer;
    }
    return !text(node.range()).isEmpty();
  }

  boolean isMacro(Syntax node) {
    return macroEnds.getOrDefault(node.range().begin(), -1) == node.range().end() && owns(node);
  }

  /** The text that can be replaced to replace a name or an element, if there is such. */
  Optional<Range> writtenRange(Syntax node) {
    if (node.is(Kind.NAME) && text(node.written()).equals(node.declaration().name())) {
      return Optional.of(node.written());
    }
    if (node.is(Kind.SUBSCRIPT) && isBracketed(node)) {
      return Optional.of(node.written());
    }
    return owns(node) ? Optional.of(node.range()) : Optional.empty();
  }

  private boolean isBracketed(Syntax element) {
    Syntax base = element;
    int brackets = 0;
    for (; base.is(Kind.SUBSCRIPT); base = base.child(0).bare()) {
      brackets++;
    }
    String rest = text(element.written());
    for (String before = ""; !before.equals(rest); ) {
      before = rest;
      rest = rest.replaceAll("\\[[^\\[\\]]*]", "@");
    }
    return base.is(Kind.NAME)
        && rest.replaceAll("\\s", "").equals(base.declaration().name() + "@".repeat(brackets));
  }

  /** A statement's text with its semicolon, unless a macro hides that. */
  Optional<Range> statementRange(Syntax statement) {
    Syntax last = statement;
    while (last.is(Kind.FOR)
        || last.is(Kind.IF)
        || last.is(Kind.SWITCH)
        || last.is(Kind.LABEL)
        || (last.is(Kind.WHILE) && last.last().range().end() == last.range().end())) {
      last = last.last();
    }
    Range range = statement.range();
    if (!owns(statement)) {
      return Optional.empty();
    }
    if (last.is(Kind.BLOCK) || last.is(Kind.EMPTY) || last.is(Kind.DECLARATIONS)) {
      return Optional.of(range);
    }
    Matcher semicolon = TO_SEMICOLON.matcher(text).region(range.end(), text.length());
    return semicolon.lookingAt()
        ? Optional.of(new Range(range.begin(), semicolon.end()))
        : Optional.empty();
  }

  Nest.Span span(Syntax first, Range range) {
    return new Nest.Span(
        range.begin(),
        range.end(),
        first.line(),
        first.line() + (int) Math.max(0, text(range).lines().count() - 1));
  }

  boolean hasDirective(Range range) {
    return DIRECTIVE.matcher(text(range)).find();
  }

  /** Whether a block is one that tiling wrote. */
  boolean isTiled(Syntax block) {
    return TILED.matcher(text(block.range())).lookingAt();
  }

  /** A macro that yields no code may be a pragma, if only under another compiler. */
  private boolean followsEmptyMacro(Syntax statement) {
    int begin = statement.range().begin();
    Map.Entry<Integer, Integer> last = macroEnds.headMap(begin).lastEntry();
    Syntax outer = statement.parent();
    if (last == null || outer == null || last.getValue() > begin) {
      return false;
    }
    var macro = new Range(last.getKey(), last.getValue());
    String line = text(new Range(text.lastIndexOf('\n', macro.begin()) + 1, macro.begin()));
    return NO_CODE.matcher(text).region(macro.end(), begin).matches()
        && !line.strip().startsWith("#")
        && outer.range().begin() < macro.begin()
        && outer.children().stream().noneMatch(code -> code.range().overlaps(macro));
  }

  /** Whether a pragma that may be about it stands between a statement and the code before. */
  boolean followsPragma(Syntax statement) {
    if (followsEmptyMacro(statement)) {
      return true;
    }
    int begin = statement.range().begin();
    String before = text.substring(Math.max(0, begin - 2000), begin);
    for (String line :
        before
            .replaceAll("\\\\\\r?\\n|(?s)/\\*.*?\\*/|//[^\\n]*", " ")
            .lines()
            .toList()
            .reversed()) {
      if (LOOP_PRAGMA.matcher(line.strip()).matches()) {
        return true;
      }
      if (!line.isBlank() && !line.strip().startsWith("#")) {
        return false;
      }
    }
    return false;
  }
}
