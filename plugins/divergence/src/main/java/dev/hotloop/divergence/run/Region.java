package dev.hotloop.divergence.run;

import dev.hotloop.divergence.analysis.Spaces;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A buffer or a variable. A private one holds a copy for each lane of its warp. */
final class Region {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final String name;
  final int size;

  /** One of the kinds of {@link Spaces}. */
  final int space;

  final byte[] data;

  /** The distance between two lanes' copies; 0 if they have one. */
  final int laneStride;

  Region(String name, int size, int space, int lanes) {
    this.name = name;
    this.size = size;
    this.space = space;
    laneStride = space == Spaces.PRIVATE ? size : 0;
    data = new byte[space == Spaces.PRIVATE ? size * lanes : size];
  }

  long read(int at, int bytes) {
    if (bytes == Integer.BYTES) {
      return (int) INTS.get(data, at) & 0xFFFF_FFFFL;
    }
    if (bytes == Long.BYTES) {
      return (long) LONGS.get(data, at);
    }
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (data[at + i] & 0xFFL) << (Byte.SIZE * i);
    }
    return value;
  }

  void write(int at, int bytes, long value) {
    if (bytes == Integer.BYTES) {
      INTS.set(data, at, (int) value);
    } else if (bytes == Long.BYTES) {
      LONGS.set(data, at, value);
    } else {
      for (int i = 0; i < bytes; i++) {
        data[at + i] = (byte) (value >>> (Byte.SIZE * i));
      }
    }
  }
}
