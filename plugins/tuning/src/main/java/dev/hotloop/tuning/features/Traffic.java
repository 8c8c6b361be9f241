package dev.hotloop.tuning.features;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The memory that a stretch of code touches, and the misses that this costs. A loop whose single
 * iteration fits a cache misses once on each line; any other loop misses afresh in each iteration.
 */
@SuppressWarnings("EnumOrdinal") // An array is added to far faster than a map.
final class Traffic {
  /** Typical capacities, in lines or pages. */
  enum Cache {
    L1(512),
    L2(8192),
    L3(262_144),
    TLB1(64),
    TLB2(2048);

    private final double capacity;

    Cache(double capacity) {
      this.capacity = capacity;
    }

    private boolean holdsPages() {
      return this == TLB1 || this == TLB2;
    }
  }

  private record Footprint(
      double lines,
      double irregularLines,
      double occupiedLines,
      double pages,
      double irregularPages) {
    double all(Cache cache) {
      return cache.holdsPages() ? pages : lines;
    }

    double irregular(Cache cache) {
      return cache.holdsPages() ? irregularPages : irregularLines;
    }

    /** Falls from 1 to 0 around the capacity, since replacement is not perfect. */
    double fit(Cache cache) {
      double used = cache.holdsPages() ? pages : cache == Cache.L3 ? lines : occupiedLines;
      return Math.clamp((1.5 - used / cache.capacity) / 0.9, 0, 1);
    }
  }

  private static final List<Cache> CACHES = List.of(Cache.values());
  private static final int MOST_STREAMS = 96;
  private static final int NEIGHBOURS_TRIED = 4;

  private List<Stream> streams = new ArrayList<>();

  /** For each cache, all misses and then the irregular ones. */
  private final double[] misses = new double[2 * CACHES.size()];

  double misses(Cache cache) {
    return misses[2 * cache.ordinal()];
  }

  double irregularMisses(Cache cache) {
    return misses[2 * cache.ordinal() + 1];
  }

  void add(Stream stream, double probability) {
    stream.happensWith(probability);
    streams.add(stream);
  }

  void addMisses(Traffic other, double times) {
    for (int i = 0; i < misses.length; i++) {
      misses[i] = Math.min(Tally.MOST, misses[i] + other.misses[i] * times);
    }
  }

  /** The other must not be used again. */
  void takeStreams(Traffic other, double probability) {
    for (Stream stream : other.streams) {
      add(stream, probability);
    }
  }

  /** Ends a stretch that runs once, and returns the lines that it touches. */
  double finish() {
    return settle().lines;
  }

  /** An upper bound on the lines that it touches. */
  double lines() {
    double lines = 0;
    for (Stream stream : streams) {
      lines += stream.lines();
    }
    return lines;
  }

  private Footprint settle() {
    mergeNeighbours();
    Footprint once = footprint();
    for (Cache cache : CACHES) {
      blend(cache, once.fit(cache), once, 1);
    }
    return once;
  }

  /** Turns one iteration into the whole loop, and counts its accesses by their strides. */
  void repeat(int level, double trips, double position, Tally iteration) {

    Footprint once = settle();
    mergeAhead(level, trips);
    double scatteredLines = 0;
    double scatteredPages = 0;
    for (Stream stream : streams) {
      if (stream.scattersAt(level, trips)) {
        scatteredLines += stream.lines() * trips;
        scatteredPages += stream.pages() * trips;
      }
      iteration.add(stream.repeat(level, trips, position), stream.accesses);
      stream.accesses = 0;
    }
    mergeNeighbours();
    Footprint whole = footprint();
    for (Cache cache : CACHES) {
      blend(cache, once.fit(cache), whole, trips);
      // Scattered accesses meet a line again only by chance.
      double evicted = Math.max(0, 1 - cache.capacity / (1 + whole.all(cache)));
      double scattered = evicted * (cache.holdsPages() ? scatteredPages : scatteredLines);
      double more = Math.max(0, scattered - irregularMisses(cache));
      misses[2 * cache.ordinal()] += more;
      misses[2 * cache.ordinal() + 1] += more;
    }
  }

  private void blend(Cache cache, double fit, Footprint least, double times) {
    int at = 2 * cache.ordinal();
    misses[at] =
        fit * least.all(cache) + (1 - fit) * Math.max(least.all(cache), times * misses[at]);
    misses[at + 1] =
        fit * least.irregular(cache)
            + (1 - fit) * Math.max(least.irregular(cache), times * misses[at + 1]);
  }

  private static int order(Stream a, Stream b) {
    return a.region != b.region
        ? Integer.compare(a.region, b.region)
        : a.movement != b.movement
            ? Long.compare(a.movement, b.movement)
            : Double.compare(a.low, b.low);
  }

  private void mergeNeighbours() {
    streams.sort(Traffic::order);
    var kept = new ArrayList<Stream>(streams.size());
    for (Stream stream : streams) {
      if (kept.isEmpty()
          || !kept.getLast().movesWith(stream)
          || !kept.getLast().absorbNeighbour(stream)) {
        kept.add(stream);
      }
    }
    if (kept.size() > MOST_STREAMS) {
      kept.sort(Comparator.comparingDouble(Stream::lines).reversed());
      kept.subList(MOST_STREAMS, kept.size()).clear();
      kept.sort(Traffic::order);
    }
    streams = kept;
  }

  private void mergeAhead(int level, double trips) {
    var kept = new ArrayList<Stream>(streams.size());
    for (Stream stream : streams) {
      boolean absorbed = false;
      for (int i = kept.size() - 1;
          !absorbed && i >= Math.max(0, kept.size() - NEIGHBOURS_TRIED);
          i--) {
        absorbed = kept.get(i).movesWith(stream) && kept.get(i).absorbAhead(stream, level, trips);
      }
      if (!absorbed) {
        kept.add(stream);
      }
    }
    streams = kept;
  }

  /** The streams of one region may overlap, but touch no more than the range that they span. */
  private Footprint footprint() {
    double lines = 0;
    double irregularLines = 0;
    double occupied = 0;
    double pages = 0;
    double irregularPages = 0;
    for (int next = 0; next < streams.size(); ) {
      int first = next;
      double low = Double.MAX_VALUE;
      double high = -Double.MAX_VALUE;
      double regionLines = 0;
      double regionOccupied = 0;
      double regionPages = 0;
      double irregular = 0;
      for (;
          next < streams.size() && streams.get(next).region == streams.get(first).region;
          next++) {
        Stream stream = streams.get(next);
        low = Math.min(low, stream.low);
        high = Math.max(high, stream.low + stream.extent());
        regionLines += stream.lines();
        regionOccupied += stream.occupiedLines();
        regionPages += stream.pages();
        irregular += stream.irregular ? stream.lines() : 0;
      }
      double most = (high - low) / Stream.LINE;
      double share = irregular / Math.max(regionLines, Double.MIN_NORMAL);
      regionLines = Math.min(regionLines, most);
      regionPages = Math.min(regionPages, 1 + most / Stream.LINE);
      lines += regionLines;
      irregularLines += share * regionLines;
      occupied += Math.min(regionOccupied, most);
      pages += regionPages;
      irregularPages += share * regionPages;
    }
    return new Footprint(lines, irregularLines, occupied, pages, irregularPages);
  }
}
