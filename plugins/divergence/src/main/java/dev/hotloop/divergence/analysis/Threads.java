package dev.hotloop.divergence.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The threads for which the analysis keeps a number each. With a block shape they are those of one
 * block. Without, they are four probes, at the origin and one step along each index, which pin down
 * whatever is linear in the indexes.
 *
 * @param width the lanes of a warp
 * @param shape the block's three sizes; empty if unknown
 */
public record Threads(int width, List<Integer> shape) {
  public static final int MOST = 1024;
  private static final int PROBES = 4;

  public static Threads anyBlock(int width) {
    return new Threads(width, List.of());
  }

  /** The shape has one to three sizes. */
  public static Threads of(int width, List<Integer> shape) {
    return new Threads(width, Stream.concat(shape.stream(), Stream.of(1, 1)).limit(3).toList());
  }

  public boolean known() {
    return !shape.isEmpty();
  }

  public int count() {
    return known() ? shape.get(0) * shape.get(1) * shape.get(2) : PROBES;
  }

  /** How many threads further on the index of a dimension is one higher. */
  int step(int dimension) {
    return dimension == 0 ? 1 : step(dimension - 1) * shape.get(dimension - 1);
  }

  public long index(int thread, int dimension) {
    if (!known()) {
      return thread == dimension + 1 ? 1 : 0;
    }
    return thread / step(dimension) % shape.get(dimension);
  }

  long[] table(IntToLongFunction forThread) {
    long[] table = new long[count()];
    Arrays.setAll(table, forThread);
    return table;
  }

  /** Whether the masked bits are the same within each warp. */
  boolean agree(long[] table, long mask) {
    for (int thread = 1; thread < table.length; thread++) {
      if (((table[thread] ^ table[thread - 1]) & mask) != 0 && thread % width != 0) {
        return false;
      }
    }
    return true;
  }

  /** As in "16×16". */
  public String label() {
    int shown = shape.get(2) > 1 ? 3 : shape.get(1) > 1 ? 2 : 1;
    return shape.stream().limit(shown).map(String::valueOf).collect(Collectors.joining("×"));
  }
}
