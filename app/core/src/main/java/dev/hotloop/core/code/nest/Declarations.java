package dev.hotloop.core.code.nest;

import dev.hotloop.core.code.nest.LibClang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what names refer to, and their types. The numbers are those of clang-c/Index.h. */
final class Declarations {
  private static final Pattern MATHS =
      Pattern.compile(
          "(__builtin_)?(a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|hypot|erfc?|tgamma"
              + "|f(abs|min|max|ma|mod|dim)|floor|ceil|trunc|l{0,2}(round|rint|abs)|nearbyint|remainder"
              + "|copysign|ldexp|scalbn|isnan|isinf(_sign)?|isfinite|signbit|min|max|clamp|inf|huge_val"
              + "|popcount|clz|ctz)(f|l|ll)?");
  private static final Set<String> CONTAINERS =
      Set.of("vector", "array", "span", "valarray", "unique_ptr");
  private static final int STRUCT = 2;
  private static final int UNION = 3;
  private static final int VOID = 2;
  private static final int REFERENCE = 103;
  private static final int ENUM = 106;
  private static final int AUTO = 118;
  private static final int CONST_ATTRIBUTE = 410;

  private record Known(Struct cursor, Declaration declaration) {}

  private final TranslationUnit unit;
  private final LibClang clang;
  private final Function<Struct, Optional<Syntax>> bodies;
  private final Map<Integer, List<Known>> known = new HashMap<>();
  private final Set<Integer> beingRead = new HashSet<>();

  Declarations(TranslationUnit unit, Function<Struct, Optional<Syntax>> bodies) {
    this.unit = unit;
    this.bodies = bodies;
    clang = unit.clang();
  }

  Declaration of(Struct referenced) {
    Struct cursor = clang.struct(LibClang.CURSOR, "getCanonicalCursor", referenced);
    int hash = clang.integer("hashCursor", cursor);
    List<Known> alike = known.computeIfAbsent(hash, _ -> new ArrayList<>());
    for (Known each : alike) {
      if (clang.test("equalCursors", each.cursor(), cursor)) {
        return each.declaration();
      }
    }
    String name = clang.string("getCursorSpelling", cursor);
    if (!beingRead.add(hash)) {
      // A function that calls itself.
      return new Declaration(name, Declaration.Kind.OTHER, CType.NONE);
    }
    var declaration = new Declaration(name, kindOf(cursor, name), typeOf(cursor));
    if (declaration.kind() == Declaration.Kind.PURE_FUNCTION) {
      declaration = declaration.with(extremeOf(cursor, name));
    } else if (declaration.kind() == Declaration.Kind.ELEMENT_FUNCTION) {
      declaration =
          declaration.with(
              switch (clang.string("getCursorSpelling", owner(cursor))) {
                case "vector", "span" -> Declaration.Trait.WITH_DATA;
                case "array" -> Declaration.Trait.OF_ARRAY;
                default -> Declaration.Trait.NONE;
              });
    }
    beingRead.remove(hash);
    alike.add(new Known(cursor, declaration));
    return declaration;
  }

  CType typeOf(Struct cursor) {
    Struct written = clang.struct(LibClang.TYPE, "getCursorType", cursor);
    if (written.kind() == 0) {
      return CType.NONE;
    }
    Struct type = clang.struct(LibClang.TYPE, "getCanonicalType", written);
    CType.Family family =
        switch (type.kind()) {
          case 3, 4, 5, 8, 9, 10, 11 -> CType.Family.UNSIGNED;
          case 13, 14, 16, 17, 18, 19 -> CType.Family.SIGNED;
          case 21, 22, 23 -> CType.Family.FLOATING;
          case 101 -> CType.Family.POINTER;
          case 103, 104 -> CType.Family.REFERENCE;
          case ENUM -> enumFamily(type);
          case 112, 114, 115 -> CType.Family.ARRAY;
          default -> CType.Family.OTHER;
        };
    boolean sized = family != CType.Family.OTHER || type.kind() == 105;
    Struct element =
        family == CType.Family.POINTER || family == CType.Family.ARRAY
            ? clang.struct(
                LibClang.TYPE,
                family == CType.Family.POINTER ? "getPointeeType" : "getArrayElementType",
                type)
            : null;
    return new CType(
        family,
        sized && type.kind() != 115 ? clang.call("Type_getSizeOf", type) : -1,
        spelling(written, type, family),
        element == null ? 0 : element.kind(),
        element == null || !isSized(element) ? -1 : clang.call("Type_getSizeOf", element),
        clang.test("isConstQualifiedType", type),
        clang.test("isVolatileQualifiedType", type),
        clang.test("isRestrictQualifiedType", type));
  }

