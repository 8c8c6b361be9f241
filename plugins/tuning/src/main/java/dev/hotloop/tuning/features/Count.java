package dev.hotloop.tuning.features;

/** What a {@link Tally} adds up, over all the times that code is expected to run. */
enum Count {
  // Known from the instructions alone. A vector counts once for each register that it fills.
  MICRO_OPS,
  INTEGER_OPS,
  ADDRESS_OPS,
  MULTIPLIES,
  DIVISIONS,
  SCALAR_FLOAT_OPS,
  VECTOR_FLOAT_OPS,
  VECTOR_INTEGER_OPS,
  FLOAT_MULTIPLIES,
  CONVERSIONS,
  SCALAR_LOADS,
  VECTOR_LOADS,
  SCALAR_STORES,
  VECTOR_STORES,
  GATHERED_LANES,
  MASKED_OPS,
  SHUFFLES,
  LANE_MOVES,
  REDUCTIONS,
  SELECTS,
  BRANCHES,
  INDIRECT_JUMPS,
  CALLS,
  VECTOR_OPS,
  /** The sum over vector instructions of the share of a register that they use. */
  VECTOR_FILL,

  /** Operations on data, lane by lane, which most passes keep. */
  LANES,
  FLOAT_LANES,
  DIVIDER_CYCLES,

  // Found on the walk.
  LIBRARY_CYCLES,
  BULK_BYTES,
  DATA_BRANCHES,
  MISPREDICTIONS,
  FIXED_ACCESSES,
  SEQUENTIAL_ACCESSES,
  STRIDED_ACCESSES,
  ALIGNED_STRIDE_ACCESSES,
  SCATTERED_ACCESSES,
  ITERATIONS,
  LOOP_ENTRIES,
  SPILLS,
  THROUGHPUT_CYCLES,
  LATENCY_CYCLES,
  /** The larger of the two, loop by loop. */
  CORE_CYCLES,

  // Each loop's core cycles, times a property of that loop.
  BY_LOG_TRIPS,
  BY_LOG_BODY,
  BY_DEPTH,
  BY_INTEGER_PRESSURE,
  BY_VECTOR_PRESSURE,
  IN_LOOPS,
  IN_INNERMOST,
  IN_SHORT,
  IN_VECTORISED,
  IN_UNCOUNTED,
  IN_LARGE,
  IN_BRANCHING
}
