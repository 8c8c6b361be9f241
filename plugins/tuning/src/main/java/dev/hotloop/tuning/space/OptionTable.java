package dev.hotloop.tuning.space;

import static dev.hotloop.tuning.space.Knob.codegen;
import static dev.hotloop.tuning.space.Knob.opt;

import java.util.List;
import java.util.stream.Stream;

/**
 * The reviewed options outside Polly. None grants a pass an assumption or skips a test of legality:
 * each moves a cost limit, or switches off or picks among steps that O3 may take anyway.
 */
final class OptionTable {
  /** Without it, a forced width counts as permission to reorder floating-point sums. */
  private static final String KEEP_ORDER = "-hints-allow-reordering=false";

  private static final String JAM = "loop-unroll-and-jam";

  private OptionTable() {}

  static List<Knob> all() {
    return Stream.of(unrolling(), vectorizing(), calls(), branches(), memory(), machineCode())
        .flatMap(List::stream)
        .toList();
  }

  /** Unrolling and peeling copy iterations and keep their order. */
  private static List<Knob> unrolling() {
    return List.of(
        // The size up to which a loop with a constant trip count is unrolled whole.
        opt("unroll-threshold", 20, "0 50 150 600 1200 2500"),
        // The size up to which any other loop is unrolled.
        opt("unroll-partial-threshold", 35, "0 30 60 120 250 1000"),
        // The most copies of a body.
        opt("unroll-max-count", 12, "2 4 8"),
        // This many copies. A given count lifts the size limit to a pragma's, at which nests
        // explode.
        opt("unroll-count", 10, "2 3 4 8").with("-pragma-unroll-threshold=400"),
        // Unrolling where the trip count is known only at run time, with a loop for the rest.
        opt("unroll-runtime", 10, "false"),
        // The same for loops with early exits; each copy keeps its exits.
        opt("unroll-runtime-multi-exit", 10, "true"),
        // Whether the left-over iterations run before the unrolled loop or after it.
        opt("unroll-runtime-epilog", 3, "true false"),
        // The largest bound on the trip count that allows unrolling whole.
        opt("unroll-max-upperbound", 4, "0 16 32"),
        // Peeling of first iterations.
        opt("unroll-allow-peeling", 3, "false"),
        // Copies of an outer loop that are jammed; the pass still tests the dependences.
        opt("unroll-and-jam-count", 100, "2 4 8")
            .with("-allow-unroll-and-jam", "-unroll-and-jam-threshold=600")
            .needing(JAM));
  }

  /** The vectorisers test dependences, and leave strict floating-point reductions alone. */
  private static List<Knob> vectorizing() {
    return List.of(
        // Lanes, whatever the cost model says.
        opt("force-vector-width", 22, "1 2 4 8 16").with(KEEP_ORDER),
        // The most vectors an iteration. Forcing a count instead would override a dependence.
        opt("force-target-max-vector-interleave", 22, "1 1 2 8"),
        // The cost up to which a loop is interleaved just to save its own overhead.
        opt("small-loop-cost", 10, "60 200"),
        // Lanes by the narrowest type in the loop, not the widest.
        opt("vectorizer-maximize-bandwidth", 12, "true"),
        // A masked last iteration in place of a scalar loop for the rest.
        opt("prefer-predicate-over-epilogue", 5, "predicate-else-scalar-epilogue"),
        // The width from which the rest gets a narrower vector loop.
        opt("epilogue-vectorization-minimum-VF", 6, "4 8 64"),
        // Tests of overlap for each inner loop; one test for the whole nest fails more often.
        opt("hoist-runtime-checks", 20, "false"),
        // How many tests of overlap may guard a vector loop.
        opt("runtime-memory-check-threshold", 6, "24 64"),
        // Wide loads and shuffles for strided accesses.
        opt("enable-interleaved-mem-accesses", 4, "false"),
        // The trip count below which a loop stays scalar.
        opt("vectorizer-min-trip-count", 3, "4 64"),
        // The gain that straight-line vectorisation must promise.
        opt("slp-threshold", 14, "-20 -5 -1 5 1000"));
  }

