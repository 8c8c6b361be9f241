package dev.hotloop.cpi.count.inline;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The file that a counted program maps, summed over its threads. counters.c has the same layout.
 */
final class CounterFile {
  private static final int MOST_SLABS = 1 << 14;
  private static final int MOST_LOADS = 1 << 15;
  private static final int FIRST_SLAB = 1 << 20;

  /** Of address space; the file is sparse. */
  private static final long MOST_BYTES = 4L << 30;

  /** To a device it is sent whole. */
  private static final long MOST_TRAVELLING_BYTES = 16L << 20;

  private static final int FEWEST_SLABS = 16;
  private static final int SLABS_AT = 24;
  private static final int SHORTAGES_AT = 32;
  private static final int LOADS_AT = 40;
  private static final int FIRST_LOAD = 64;
  private static final int LOAD_BYTES = 16;
  private static final int IMAGE_AT = 40;
  private static final int LOST_PAIRS_AT = 56;

  /** A module in memory. An image is what one exec loaded, and has addresses of its own. */
  record Load(int image, int module, long anchor) {}

  /** A watched instruction and where it went. */
  record Pair(int watch, int image, long target) {}

  private final long[] counters;
  private final Map<Pair, Long> pairs = new HashMap<>();
  private final Set<Load> loads = new HashSet<>();
  private final boolean overcrowded;
  private boolean lostPairs;

  CounterFile(Path file, SlabLayout layout) throws IOException {
    counters = new long[layout.counters()];
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer header = read(channel, 0, ByteBuffer.allocate(FIRST_LOAD));
      overcrowded = header.getLong(SHORTAGES_AT) > 0 || header.getLong(LOADS_AT) > MOST_LOADS;
      int loaded = Math.clamp(header.getLong(LOADS_AT), 0, MOST_LOADS);
      ByteBuffer list = read(channel, FIRST_LOAD, ByteBuffer.allocate(loaded * LOAD_BYTES));
      while (list.hasRemaining()) {
        loads.add(new Load(list.getInt(), list.getInt(), list.getLong()));
      }
      ByteBuffer slab = ByteBuffer.allocate(layout.bytes());
      for (long i = 0;
          i < Math.min(header.getLong(SLABS_AT), (channel.size() - FIRST_SLAB) / layout.bytes());
          i++) {
        add(read(channel, FIRST_SLAB + i * layout.bytes(), slab), layout);
      }
    }
  }

  static void create(Path file, SlabLayout layout, long capacity) throws IOException {
    try (var out = new RandomAccessFile(file.toFile(), "rw")) {
      out.writeLong(Long.reverseBytes(layout.bytes()));
      out.writeLong(Long.reverseBytes(capacity));
      out.writeLong(Long.reverseBytes(layout.pairMask()));
      out.setLength(FIRST_SLAB + capacity * layout.bytes());
    }
  }

  /** How many threads and processes can have counters at one time. */
  static long capacity(SlabLayout layout, boolean travels) {
    return Math.min(
        MOST_SLABS,
        travels
            ? Math.max(FEWEST_SLABS, MOST_TRAVELLING_BYTES / layout.bytes())
            : MOST_BYTES / layout.bytes());
  }

  private static ByteBuffer read(FileChannel channel, long start, ByteBuffer into)
      throws IOException {
    into.clear();
    while (into.hasRemaining()) {
      if (channel.read(into, start + into.position()) < 0) {
        throw new IOException("the program cut the file short");
      }
    }
    return into.flip().order(ByteOrder.LITTLE_ENDIAN);
  }

  private void add(ByteBuffer slab, SlabLayout layout) {
    for (int i = 0; i < counters.length; i++) {
      counters[i] += slab.getLong(layout.offsetOf(i));
    }
    lostPairs |= slab.getLong(LOST_PAIRS_AT) != 0;
    for (int at = SlabLayout.HEADER_BYTES; at < layout.offsetOf(0); at += SlabLayout.PAIR_BYTES) {
      long key = slab.getLong(at);
      if (key != 0) {
        pairs.merge(
            new Pair(
                (int) key & SlabLayout.MOST_WATCHES,
                slab.getInt(IMAGE_AT),
                key >>> SlabLayout.WATCH_BITS),
            slab.getLong(at + Long.BYTES),
            Long::sum);
      }
    }
  }

  long[] counters(int first, int count) {
    return Arrays.copyOfRange(counters, first, first + count);
  }

  Map<Pair, Long> pairs() {
    return pairs;
  }

  Set<Load> loads() {
    return loads;
  }

  /** Whether some thread found no slab, and so raced with another. */
  boolean overcrowded() {
    return overcrowded;
  }

  /** Whether some thread's table of pairs was full. */
  boolean lostPairs() {
    return lostPairs;
  }
}
