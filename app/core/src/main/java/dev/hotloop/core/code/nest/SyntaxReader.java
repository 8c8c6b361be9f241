package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.LibClang.Struct;
import dev.hotloop.core.code.nest.Syntax.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns libclang's cursors into {@link Syntax}. The numbers are those of clang-c/Index.h. */
final class SyntaxReader {
  /** A function's body. A generic one is a template, or may run while compiling. */
  record Body(String function, Syntax syntax, boolean generic) {}

  private static final Set<Integer> FUNCTIONS = Set.of(8, 21, 24, 25, 26, 30);
  private static final Set<Integer> SCOPES = Set.of(1, 2, 3, 4, 22, 23, 31, 32);
  private static final Set<Integer> TEMPLATES = Set.of(30, 31, 32);
  private static final int PARAMETER = 10;
  private static final int TYPE_USE = 43;
  private static final int TEMPLATE_USE = 45;
  private static final int NAMESPACE_USE = 46;
  private static final int BLOCK = 202;
  private static final int MACRO_DEFINITION = 501;
  private static final int MACRO_USE = 502;
  private static final int INTEGER_RESULT = 1;
  private static final List<String> UNARY =
      List.of("", "x++", "x--", "++", "--", "&", "*", "+", "-", "~", "!");
  private static final Pattern DEFINED_AS =
      Pattern.compile("[ \\t]*#[ \\t]*define[ \\t]+(\\w+)[ \\t]+\\(?");
  private static final Pattern ONE_NUMBER = Pattern.compile("\\w+\\)?[ \\t]*(/[/*]|\\r|\\n)");
  private static final Pattern CONSTANT_FUNCTION = Pattern.compile("\\bconste(xpr|val)\\b");

  private final TranslationUnit unit;
  private final LibClang clang;
  private final Declarations declarations;
  private final List<Struct> top;
  private final TreeMap<Integer, Integer> macroEnds = new TreeMap<>();
  private final Source source;

  SyntaxReader(TranslationUnit unit) {
    this.unit = unit;
    clang = unit.clang();
    declarations = new Declarations(unit, this::bodyOf);
    top = clang.children(unit.root());
    var macros = new HashSet<String>();
    for (Struct cursor : top) {
      if (cursor.kind() == MACRO_DEFINITION) {
        macros.add(clang.string("getCursorSpelling", cursor));
      } else if (cursor.kind() == MACRO_USE) {
        TranslationUnit.Place start = unit.written(unit.start(cursor));
        if (unit.isMain(start)) {
          macroEnds.put(start.offset(), unit.written(unit.end(cursor)).offset());
        }
      }
    }
    source = new Source(unit.text(), macros, macroEnds);
  }

  Source source() {
    return source;
  }

  List<Body> functions() {
    var bodies = new ArrayList<Body>();
    collect(top, false, bodies);
    return bodies;
  }

  private void collect(List<Struct> cursors, boolean inTemplate, List<Body> bodies) {
    for (Struct cursor : cursors) {
      boolean scope = SCOPES.contains(cursor.kind());
      if ((!scope && !FUNCTIONS.contains(cursor.kind()))
          || !unit.isMain(unit.expansion(unit.location(cursor)))) {
        continue;
      }
      boolean template = inTemplate || TEMPLATES.contains(cursor.kind());
      if (scope) {
        collect(clang.children(cursor), template, bodies);
        continue;
      }
      int start = unit.expansion(unit.start(cursor)).offset();
      bodyOf(cursor)
          .filter(Syntax::hasLoop)
          .ifPresent(body -> {
            String head = source.text(new Syntax.Range(start, body.range().begin()));
            boolean generic =
                template || head.startsWith("template") || CONSTANT_FUNCTION.matcher(head).find();
            bodies.add(new Body(clang.string("getCursorSpelling", cursor), body, generic));
          });
    }
  }

  /** All the functions with a body, outside templates and system headers. */
  List<FunctionReader.Function> definitions() {
    return definitions(top).toList();
  }

  private Stream<FunctionReader.Function> definitions(List<Struct> cursors) {
    return cursors.stream()
        .filter(cursor ->
            (SCOPES.contains(cursor.kind()) || FUNCTIONS.contains(cursor.kind()))
                && !TEMPLATES.contains(cursor.kind())
                && !clang.test("Location_isInSystemHeader", unit.location(cursor)))
        .flatMap(cursor ->
            SCOPES.contains(cursor.kind())
                ? definitions(clang.children(cursor))
                : bodyOf(cursor)
                    .map(body ->
                        new FunctionReader.Function(
                            declarations.of(cursor),
                            clang.children(cursor).stream()
                                .filter(child -> child.kind() == PARAMETER)
                                .map(declarations::of)
                                .toList(),
                            body))
                    .stream());
  }

  private Optional<Syntax> bodyOf(Struct function) {
    return clang.children(function).stream()
        .filter(child -> child.kind() == BLOCK)
        .findFirst()
        .map(this::read);
  }

  private Syntax read(Struct cursor) {
    List<Syntax> children =
        clang.children(cursor).stream().filter(SyntaxReader::isCode).map(this::read).toList();
    Kind kind = kindOf(cursor.kind(), children.size());
    String operator = operatorOf(cursor, kind);
    if (kind == Kind.BINARY && operator.equals("=")) {
      kind = Kind.ASSIGNMENT;
    }
    Declaration declaration =
        switch (kind) {
          case NAME, MEMBER, CALL, VARIABLE ->
              declarations.of(clang.struct(LibClang.CURSOR, "getCursorReferenced", cursor));
          default -> null;
        };
    boolean expression = clang.test("isExpression", cursor.kind());
    CType type = expression || kind == Kind.VARIABLE ? declarations.typeOf(cursor) : CType.NONE;
    if (kind == Kind.VARIABLE
        && clang.test(
            "Cursor_isNull", clang.struct(LibClang.CURSOR, "Cursor_getVarDeclInitializer", cursor))
        && type.isNumber()) {
      // What is left is the operand of a typeof.
      children = List.of();
    }
    Long value = expression && type.isInteger() ? valueOf(cursor) : null;
    return new Syntax(
        kind,
        where(cursor, kind),
        new Syntax.Meaning(type, operator, value, declaration),
        children);
  }

