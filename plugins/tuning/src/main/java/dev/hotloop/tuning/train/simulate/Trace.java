package dev.hotloop.tuning.train.simulate;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hotloop.core.io.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What tracer.c saw of one run.
 *
 * @param misses for each cache, then for the TLB
 * @param edges how often one block followed another, by their ids
 */
record Trace(
    List<Misses> misses,
    long mispredictions,
    Map<Integer, Block> blocks,
    Map<Integer, Map<Integer, Long>> edges) {

  record Misses(long foreseen, long other) {}

  /** The bytes are in hexadecimal. */
  record Block(long runs, int instructions, String bytes) {}

  /** A closed path through the blocks, and how often it was gone round. */
  record Circuit(List<Block> blocks, long rounds) {
    int instructions() {
      return blocks.stream().mapToInt(Block::instructions).sum();
    }
  }

  private static final double COVERED = 0.98;
  private static final int MOST_CIRCUITS = 24;
  private static final int MOST_WALKS = 200;

  static Trace read(Path file) {
    var misses = new ArrayList<Misses>();
    var blocks = new TreeMap<Integer, Block>();
    var edges = new HashMap<Integer, Map<Integer, Long>>();
    long mispredictions = 0;
    for (String line : SourceText.lines(file)) {
      String[] words = line.split(" ", -1);
      switch (words[0]) {
        case "misses" -> misses.add(new Misses(Long.parseLong(words[1]), Long.parseLong(words[2])));
        case "mispredictions" -> mispredictions = Long.parseLong(words[1]);
        case "block" ->
            blocks.put(
                Integer.valueOf(words[1]),
                new Block(Long.parseLong(words[2]), Integer.parseInt(words[3]), words[4]));
        case "edge" ->
            edges
                .computeIfAbsent(Integer.valueOf(words[1]), _ -> new TreeMap<>())
                .put(Integer.valueOf(words[2]), Long.valueOf(words[3]));
        default -> {}
      }
    }
    return new Trace(misses, mispredictions, blocks, edges);
  }

  long instructions() {
    return blocks.values().stream().mapToLong(block -> block.runs() * block.instructions()).sum();
  }

  /**
   * Takes the flow apart into circuits, the hottest first, until little is left. A block alone
   * would lose the dependences that run round its loop.
   */
  List<Circuit> hotCircuits() {
    var left = new TreeMap<Integer, Map<Integer, Long>>();
    edges.forEach((from, successors) -> left.put(from, new TreeMap<>(successors)));
    var circuits = new ArrayList<Circuit>();
    double wanted = COVERED * instructions();
    for (int walks = 0;
        wanted > 0 && walks < MOST_WALKS && circuits.size() < MOST_CIRCUITS && !left.isEmpty();
        walks++) {
      int hottest =
          Collections.max(
                  left.entrySet(),
                  Comparator.comparingLong(from ->
                      block(from.getKey()).instructions()
                          * from.getValue().values().stream().mapToLong(count -> count).sum()))
              .getKey();
      List<Integer> path = walk(hottest, left);
      int closing = path.indexOf(path.getLast());
      if (closing == path.size() - 1) {
        // The program's end, or a block whose flow is used up.
        subtract(path.subList(closing - 1, path.size()), left);
      } else {
        long rounds = subtract(path.subList(closing, path.size()), left);
        circuits.add(
            new Circuit(
                path.subList(closing, path.size() - 1).stream().map(this::block).toList(), rounds));
        wanted -= (double) rounds * circuits.getLast().instructions();
      }
    }
    return circuits;
  }

  private Block block(int id) {
    return requireNonNull(blocks.get(id));
  }

  /** Along the hottest edges, to a block that it has met or that has none. */
  private static List<Integer> walk(int start, Map<Integer, Map<Integer, Long>> left) {
    var path = new ArrayList<>(List.of(start));
    var met = new HashSet<Integer>();
    for (var next = left.get(start);
        next != null && met.add(path.getLast());
        next = left.get(path.getLast())) {
      path.add(Collections.max(next.entrySet(), Map.Entry.comparingByValue()).getKey());
    }
    return path;
  }

  /** Takes as much flow off a path as it has throughout, and says how much. */
  @CanIgnoreReturnValue
  private static long subtract(List<Integer> path, Map<Integer, Map<Integer, Long>> left) {
    long least =
        IntStream.range(1, path.size())
            .mapToLong(
                at -> left.getOrDefault(path.get(at - 1), Map.of()).getOrDefault(path.get(at), 0L))
            .min()
            .orElse(0);
    for (int at = 1; at < path.size(); at++) {
      Map<Integer, Long> successors = requireNonNull(left.get(path.get(at - 1)));
      successors.computeIfPresent(
          path.get(at), (_, count) -> count == least ? null : count - least);
      if (successors.isEmpty()) {
        left.remove(path.get(at - 1));
      }
    }
    return least;
  }
}
