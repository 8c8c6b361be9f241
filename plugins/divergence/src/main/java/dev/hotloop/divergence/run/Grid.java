package dev.hotloop.divergence.run;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.analysis.Threads;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shape of a launch.
 *
 * @param blocks along each of three dimensions
 * @param dimensions how many of them the launch names
 */
public record Grid(Threads threads, List<Integer> blocks, int dimensions) {
  private static final long MOST_ALONG_ONE = Integer.MAX_VALUE;
  private static final double MOST_THREADS = 0x1p36;

  public static Grid of(KernelLaunch launch, int width) {
    if (launch.block().stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b)
        > Threads.MOST) {
      throw HotloopException.badInput(
          "The launch of " + launch.kernel() + " has a block of " + launch.block() + " threads.",
          "A block has at most " + Threads.MOST + ".");
    }
    var grid =
        new Grid(
            Threads.of(width, launch.block()),
            Stream.concat(launch.grid().stream(), Stream.of(1, 1)).limit(3).toList(),
            Math.max(launch.grid().size(), launch.block().size()));
    if (IntStream.range(0, 3).anyMatch(dimension -> grid.size(dimension) > MOST_ALONG_ONE)
        || (double) grid.size(0) * grid.size(1) * grid.size(2) > MOST_THREADS) {
      throw HotloopException.badInput(
          "The launch of " + launch.kernel() + " has too many threads.",
          "Keep under 2^31 along each dimension, and 2^36 in all.");
    }
    return grid;
  }

  long blockCount() {
    return (long) blocks.get(0) * blocks.get(1) * blocks.get(2);
  }

  long blockIndex(long block, int dimension) {
    long rest = block;
    for (int below = 0; below < dimension; below++) {
      rest /= blocks.get(below);
    }
    return rest % blocks.get(dimension);
  }

  /** The threads along a dimension. */
  long size(int dimension) {
    return (long) blocks.get(dimension) * threads.shape().get(dimension);
  }

  /** As in "3" or "(3, 1)". */
  String name(IntToLongFunction index) {
    String all =
        IntStream.range(0, dimensions)
            .mapToObj(dimension -> "" + index.applyAsLong(dimension))
            .collect(Collectors.joining(", "));
    return dimensions == 1 ? all : "(" + all + ")";
  }
}
