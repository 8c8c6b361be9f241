package dev.hotloop.divergence.run;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.project.KernelLaunch;
import dev.hotloop.divergence.code.Bits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;

/** Makes what a launch's buffers hold at the start. Random values are the same in every run. */
public final class Contents {
  private Contents() {}

  public static long bytes(KernelLaunch.Argument argument) {
    return (argument instanceof KernelLaunch.Buffer buffer ? buffer.count() : 1)
        * (argument.type().bits() / Byte.SIZE);
  }

  static long bits(KernelLaunch.Scalar scalar, int width) {
    return switch (scalar) {
      case KernelLaunch.IntegerScalar integer -> integer.value() & Bits.mask(width);
      case KernelLaunch.FloatingScalar real -> Bits.ofReal(real.value(), width);
    };
  }

  static void fill(Region region, KernelLaunch.Argument argument, long seed) {
    KernelLaunch.Type type = argument.type();
    int bits = type.bits();
    var random = new SplittableRandom(seed);
    IntToLongFunction element;
    switch (argument) {
      case KernelLaunch.FileBuffer file -> {
        read(file, region);
        return;
      }
      case KernelLaunch.Scalar scalar -> element = _ -> bits(scalar, bits);
      case KernelLaunch.ListedBuffer listed ->
          element = i -> bits(listed.values().get(i % listed.values().size()), bits);
      case KernelLaunch.RangeBuffer range -> element = _ -> between(range, random);
      case KernelLaunch.FilledBuffer filled ->
          element =
              switch (filled.fill()) {
                case ZERO -> _ -> 0;
                case INDEX -> i -> type.isFloating() ? Bits.ofReal(i, bits) : i;
                case RANDOM ->
                    _ ->
                        type.isFloating()
                            ? Bits.ofReal(
                                bits == Float.SIZE ? random.nextFloat() : random.nextDouble(), bits)
                            : random.nextLong(Math.min(filled.count() - 1, type.most()) + 1);
              };
    }
    int size = bits / Byte.SIZE;
    for (int i = 0, count = (int) (bytes(argument) / size); i < count; i++) {
      region.write(i * size, size, element.applyAsLong(i));
    }
  }

  private static long between(KernelLaunch.RangeBuffer range, SplittableRandom random) {
    if (range.min() instanceof KernelLaunch.IntegerScalar min
        && range.max() instanceof KernelLaunch.IntegerScalar max) {
      long span = max.value() - min.value() + 1;
      return span == 0
          ? random.nextLong()
          : min.value() + Long.remainderUnsigned(random.nextLong(), span);
    }
    double min = Double.longBitsToDouble(bits(range.min(), Double.SIZE));
    double max = Double.longBitsToDouble(bits(range.max(), Double.SIZE));
    return Bits.ofReal(min + (max - min) * random.nextFloat(), range.type().bits());
  }

  private static void read(KernelLaunch.FileBuffer buffer, Region region) {
    try (InputStream in = Files.newInputStream(buffer.file())) {
      if (in.readNBytes(region.data, 0, (int) bytes(buffer)) < bytes(buffer)) {
        throw HotloopException.badInput(
            buffer.file() + " has become too short for its buffer.",
            "Lower count, or supply more.");
      }
    } catch (IOException e) {
      throw HotloopException.io("read " + buffer.file(), e);
    }
  }
}
