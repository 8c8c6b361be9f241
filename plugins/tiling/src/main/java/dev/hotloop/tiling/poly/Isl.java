package dev.hotloop.tiling.poly;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.code.worker.NativeLibrary;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One context of isl, which frees all its objects when it is closed. For use inside the worker
 * only.
 */
final class Isl implements AutoCloseable {
  /** isl counts pivots and allocations. This many take one to three seconds. */
  static final long MOST_OPERATIONS = 2_000_000;

  private static final String LIBRARY = "libisl.so.23";
  private static final int CONTINUE_ON_ERROR = 1;
  private static @Nullable NativeLibrary loaded;

  /** isl ran out of operations, or found no answer. */
  static final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GaveUp(String reason) {
      super(reason);
    }
  }

  /** An object of isl's. No call uses it up. */
  final class Ref {
    private final String type;
    private final long pointer;

    private Ref(String type, long pointer) {
      this.type = type;
      this.pointer = pointer;
    }

    /** Calls a function that takes all its arguments and gives the same type. */
    Ref op(String function, Object... arguments) {
      return to(type, function, arguments);
    }

    Ref to(String result, String function, Object... arguments) {
      return own(result, call(function, copy(), true, arguments));
    }

    /** Calls a function that only looks at this object. */
    Ref get(String result, String function, Object... arguments) {
      return own(result, call(function, pointer, true, arguments));
    }

    int number(String function, Object... arguments) {
      int number = (int) call(function, pointer, false, arguments);
      if (number < 0) {
        throw failure();
      }
      return number;
    }

    boolean is(String function, Object... arguments) {
      return number(function, arguments) > 0;
    }

    boolean isEmpty() {
      return is("is_empty");
    }

    /** Calls a function that gives a string which isl keeps. */
    String name(String function, Object... arguments) {
      return NativeLibrary.string(call(function, pointer, false, arguments));
    }

    String text() {
      return text("to_str");
    }

    /** An expression of the generated code, as isl would print it in C. */
    String cText() {
      return text("to_C_str");
    }

    /** The constraints that all parts of a set obey. */
    Ref hull() {
      return make("set", "from_basic_set", to("basic_set", "unshifted_simple_hull"));
    }

    private String text(String function) {
      long text = call(function, pointer, false);
      if (text == 0) {
        throw failure();
      }
      String copy = NativeLibrary.string(text);
      library.call("free", text);
      return copy;
    }

    /** The items of a list. */
    List<Ref> items() {
      String item = type.substring(0, type.length() - "_list".length());
      return IntStream.range(0, number("size")).mapToObj(at -> get(item, "get_at", at)).toList();
    }

    private long copy() {
      return library.call("isl_" + type + "_copy", pointer);
    }

    private long call(String function, long self, boolean handsOver, Object... arguments) {
      var words = new long[arguments.length + 1];
      words[0] = self;
      for (int at = 0; at < arguments.length; at++) {
        words[at + 1] =
            arguments[at] instanceof Ref ref
                ? (handsOver ? ref.copy() : ref.pointer)
                : ((Number) arguments[at]).longValue();
      }
      return library.call("isl_" + type + "_" + function, words);
    }
  }

  private final NativeLibrary library = library();
  private final long context = library.call("isl_ctx_alloc");
  private final List<Ref> owned = new ArrayList<>();

  Isl() {
    option("on_error", CONTINUE_ON_ERROR);
    library.call("isl_ctx_set_max_operations", context, MOST_OPERATIONS);
  }

  private static synchronized NativeLibrary library() {
    if (loaded == null) {
      try {
        loaded = new NativeLibrary(LIBRARY);
      } catch (HotloopException e) {
        throw HotloopException.toolMissing(
            "isl (" + LIBRARY + ") was not found.",
            "Install it with: sudo apt-get install libisl23");
      }
    }
    return loaded;
  }

  void option(String name, int value) {
    library.call("isl_options_set_" + name, context, value);
  }

  /** Starts a step with a new allowance of operations. */
  void restart() {
    library.call("isl_ctx_reset_operations", context);
    library.call("isl_ctx_reset_error", context);
  }

  Ref read(String type, String text) {
    try (Arena arena = Arena.ofConfined()) {
      return own(
          type,
          library.call(
              "isl_" + type + "_read_from_str", context, arena.allocateFrom(text).address()));
    }
  }

  /** Calls a function that makes a type out of another, as {@code isl_union_map_from_map} does. */
  Ref make(String type, String function, Ref from) {
    return own(type, library.call("isl_" + type + "_" + function, from.copy()));
  }

  private Ref own(String type, long pointer) {
    if (pointer == 0) {
      throw failure();
    }
    var ref = new Ref(type, pointer);
    owned.add(ref);
    return ref;
  }

  private GaveUp failure() {
    return new GaveUp(NativeLibrary.string(library.call("isl_ctx_last_error_msg", context)));
  }

  @Override
  public void close() {
    owned.forEach(ref -> library.call("isl_" + ref.type + "_free", ref.pointer));
    library.call("isl_ctx_free", context);
  }
}
