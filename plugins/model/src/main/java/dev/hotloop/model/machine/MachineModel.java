package dev.hotloop.model.machine;

import static java.util.Objects.requireNonNull;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.language.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a machine's operations cost, as parameters in seconds and bytes, so that each can be
 * changed.
 */
public final class MachineModel {
  public static final String PEAK_FLOPS = "peak_flops";
  public static final String CORE_BANDWIDTH = "core_bandwidth";
  public static final String MEMORY_BANDWIDTH = "memory_bandwidth";
  static final String CORES = "cores";
  private static final String LINE_BYTES = "line_bytes";

  private final Map<String, Double> values;
  private final int levels;

  MachineModel(Map<String, Double> values) {
    this.values = values;
    levels =
        (int)
            IntStream.iterate(
                    1, level -> values.containsKey("l" + level + "_bytes"), level -> level + 1)
                .count();
  }

  /** The parameters that a machine with so many caches must have, with their meanings. */
  static Map<String, String> meanings(int levels) {
    var all = new LinkedHashMap<String, String>();
    all.put("t_cycle", "one cycle");
    all.put(LINE_BYTES, "a cache line");
    for (int level = 1; level <= levels; level++) {
      all.put(
          "l" + level + "_bytes",
          level == levels
              ? "the part of the last cache that a program gets; all cores share it"
              : "each core's own cache");
      if (level > 1) {
        all.put("l" + level + "_bandwidth", "bytes a second for one core");
      }
      all.put("l" + level + "_miss", "what a miss adds to an access that is not in order");
    }
    all.put(CORE_BANDWIDTH, "bytes a second from memory for one core");
    all.put(MEMORY_BANDWIDTH, "bytes a second from memory for all cores together");
    all.put(
        "t_border", "what a thread loses where the data that it writes border on those of another");
    all.put(PEAK_FLOPS, "of one core, in double precision; only the roofline uses it");
    for (String what : List.of("fork", "barrier")) {
      all.put(
          "t_" + what,
          (what.equals("fork") ? "a parallel region's start and end" : "a barrier")
              + " with one thread");
      all.put("t_" + what + "_step", "what each doubling of the threads adds to that");
    }
    for (String what : List.of("lock", "atomic", "dispatch")) {
      all.put(
          "t_" + what,
          (what.equals("lock")
                  ? "a critical section"
                  : what.equals("atomic") ? "an atomic update" : "a chunk of a dynamic schedule")
              + " with one thread");
      all.put("t_" + what + "_shared", "the same when threads take turns");
    }
    return all;
  }

  int levels() {
    return levels;
  }

  public List<Parameter> parameters() {
    Map<String, String> meanings = meanings(levels);
    return values.entrySet().stream()
        .filter(value -> !value.getKey().equals(LINE_BYTES))
        .map(value ->
            new Parameter(
                value.getKey(),
                Parameter.Kind.MACHINE,
                value.getValue(),
                meanings.getOrDefault(value.getKey(), "threads beyond so many share a core")))
        .toList();
  }

  private static Expr of(String name) {
    return Atom.Symbol.parameter(name).expr();
  }

  public long lineBytes() {
    return requireNonNull(values.get(LINE_BYTES)).longValue();
  }

  public double smallestCache() {
    return requireNonNull(values.get("l1_bytes"));
  }

  /** Empty if each thread has a core of its own. */
  public Optional<Expr> cores() {
    return Optional.of(of(CORES)).filter(_ -> values.containsKey(CORES));
  }

  public Expr cycle() {
    return of("t_cycle");
  }

  public Expr memoryBandwidth() {
    return of(MEMORY_BANDWIDTH);
  }

  /**
   * The share of a working set that each cache misses: none at half its size, and all at one and a
   * half. The last cache resists thrashing, and keeps that half of any larger set.
   */
  public List<Expr> misses(Expr ownBytes, Expr allBytes) {
    var misses = new ArrayList<Expr>();
    for (int level = 1; level <= levels; level++) {
      Expr size = of("l" + level + "_bytes");
      Expr excess =
          level == levels
              ? size.over(Expr.max(size, allBytes.times(2))).not()
              : Expr.max(Expr.ZERO, ownBytes.over(size).minus(Expr.of(0.5)));
      misses.add(Expr.min(level == levels && level > 1 ? misses.getLast() : Expr.ONE, excess));
    }
    return misses;
  }

  /** The first cache's time is in a loop's cycles already. */
  public Expr perByte(List<Expr> misses) {
    Expr sum = Expr.ZERO;
    for (int level = 1; level <= levels; level++) {
      Expr served =
          level == levels ? misses.getLast() : misses.get(level - 1).minus(misses.get(level));
      sum =
          sum.plus(
              served.over(of(level == levels ? CORE_BANDWIDTH : "l" + (level + 1) + "_bandwidth")));
    }
    return sum;
  }

  public Expr perLine(List<Expr> misses) {
    return Expr.sum(
        IntStream.range(0, levels)
            .mapToObj(level -> misses.get(level).times(of("l" + (level + 1) + "_miss"))));
  }

  public Expr fork(Expr threads) {
    return byDoublings("fork", threads);
  }

  public Expr barrier(Expr threads) {
    return byDoublings("barrier", threads);
  }

  public Expr border(Expr threads) {
    return named("border", threads, threads.atLeast(Expr.of(2)).times(of("t_border")));
  }

  public Expr lock(Expr threads) {
    return byCompany("lock", threads);
  }

  public Expr atomic(Expr threads) {
    return byCompany("atomic", threads);
  }

  public Expr dispatch(Expr threads) {
    return byCompany("dispatch", threads);
  }

  private static Expr byDoublings(String what, Expr threads) {
    return named(
        what, threads, of("t_" + what).plus(of("t_" + what + "_step").times(threads.log2())));
  }

  private static Expr byCompany(String what, Expr threads) {
    Expr several = threads.atLeast(Expr.of(2));
    return named(
        what,
        threads,
        several.times(of("t_" + what + "_shared")).plus(several.not().times(of("t_" + what))));
  }

  /** The name is for the usual team alone. */
  private static Expr named(String what, Expr threads, Expr value) {
    return threads.equals(of("P")) ? Expr.named(what + "_time", value) : value;
  }
}
