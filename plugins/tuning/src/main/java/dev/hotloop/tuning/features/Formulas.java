package dev.hotloop.tuning.features;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Names each feature, and says how it follows from an estimate. */
final class Formulas {
  record Facts(Estimate estimate, Program program, RemarkCounts remarks) {
    double count(Count count) {
      return estimate.tally.get(count);
    }
  }

  private static final Map<String, ToDoubleFunction<Facts>> FEATURES = new LinkedHashMap<>();

  static {
    FEATURES.put("log-cycles", facts -> Math.log(facts.estimate.cycles()));
    bound("core", facts -> facts.count(Count.CORE_CYCLES));
    bound("throughput", facts -> facts.count(Count.THROUGHPUT_CYCLES));
    bound("micro-op", facts -> facts.count(Count.MICRO_OPS));
    // Where a candidate seems to do far less work, the walk has lost its way, and these still hold.
    FEATURES.put("log-lanes", facts -> Math.log1p(facts.count(Count.LANES)));
    bound("lane", facts -> facts.count(Count.LANES));
    rate("float-lanes", 20, facts -> facts.count(Count.FLOAT_LANES));
    share("throughput", facts -> facts.count(Count.THROUGHPUT_CYCLES));
    share("latency", facts -> facts.count(Count.LATENCY_CYCLES));
    share("memory", facts -> facts.estimate.memoryCycles());
    share("misprediction", facts -> facts.estimate.mispredictionCycles());
    share("library", facts -> facts.count(Count.LIBRARY_CYCLES));
    share("divider", facts -> facts.count(Count.DIVIDER_CYCLES));
    for (Count count :
        List.of(
            Count.INTEGER_OPS,
            Count.ADDRESS_OPS,
            Count.MULTIPLIES,
            Count.DIVISIONS,
            Count.SCALAR_FLOAT_OPS,
            Count.VECTOR_FLOAT_OPS,
            Count.VECTOR_INTEGER_OPS,
            Count.CONVERSIONS,
            Count.SCALAR_LOADS,
            Count.VECTOR_LOADS,
            Count.SCALAR_STORES,
            Count.VECTOR_STORES,
            Count.GATHERED_LANES,
            Count.MASKED_OPS,
            Count.SHUFFLES,
            Count.LANE_MOVES,
            Count.REDUCTIONS,
            Count.SELECTS,
            Count.BRANCHES,
            Count.DATA_BRANCHES,
            Count.INDIRECT_JUMPS,
            Count.CALLS,
            Count.SPILLS,
            Count.ITERATIONS,
            Count.LOOP_ENTRIES,
            Count.FIXED_ACCESSES,
            Count.SEQUENTIAL_ACCESSES,
            Count.STRIDED_ACCESSES,
            Count.ALIGNED_STRIDE_ACCESSES,
            Count.SCATTERED_ACCESSES)) {
      rate(name(count), 20, facts -> facts.count(count));
    }
    rate("bulk-bytes", 2, facts -> facts.count(Count.BULK_BYTES));
    for (Traffic.Cache cache : List.of(Traffic.Cache.L1, Traffic.Cache.L2, Traffic.Cache.L3)) {
      rate(name(cache) + "-regular-misses", 100, facts -> facts.estimate.regularMisses(cache));
      rate(
          name(cache) + "-irregular-misses",
          100,
          facts -> facts.estimate.traffic.irregularMisses(cache));
    }
    for (Traffic.Cache cache : List.of(Traffic.Cache.TLB1, Traffic.Cache.TLB2)) {
      rate(name(cache) + "-misses", 100, facts -> facts.estimate.traffic.misses(cache));
    }
    FEATURES.put(
        "vector-fill",
        facts ->
            facts.count(Count.VECTOR_FILL)
                / (facts.count(Count.VECTOR_OPS) + 0.01 * facts.estimate.cycles()));
    for (Count count :
        List.of(
            Count.BY_LOG_TRIPS,
            Count.BY_LOG_BODY,
            Count.BY_DEPTH,
            Count.BY_INTEGER_PRESSURE,
            Count.BY_VECTOR_PRESSURE)) {
      FEATURES.put(
          name(count).replace("by-", "loop-"),
          facts -> facts.count(count) / (1 + facts.count(Count.IN_LOOPS)));
    }
    for (Count count :
        List.of(
            Count.IN_INNERMOST,
            Count.IN_SHORT,
            Count.IN_VECTORISED,
            Count.IN_UNCOUNTED,
            Count.IN_LARGE,
            Count.IN_BRANCHING)) {
      FEATURES.put(
          name(count) + "-loops",
          facts -> facts.count(count) / (1 + facts.count(Count.CORE_CYCLES)));
    }
    FEATURES.put("log-footprint", facts -> Math.log1p(facts.estimate.footprint));
    FEATURES.put("log-instructions", facts -> Math.log1p(facts.program.instructionsSeen()));
    FEATURES.put("log-loops", facts -> Math.log1p(facts.program.loopsSeen()));
    FEATURES.put("log-functions", facts -> Math.log1p(facts.program.functionsSeen()));
    for (RemarkCounts.Kind kind : RemarkCounts.Kind.values()) {
      FEATURES.put("remarks-" + name(kind), facts -> Math.log1p(facts.remarks.get(kind)));
    }
  }

  private Formulas() {}

  static List<String> names() {
    return List.copyOf(FEATURES.keySet());
  }

  static float[] values(Facts facts) {
    float[] values = new float[FEATURES.size()];
    int next = 0;
    for (ToDoubleFunction<Facts> feature : FEATURES.values()) {
      values[next++] = (float) feature.applyAsDouble(facts);
    }
    return values;
  }

  /** A simpler estimate of the cycles, for the predictor to weigh against the first. */
  private static void bound(String name, ToDoubleFunction<Facts> amount) {
    FEATURES.put(
        "log-" + name + "-ratio",
        facts -> Math.log((1 + amount.applyAsDouble(facts)) / facts.estimate.cycles()));
  }

  private static void share(String name, ToDoubleFunction<Facts> cycles) {
    FEATURES.put(name + "-share", facts -> cycles.applyAsDouble(facts) / facts.estimate.cycles());
  }

  /** Events in so many cycles, so that those which are too rare to matter stay near 0. */
  private static void rate(String name, double cycles, ToDoubleFunction<Facts> events) {
    FEATURES.put(
        name, facts -> Math.log1p(cycles * events.applyAsDouble(facts) / facts.estimate.cycles()));
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