  /**
   * What {@code auto} or {@code typeof} stands for may have a name that is valid only elsewhere.
   */
  private String spelling(Struct written, Struct canonical, CType.Family family) {
    String words = clang.string("getTypeSpelling", written);
    if (written.kind() == AUTO || words.contains("(")) {
      words = clang.string("getTypeSpelling", canonical);
    }
    if (canonical.kind() == ENUM && words.contains("(")) {
      return family == CType.Family.UNSIGNED ? "unsigned" : "int";
    }
    return words.replaceAll("\\b(const|volatile) ", "");
  }

  private CType.Family enumFamily(Struct type) {
    Struct declaration = clang.struct(LibClang.CURSOR, "getTypeDeclaration", type);
    if (clang.test("EnumDecl_isScoped", declaration)) {
      return CType.Family.OTHER;
    }
    Struct integer = clang.struct(LibClang.TYPE, "getEnumDeclIntegerType", declaration);
    return clang.struct(LibClang.TYPE, "getCanonicalType", integer).kind() <= 12
        ? CType.Family.UNSIGNED
        : CType.Family.SIGNED;
  }

  private Declaration.Kind kindOf(Struct cursor, String name) {
    return switch (cursor.kind()) {
      case 6 ->
          clang.test("Cursor_isBitField", cursor) || overlapsOthers(cursor)
              ? Declaration.Kind.SHARED_FIELD
              : Declaration.Kind.FIELD;
      case 7 -> Declaration.Kind.CONSTANT;
      case 8 -> isPure(cursor, name) ? Declaration.Kind.PURE_FUNCTION : Declaration.Kind.OTHER;
      case 9 ->
          clang.test("Cursor_hasVarDeclGlobalStorage", cursor)
              ? Declaration.Kind.STATIC
              : Declaration.Kind.LOCAL;
      case 10 -> Declaration.Kind.PARAMETER;
      case 21 -> methodKind(cursor, name);
      default -> Declaration.Kind.OTHER;
    };
  }

  /** A union's other members are refused, so one nameless structure in it does no harm. */
  private boolean overlapsOthers(Struct field) {
    Struct record = owner(field);
    if (record.kind() == UNION) {
      return true;
    }
    while (clang.test("Cursor_isAnonymousRecordDecl", record)) {
      record = owner(record);
      if (record.kind() == UNION
          && clang.children(record).stream().filter(part -> part.kind() == STRUCT).count() > 1) {
        return true;
      }
    }
    return false;
  }

  private int resultKind(Struct function) {
    Struct result = clang.struct(LibClang.TYPE, "getCursorResultType", function);
    return clang.struct(LibClang.TYPE, "getCanonicalType", result).kind();
  }

  private Declaration.Kind methodKind(Struct method, String name) {
    String owner = isFromSystem(method) ? clang.string("getCursorSpelling", owner(method)) : "";
    if (!CONTAINERS.contains(owner)) {
      return owner.equals("numeric_limits")
          ? Declaration.Kind.PURE_FUNCTION
          : Declaration.Kind.OTHER;
    }
    return switch (name) {
      // The elements of vector<bool> have no addresses.
      case "operator[]" ->
          resultKind(method) == REFERENCE
              ? Declaration.Kind.ELEMENT_FUNCTION
              : Declaration.Kind.OTHER;
      case "data" -> Declaration.Kind.DATA_FUNCTION;
      case "size" -> Declaration.Kind.SIZE_FUNCTION;
      default -> Declaration.Kind.OTHER;
    };
  }