  /** Inlining and specialising copy a function's body. */
  private static List<Knob> calls() {
    return List.of(
        // The size up to which a callee is inlined.
        opt("inline-threshold", 25, "25 100 500 1000 2000"),
        // The same at calls that are thought cold.
        opt("inline-cold-callsite-threshold", 3, "250 1000"),
        // Copies of a function for constant arguments, also of small functions and for numbers.
        opt("funcspec-for-literal-constant", 5, "true").with("-funcspec-min-function-size=20"));
  }

  /** Only instructions that cannot trap or write are run ahead of their condition. */
  private static List<Knob> branches() {
    return List.of(
        // The work that may be done on both sides so that an if-else becomes a select.
        opt("two-entry-phi-node-folding-threshold", 20, "0 8 16 40"),
        // The same for an if with one side.
        opt("phi-node-folding-threshold", 18, "0 4 8 20"),
        // The work that may be done so that two conditions share a branch.
        opt("bonus-inst-threshold", 10, "0 3 8"),
        // Merging of the common ends of two sides.
        opt("sink-common-insts", 5, "false true"),
        // Merging of their common starts.
        opt("hoist-common-insts", 4, "false true"),
        // The size of a block that is copied to skip a branch whose outcome is known.
        opt("jump-threading-threshold", 8, "0 20 60"),
        // The size of a loop that is copied to move an invariant branch out of it.
        opt("unswitch-threshold", 7, "0 200 600"),
        // The size of a header that is copied to move a loop's test to its end.
        opt("rotation-max-header-size", 4, "4 64"));
  }

  /** Each switches off a step that carries memory in registers, which can block a loop pass. */
  private static List<Knob> memory() {
    return List.of(
        // Reuse of what the iteration before loaded or stored.
        opt("enable-load-in-loop-pre", 12, "false"),
        // Removal of partly redundant arithmetic.
        opt("enable-pre", 4, "false"),
        // Keeping a memory cell in a register through a loop.
        opt("disable-licm-promotion", 3, "true"));
  }

  /** Layout, order and choice of instructions; none touches floating-point contraction. */
  private static List<Knob> machineCode() {
    return List.of(
        // Whether conditional moves on a critical path become branches again.
        codegen("x86-cmov-converter", 20, "false"),
        // Every conditional move as a branch.
        codegen("x86-cmov-converter-force-all", 7, "true"),
        // Conditional moves in place of short branches, decided on machine code.
        codegen("x86-early-ifcvt", 6, "true"),
        // Keeps selects with a costly operand from becoming branches.
        codegen("disable-cgp-select2branch", 4, "true"),
        // The work that may be done so that && and || need one branch.
        codegen("x86-br-merging-base-cost", 6, "-1 6 20"),
        // The size of a block that is copied into its predecessors, as a dispatch is.
        codegen("tail-dup-size", 8, "0 6 20"),
        // The same while blocks are laid out.
        codegen("tail-dup-placement-threshold", 6, "0 8 20"),
        // Merging of equal ends of blocks.
        codegen("enable-tail-merge", 4, "false"),
        // Block layout by a model of the instruction cache.
        codegen("enable-ext-tsp-block-placement", 5, "true"),
        // Rotation of a loop's blocks by cost.
        codegen("force-precise-rotation-cost", 4, "true"),
        // Padding: innermost loops start at a multiple of 2^n bytes.
        codegen("x86-experimental-pref-innermost-loop-alignment", 10, "5 6"),
        // Padding of blocks that are only jumped to.
        codegen("align-all-nofallthru-blocks", 5, "4 5"),
        // Padding of functions.
        codegen("align-all-functions", 4, "6"),
        // The number of cases from which a switch becomes a table.
        codegen("min-jump-table-entries", 5, "2 12 1000"),
        // Keeps loops' addresses as they are written, without strength reduction.
        codegen("disable-lsr", 7, "true"),
        // Whether strength reduction counts instructions or registers first.
        codegen("lsr-insns-cost", 4, "false"),
        // Keeps the order of instructions as selected; any order obeys the dependences.
        codegen("enable-misched", 6, "false"),
        // Schedules from the top of a block.
        codegen("misched-topdown", 4, "true"),
        // Keeps invariants inside loops, which can save spills.
        codegen("disable-machine-licm", 3, "true"));
  }
}
