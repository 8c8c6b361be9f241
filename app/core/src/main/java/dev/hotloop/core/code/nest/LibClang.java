package dev.hotloop.core.code.nest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** libclang's C API, which passes small structures by value. For use inside the worker only. */
final class LibClang {
  /** A structure that the library returned. */
  record Struct(GroupLayout layout, MemorySegment bytes) {
    /** A cursor's or a type's first field. */
    int kind() {
      return bytes.get(ValueLayout.JAVA_INT, 0);
    }
  }

  // All hold only integers and pointers, so they travel as so many words do.
  static final GroupLayout CURSOR = words(4);
  static final GroupLayout TYPE = words(3);
  static final GroupLayout PLACE = words(3);
  private static final GroupLayout STRING = words(2);
  private static final int CONTINUE = 1;

  private static final Map<String, LibClang> LOADED = new HashMap<>();

  private final SymbolLookup symbols;
  private final Map<String, MethodHandle> functions = new HashMap<>();
  private final MemorySegment visitor;
  private Arena arena = Arena.ofAuto();
  private List<Struct> visited = new ArrayList<>();

  private LibClang(String file) {
    try {
      // Its signal handlers would take the faults that the JVM causes on purpose.
      var _ =
          invoke(
              Linker.nativeLinker().defaultLookup(),
              "setenv",
              ValueLayout.JAVA_LONG,
              Arena.global().allocateFrom("LIBCLANG_DISABLE_CRASH_RECOVERY"),
              Arena.global().allocateFrom("1"),
              1);
      symbols = SymbolLookup.libraryLookup(Path.of(file), Arena.global());
      MethodHandle visit =
          MethodHandles.lookup()
              .bind(
                  this,
                  "visit",
                  MethodType.methodType(
                      int.class, MemorySegment.class, MemorySegment.class, long.class));
      visitor =
          Linker.nativeLinker()
              .upcallStub(
                  visit,
                  FunctionDescriptor.of(
                      ValueLayout.JAVA_INT, CURSOR, CURSOR, ValueLayout.JAVA_LONG),
                  Arena.global());
    } catch (IllegalArgumentException | ReflectiveOperationException e) {
      throw HotloopException.toolMissing("Could not load " + file + ".", "Install it again.");
    }
  }

  static LibClang load(String file) {
    LibClang clang = LOADED.computeIfAbsent(file, LibClang::new);
    // Lets go of what was returned for the file before.
    clang.arena = Arena.ofAuto();
    return clang;
  }

  private static GroupLayout words(int count) {
    return MemoryLayout.structLayout(MemoryLayout.sequenceLayout(count, ValueLayout.JAVA_LONG));
  }

  /** Calls a function that returns a pointer or a 64-bit integer, or nothing. */
  @CanIgnoreReturnValue
  long call(String function, Object... arguments) {
    return (long) invoke(symbols, "clang_" + function, ValueLayout.JAVA_LONG, arguments);
  }

  int integer(String function, Object... arguments) {
    return (int) call(function, arguments);
  }

  boolean test(String function, Object... arguments) {
    return integer(function, arguments) != 0;
  }

  Struct struct(GroupLayout layout, String function, Object... arguments) {
    return new Struct(
        layout, (MemorySegment) invoke(symbols, "clang_" + function, layout, arguments));
  }

  /** As Latin-1, like the file's text. */
  String string(String function, Object... arguments) {
    Struct string = struct(STRING, function, arguments);
    String text = NativeLibrary.string(call("getCString", string));
    call("disposeString", string);
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  List<Struct> children(Struct cursor) {
    visited = new ArrayList<>();
    call("visitChildren", cursor, visitor, 0L);
    return visited;
  }

  @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // libclang calls it.
  private int visit(MemorySegment cursor, MemorySegment parent, long data) {
    visited.add(new Struct(CURSOR, arena.allocate(CURSOR).copyFrom(cursor)));
    return CONTINUE;
  }

  private Object invoke(
      SymbolLookup library, String function, MemoryLayout result, Object... arguments) {
    var values = new ArrayList<Object>();
    if (result instanceof GroupLayout) {
      values.add(arena);
    }
    var layouts = new MemoryLayout[arguments.length];
    for (int at = 0; at < arguments.length; at++) {
      layouts[at] =
          arguments[at] instanceof Struct struct ? struct.layout() : ValueLayout.JAVA_LONG;
      values.add(
          switch (arguments[at]) {
            case Struct struct -> struct.bytes();
            case MemorySegment memory -> memory.address();
            default -> ((Number) arguments[at]).longValue();
          });
    }
    MethodHandle handle =
        functions.computeIfAbsent(
            function,
            _ ->
                Linker.nativeLinker()
                    .downcallHandle(
                        library.findOrThrow(function), FunctionDescriptor.of(result, layouts)));
    try {
      return handle.invokeWithArguments(values);
    } catch (Throwable e) {
      throw new IllegalStateException("could not call " + function, e);
    }
  }
}