  private boolean isPure(Struct function, String name) {
    Struct definition = clang.struct(LibClang.CURSOR, "getCursorDefinition", function);
    boolean defined = !clang.test("Cursor_isNull", definition);
    if (!defined || isFromSystem(definition)) {
      // C reserves the names of its maths functions, but not those that C++ adds.
      boolean reserved =
          !defined
              && !name.matches("(min|max|clamp|inf|popcount|c[lt]z).*")
              && resultKind(function) != VOID;
      return (MATHS.matcher(name).matches() && (isFromSystem(function) || reserved))
          || clang.children(function).stream().anyMatch(child -> child.kind() == CONST_ATTRIBUTE);
    }
    return bodies
        .apply(definition)
        .filter(body -> body.all().allMatch(Declarations::isPure))
        .isPresent();
  }

  /** The library's min and max, and a function that is only {@code return a < b ? a : b;}. */
  private Declaration.Trait extremeOf(Struct function, String name) {
    if (isFromSystem(function)) {
      return switch (name) {
        case "min" -> Declaration.Trait.LEAST;
        case "max" -> Declaration.Trait.GREATEST;
        default -> Declaration.Trait.NONE;
      };
    }
    return bodies
        .apply(clang.struct(LibClang.CURSOR, "getCursorDefinition", function))
        .filter(body -> body.children().size() == 1 && body.last().is(Syntax.Kind.RETURN))
        .map(Syntax::last)
        .filter(statement -> !statement.children().isEmpty())
        .map(statement -> extremeOf(statement.last()))
        .orElse(Declaration.Trait.NONE);
  }

  private static Declaration.Trait extremeOf(Syntax result) {
    Syntax choice = result.bare();
    Syntax test = choice.is(Syntax.Kind.CHOICE) ? choice.child(0).bare() : choice;
    if (test.equals(choice) || !test.is(Syntax.Kind.BINARY) || !test.operator().matches("[<>]=?")) {
      return Declaration.Trait.NONE;
    }
    List<Declaration> parameters =
        Stream.of(test.child(0), test.child(1), choice.child(1), choice.child(2))
            .map(Syntax::bare)
            .filter(node -> node.is(Syntax.Kind.NAME) && node.refersTo(Declaration.Kind.PARAMETER))
            .map(Syntax::declaration)
            .filter(parameter -> parameter.type().isLike(result.type()))
            .toList();
    if (parameters.size() < 4
        || parameters.get(0).equals(parameters.get(1))
        || !parameters.subList(2, 4).containsAll(parameters.subList(0, 2))) {
      return Declaration.Trait.NONE;
    }
    return test.operator().startsWith("<") == parameters.get(0).equals(parameters.get(2))
        ? Declaration.Trait.LEAST
        : Declaration.Trait.GREATEST;
  }

  /** It may use numbers of its own, and constant tables. */
  private static boolean isPure(Syntax node) {
    return switch (node.kind()) {
      case OTHER, DIRECTIVE, LAMBDA, MEMBER, THIS -> false;
      case UNARY -> !node.operator().equals("*") && !node.operator().equals("&");
      case CALL -> node.refersTo(Declaration.Kind.PURE_FUNCTION);
      case CAST -> node.type().isNumber();
      case NAME, VARIABLE -> {
        CType type = node.declaration().type();
        yield !type.isVolatile()
            && switch (node.declaration().kind()) {
              case LOCAL, PARAMETER -> type.isNumber();
              case STATIC ->
                  type.isConst()
                      && (type.isNumber()
                          || (type.family() == CType.Family.ARRAY
                              && !type.spelling().contains("*")));
              case CONSTANT, PURE_FUNCTION -> true;
              default -> false;
            };
      }
      default -> true;
    };
  }

  private Struct owner(Struct member) {
    return clang.struct(LibClang.CURSOR, "getCursorSemanticParent", member);
  }

  private boolean isFromSystem(Struct cursor) {
    return clang.test("Location_isInSystemHeader", unit.location(cursor));
  }

  /** A number, a pointer, a record or an array of constant size. */
  private static boolean isSized(Struct type) {
    return (type.kind() >= 3 && type.kind() <= 23)
        || Set.of(101, 105, 106, 112).contains(type.kind());
  }
}
