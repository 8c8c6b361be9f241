package dev.hotloop.core.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A GPU kernel's workload.
 *
 * @param grid blocks along each of one to three dimensions
 * @param block threads of a block along each of one to three dimensions
 * @param sharedBytes the size of dynamic shared memory
 * @param symbols what variables on the device hold at the start, by name
 * @param limit the warp instructions after which a block counts as endless
 */
public record KernelLaunch(
    String kernel,
    List<Integer> grid,
    List<Integer> block,
    List<Argument> args,
    int sharedBytes,
    Map<String, Argument> symbols,
    long limit) {
  public static final long DEFAULT_LIMIT = 50_000_000;

  public KernelLaunch(String kernel, List<Integer> grid, List<Integer> block, List<Argument> args) {
    this(kernel, grid, block, args, 0, Map.of(), DEFAULT_LIMIT);
  }

  /** The type of a scalar, or of a buffer's elements. */
  public enum Type {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64;

    /** As the project file spells it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public int bits() {
      return Integer.parseInt(name().substring(1));
    }

    public boolean isFloating() {
      return this == F32 || this == F64;
    }

    public boolean isUnsigned() {
      return name().startsWith("U");
    }

    /** The largest integer of this type that a project file can spell. */
    public long most() {
      return Long.MAX_VALUE >> Math.max(0, Long.SIZE - bits() - (isUnsigned() ? 1 : 0));
    }
  }

  public enum Fill {
    ZERO,
    INDEX,
    RANDOM;

    /** As the project file spells it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public sealed interface Argument {
    Type type();
  }

  public sealed interface Scalar extends Argument {}

  public sealed interface Buffer extends Argument {
    long count();
  }

  public record IntegerScalar(Type type, long value) implements Scalar {}

  public record FloatingScalar(Type type, double value) implements Scalar {}

  public record FilledBuffer(Type type, long count, Fill fill) implements Buffer {}

  /** A buffer of random values between two bounds. */
  public record RangeBuffer(Type type, long count, Scalar min, Scalar max) implements Buffer {}

  /** A buffer that repeats some values. */
  public record ListedBuffer(Type type, long count, List<Scalar> values) implements Buffer {}

  /** A buffer that starts with the first {@code count} raw elements of a file. */
  public record FileBuffer(Type type, long count, Path file) implements Buffer {}
}
