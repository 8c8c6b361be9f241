package dev.hotloop.tuning.space;

import static dev.hotloop.tuning.space.Knob.opt;

import java.util.List;
import java.util.stream.Stream;

/**
 * The reviewed options of Polly. Every schedule obeys the dependences, which include the order of a
 * floating-point reduction unless the source was compiled with fast-math. Polly's assumptions about
 * overlap, wrapping and bounds stay guarded by its run-time tests, and no option starts threads.
 */
final class PollyTable {
  static final String STRIPMINE = "-polly-vectorizer=stripmine";

  /** Operand forwarding can take seconds on a stencil before it gives up at its usual limit. */
  static final String QUICK = "-polly-optree-max-ops=100000";

  private static final String UNTILED = "-polly-tiling=false";
  private static final String NO_PRODUCTS = "-polly-pattern-matching-based-opts=false";

  private PollyTable() {}

  static List<Knob> all() {
    return Stream.of(tiling(), scheduling(), products(), modelling())
        .flatMap(List::stream)
        .map(knob -> knob.needing(Outline.POLLY_PASS))
        .toList();
  }

  /** These apply only to loops that the scheduler has proved permutable. */
  private static List<Knob> tiling() {
    return List.of(
        // Moves a strip of a loop without dependences innermost, where it can be vectorised.
        opt("polly-vectorizer", 75, "stripmine"),
        // The length of that strip; a long one amounts to an interchange.
        opt("polly-prevect-width", 85, "8 16 16 32 32 64 128").onlyWith(STRIPMINE),
        // Reordering without tiles.
        opt("polly-tiling", 10, "false"),
        // The tile's size in every dimension that has none of its own.
        opt("polly-default-tile-size", 50, "16 48 64 64 96 128 256").idleWith(UNTILED),
        // Sizes from the outermost dimension in; long rows suit vectors and the prefetcher.
        opt(
                "polly-tile-sizes",
                45,
                "4,1024 8,256 16,1024 16,16,1024 8,32,512 32,32,256 64,64,256 128,128,16 64,256,32"
                    + " 32,512,8 16,256,64 256,32,32 256,8 1024,16")
            .idleWith(UNTILED),
        // Smaller tiles inside the tiles.
        opt("polly-2nd-level-tile-sizes", 5, "4,32,32 8,64,8 16,16,16")
            .with("-polly-2nd-level-tiling"),
        // Unrolls and jams small tiles, so that their values stay in registers.
        opt("polly-register-tile-sizes", 14, "2,1,1 4,1,1 8,1,1 1,4,1 1,1,4 2,2,1 4,4,1 2,4,2")
            .with("-polly-register-tiling", "-polly-register-tiling-default-tile-size=1"));
  }

  /**
   * These choose among the valid schedules. Forced outer coincidence is left out, with Feautrier's
   * scheduler that it falls back on: in LLVM 19 it turns a recursive filter into code that writes
   * out of bounds.
   */
  private static List<Knob> scheduling() {
    return List.of(

        // Fuses statements even where that leaves fewer loops to tile.
        opt("polly-opt-maximize-bands", 20, "no"),
        // Forbids or limits shifting statements, so that a stencil is not skewed in time.
        opt("polly-opt-max-constant-term", 25, "0 0 1"),
        // Limits skewing.
        opt("polly-opt-max-coefficient", 5, "1"),
        // Seeks locality for values that flow only; the other dependences are still obeyed.
        opt("polly-opt-optimize-only", 8, "raw"),
        // Schedules on the exact dependences, not on a simpler superset.
        opt("polly-opt-simplify-deps", 3, "no"),
        // isl's strategies: no fusion, fusion that keeps parallel loops, and all statements at
        // once.
        opt(
            "polly-isl-arg",
            25,
            "--schedule-serialize-sccs --schedule-serialize-sccs --schedule-maximize-coincidence"
                + " --schedule-whole-component "),
        // Fuses neighbouring loops wherever the dependences allow.
        opt("polly-loopfusion-greedy", 5, "true").experimental());
  }

  /** The matrix-product kernel packs its operands and adds along k in the written order. */
  private static List<Knob> products() {
    return List.of(
        // Treats products as any other nest, which also compiles much sooner.
        opt("polly-pattern-matching-based-opts", 60, "false"),
        // The number of accumulators in the kernel.
        opt("polly-target-latency-vector-fma", 30, "4 12").idleWith(NO_PRODUCTS),
        // The height of the packed block.
        opt("polly-target-2nd-cache-level-size", 15, "131072 524288 1048576").idleWith(NO_PRODUCTS),
        // The width of the packed panel; only less than the default, to spare the stack.
        opt("polly-pattern-matching-nc-quotient", 15, "16 64").idleWith(NO_PRODUCTS));
  }

  /** These decide which loops Polly takes on. Past any limit it leaves the code as it is. */
  private static List<Knob> modelling() {
    return List.of(
        // Also single loops and nests that promise little.
        opt("polly-process-unprofitable", 12, "true"),
        // Reads bounds and base pointers that a nest never writes once, ahead of it.
        opt("polly-invariant-load-hoisting", 25, "true").experimental(),
        // Takes an access that it cannot describe to touch the whole array.
        opt("polly-allow-nonaffine", 5, "true").experimental(),
        // What is scheduled as one statement: a block, or each store.
        opt("polly-stmt-granularity", 12, "bb store store"),
        // How many parameters the run-time test of overlap may have.
        opt("polly-rtc-max-parameters", 6, "16"),
        // The effort for dependences.
        opt("polly-dependences-computeout", 10, "2000000"),
        // The effort for recomputing scalars where they are used.
        opt("polly-optree-max-ops", 4, "1000000"));
  }
}
