package dev.hotloop.core.code.nest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.nest.LibClang.Struct;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A file that libclang has parsed. */
final class TranslationUnit implements AutoCloseable {
  private static final int WITH_MACROS = 1;
  private static final int ERROR = 3;

  /** A byte of a file, which is 0 for the command line's macros. */
  record Place(long file, int line, int offset) {}

  private final LibClang clang;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment out = arena.allocate(ValueLayout.JAVA_LONG, 4);
  private final Map<Long, String> texts = new HashMap<>();
  private final long index;
  private final long unit;
  private final long mainFile;

  TranslationUnit(LibClang clang, String file, List<String> arguments) {
    this.clang = clang;
    MemorySegment argv = arena.allocate(ValueLayout.ADDRESS, arguments.size());
    for (int at = 0; at < arguments.size(); at++) {
      argv.setAtIndex(ValueLayout.ADDRESS, at, arena.allocateFrom(arguments.get(at)));
    }
    index = clang.call("createIndex", 0, 0);
    MemorySegment name = arena.allocateFrom(file);
    clang.call(
        "parseTranslationUnit2FullArgv",
        index,
        name,
        argv,
        arguments.size(),
        0,
        0,
        WITH_MACROS,
        out);
    unit = out.get(ValueLayout.JAVA_LONG, 0);
    List<String> errors = unit == 0 ? List.of("libclang does not take the flags.") : errors();
    if (!errors.isEmpty()) {
      close();
      throw new HotloopException(
          HotloopException.Kind.PROGRAM_FAILED,
          "clang cannot read " + file + ".",
          new String(String.join("\n", errors).getBytes(ISO_8859_1), UTF_8),
          "Mend the first error, or give the flags that the file needs in hotloop.toml.");
    }
    mainFile = clang.call("getFile", unit, name);
  }

  private List<String> errors() {
    var errors = new ArrayList<String>();
    int count = clang.integer("getNumDiagnostics", unit);
    for (int at = 0; at < count && errors.size() < 10; at++) {
      long diagnostic = clang.call("getDiagnostic", unit, at);
      if (clang.integer("getDiagnosticSeverity", diagnostic) >= ERROR) {
        errors.add(
            clang.string(
                "formatDiagnostic", diagnostic, clang.integer("defaultDiagnosticDisplayOptions")));
      }
      clang.call("disposeDiagnostic", diagnostic);
    }
    return errors;
  }

  LibClang clang() {
    return clang;
  }

  Struct root() {
    return clang.struct(LibClang.CURSOR, "getTranslationUnitCursor", unit);
  }

  boolean isMain(Place place) {
    return place.file() == mainFile;
  }

  String text() {
    return text(mainFile);
  }

  String text(long file) {
    return texts.computeIfAbsent(
        file,
        _ -> {
          long start = clang.call("getFileContents", unit, file, out);
          MemorySegment bytes =
              MemorySegment.ofAddress(start).reinterpret(out.get(ValueLayout.JAVA_LONG, 0));
          return new String(bytes.toArray(ValueLayout.JAVA_BYTE), ISO_8859_1);
        });
  }

  /** Where the outermost macro that gave this token is used, or else the token itself. */
  Place expansion(Struct location) {
    return place("getExpansionLocation", location);
  }

  /** The same, but a macro's argument is where it is written. */
  Place written(Struct location) {
    return place("getFileLocation", location);
  }

  /** Where its characters are, which may be in a macro's definition. */
  Place spelling(Struct location) {
    return place("getSpellingLocation", location);
  }

  private Place place(String function, Struct location) {
    clang.call(function, location, out, out.asSlice(8), out.asSlice(16), out.asSlice(24));
    return new Place(
        out.get(ValueLayout.JAVA_LONG, 0),
        out.get(ValueLayout.JAVA_INT, 8),
        out.get(ValueLayout.JAVA_INT, 24));
  }

  Struct location(Struct cursor) {
    return clang.struct(LibClang.PLACE, "getCursorLocation", cursor);
  }

  Struct start(Struct cursor) {
    return clang.struct(LibClang.PLACE, "getRangeStart", extent(cursor));
  }

  Struct end(Struct cursor) {
    return clang.struct(LibClang.PLACE, "getRangeEnd", extent(cursor));
  }

  private Struct extent(Struct cursor) {
    return clang.struct(LibClang.PLACE, "getCursorExtent", cursor);
  }

  @Override
  public void close() {
    clang.call("disposeTranslationUnit", unit);
    clang.call("disposeIndex", index);
    arena.close();
  }
}