  /** References to types and namespaces, and attributes, are not. */
  private static boolean isCode(Struct cursor) {
    return cursor.kind() < 40 || (cursor.kind() >= 100 && cursor.kind() < 400);
  }

  private static Kind kindOf(int cursor, int children) {
    return switch (cursor) {
      case 9 -> Kind.VARIABLE;
      case 100 -> children == 1 ? Kind.CONVERSION : Kind.OTHER;
      case 101 -> Kind.NAME;
      case 102 -> Kind.MEMBER;
      case 103 -> Kind.CALL;
      case 106, 107, 110, 130 -> Kind.LITERAL;
      case 111 -> Kind.PARENTHESES;
      case 112 -> Kind.UNARY;
      case 113 -> Kind.SUBSCRIPT;
      case 114 -> Kind.BINARY;
      case 115 -> Kind.ASSIGNMENT;
      case 116 -> Kind.CHOICE;
      case 117, 124, 128 -> children > 0 ? Kind.CAST : Kind.OTHER;
      case 119 -> children == 1 ? Kind.CAST : Kind.OTHER;
      case 132 -> Kind.THIS;
      case 136 -> Kind.SIZEOF;
      case 144 -> Kind.LAMBDA;
      case 201, 203, 204 -> Kind.LABEL;
      case BLOCK -> Kind.BLOCK;
      case 205 -> Kind.IF;
      case 206 -> Kind.SWITCH;
      case 207, 208, 225 -> Kind.WHILE;
      case 209 -> Kind.FOR;
      case 210, 211, 212, 213 -> Kind.JUMP;
      case 214 -> Kind.RETURN;
      case 230 -> Kind.EMPTY;
      case 231 -> Kind.DECLARATIONS;
      default -> cursor == 200 || (cursor >= 232 && cursor != 280) ? Kind.DIRECTIVE : Kind.OTHER;
    };
  }

  private String operatorOf(Struct cursor, Kind kind) {
    return switch (kind) {
      case BINARY, ASSIGNMENT ->
          clang.string(
              "getBinaryOperatorKindSpelling",
              clang.integer("getCursorBinaryOperatorKind", cursor));
      case UNARY -> {
        int operator = clang.integer("getCursorUnaryOperatorKind", cursor);
        yield operator < UNARY.size() ? UNARY.get(operator) : "";
      }
      case JUMP -> cursor.kind() == 212 ? "continue" : cursor.kind() == 213 ? "break" : "goto";
      case RETURN -> "return";
      case LITERAL -> macroDefinedAs(cursor);
      case NAME -> scopeOf(cursor);
      default -> "";
    };
  }

  /** For a name that a macro qualifies. A type is spelled with the scopes around it. */
  private String scopeOf(Struct name) {
    String scope = "";
    for (Struct part : clang.children(name)) {
      if (part.kind() == NAMESPACE_USE) {
        scope += clang.string("getCursorSpelling", part) + "::";
      } else if (part.kind() == TYPE_USE || part.kind() == TEMPLATE_USE) {
        Struct owner =
            clang.struct(
                LibClang.CURSOR,
                "getCursorSemanticParent",
                clang.struct(LibClang.CURSOR, "getCursorReferenced", name));
        String type =
            clang.string("getTypeSpelling", clang.struct(LibClang.TYPE, "getCursorType", owner));
        return type.isEmpty() ? scope : type.replace("(anonymous namespace)::", "") + "::";
      }
    }
    return scope;
  }

  private String macroDefinedAs(Struct literal) {
    TranslationUnit.Place place = unit.spelling(unit.location(literal));
    if (place.file() == 0) {
      return "";
    }
    String text = unit.text(place.file());
    int at = Math.min(place.offset(), text.length());
    Matcher before = DEFINED_AS.matcher(text).region(text.lastIndexOf('\n', at) + 1, at);
    return before.matches() && ONE_NUMBER.matcher(text).region(at, text.length()).lookingAt()
        ? before.group(1)
        : "";
  }

  private @Nullable Long valueOf(Struct cursor) {
    long result = clang.call("Cursor_Evaluate", cursor);
    if (result == 0) {
      return null;
    }
    boolean integer = clang.integer("EvalResult_getKind", result) == INTEGER_RESULT;
    Long value = integer ? clang.call("EvalResult_getAsLongLong", result) : null;
    clang.call("EvalResult_dispose", result);
    return value;
  }

  /** A variable is written where its name is. */
  private Syntax.Where where(Struct cursor, Kind kind) {
    Struct start = unit.start(cursor);
    Struct end = unit.end(cursor);
    TranslationUnit.Place first = unit.expansion(start);
    int writtenEnd = unit.written(end).offset();
    int last = unit.expansion(end).offset();
    // An end inside a macro's argument is reported as that macro's start.
    int wholeEnd = last == writtenEnd ? last : macroEnds.getOrDefault(last, last);
    int writtenBegin = unit.written(kind == Kind.VARIABLE ? unit.location(cursor) : start).offset();
    return new Syntax.Where(
        first.line(),
        new Syntax.Range(first.offset(), wholeEnd),
        new Syntax.Range(writtenBegin, writtenEnd));
  }
}
