package dev.hotloop.core.code.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotloop.core.HotloopException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A C library whose functions take and return only pointers and integers, all held as {@code long}.
 * On x86-64 and AArch64 each travels in a whole register, so one signature serves them all. For use
 * inside the worker only.
 */
public final class NativeLibrary {
  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private final String file;
  private final SymbolLookup symbols;
  private final Map<String, MethodHandle> functions = new HashMap<>();

  /** Loads a file, or a library that the system's loader finds by this name. */
  public NativeLibrary(String file) {
    this.file = file;
    try {
      symbols = SymbolLookup.libraryLookup(file, Arena.global());
    } catch (IllegalArgumentException e) {
      throw HotloopException.toolMissing("Could not load " + file + ".", "Install it again.");
    }
  }

  /** Calls a function that returns a pointer or a size, or nothing. */
  public long call(String function, long... arguments) {
    MethodHandle handle = functions.computeIfAbsent(function, name -> bind(name, arguments.length));
    try {
      return (long) handle.invokeExact(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("could not call " + function, e);
    }
  }

  /** Calls a function that returns an int, an unsigned or an enumerator. */
  public int callInt(String function, long... arguments) {
    return (int) call(function, arguments);
  }

  /** The C string at an address; empty for null. */
  public static String string(long address) {
    return address == 0 ? "" : MEMORY.getString(address);
  }

  public static String string(long address, long length) {
    return new String(MEMORY.asSlice(address, length).toArray(ValueLayout.JAVA_BYTE), UTF_8);
  }

  public static int intAt(long address) {
    return MEMORY.get(ValueLayout.JAVA_INT, address);
  }

  private MethodHandle bind(String function, int arity) {
    MemorySegment address =
        symbols
            .find(function)
            .orElseThrow(() ->
                HotloopException.toolMissing(
                    file + " has no function " + function + ".",
                    "Run `hotloop doctor` to see which versions are in use."));
    var parameters = new MemoryLayout[arity];
    Arrays.fill(parameters, ValueLayout.JAVA_LONG);
    return Linker.nativeLinker()
        .downcallHandle(address, FunctionDescriptor.of(ValueLayout.JAVA_LONG, parameters))
        .asSpreader(long[].class, arity);
  }
}
