package dev.hotloop.tuning.space;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starting points that each suit one kind of hot code. */
final class Starters {
  private static final String STRIPS = "polly-vectorizer=stripmine ";
  private static final String GENERAL = "polly-pattern-matching-based-opts=false ";
  private static final String UNSKEWED =
      "polly-opt-maximize-bands=no polly-opt-max-constant-term=0 ";

  private static final List<String> WITH_POLLY =
      List.of(
          STRIPS,
          "",
          // Strips that fill several registers, for sums along a column.
          STRIPS + GENERAL + "polly-prevect-width=16 polly-default-tile-size=64",
          STRIPS
              + GENERAL
              + "polly-prevect-width=32 polly-default-tile-size=64"
              + " polly-isl-arg=--schedule-serialize-sccs polly-invariant-load-hoisting=true",
          // Strips so long that the loops are in effect interchanged.
          STRIPS + GENERAL + "polly-prevect-width=128 polly-default-tile-size=128",
          // Stencils: no skewing, and whole rows.
          UNSKEWED + "polly-tile-sizes=16,1024 polly-default-tile-size=256",
          // Several rows at once, for sums along a row.
          GENERAL + "polly-default-tile-size=64 polly-register-tile-sizes=4,4,1",
          // Products, with more accumulators.
          STRIPS + "polly-prevect-width=16 polly-target-latency-vector-fma=12",
          // Nests that Polly would pass over.
          STRIPS
              + GENERAL
              + UNSKEWED
              + "polly-prevect-width=32 polly-process-unprofitable=true"
              + " polly-invariant-load-hoisting=true enable-load-in-loop-pre=false");

  private static final String EARLY =
      STRIPS + GENERAL + "polly-prevect-width=16 polly-default-tile-size=64";

  private static final List<String> WITHOUT_POLLY =
      List.of(
          // Short loops, where unrolled bodies and their remainders cost more than they save.
          "unroll-runtime=false force-target-max-vector-interleave=1",
          "unroll-partial-threshold=60 hoist-runtime-checks=false",
          // Loops that the cost model vectorises too timidly, or should not at all.
          "force-vector-width=8 force-target-max-vector-interleave=2 enable-load-in-loop-pre=false",
          "vectorizer-maximize-bandwidth=true runtime-memory-check-threshold=64 slp-threshold=-5",
          "force-vector-width=1 slp-threshold=1000",
          // Small fixed loops and chains of calls.
          "unroll-threshold=1200 inline-threshold=1000",
          // Searches and scans.
          "unroll-count=4 unroll-runtime-multi-exit=true",
          // Branches that cannot be predicted, and those that can.
          "two-entry-phi-node-folding-threshold=16 phi-node-folding-threshold=8"
              + " x86-cmov-converter=false",
          "two-entry-phi-node-folding-threshold=0 phi-node-folding-threshold=0"
              + " x86-cmov-converter-force-all=true",
          // Interpreters and state machines.
          "tail-dup-size=20 tail-dup-placement-threshold=20 jump-threading-threshold=20"
              + " align-all-nofallthru-blocks=5");

  private Starters() {}

  /** Those with Polly and those without take turns, so that any first few are varied. */
  static List<List<Change>> all(Installed installed, boolean polly) {
    var withPolly = new ArrayList<List<Change>>();
    if (polly) {
      WITH_POLLY.forEach(text -> withPolly.add(changes(installed, Change.POLLY_LATE, text)));
      withPolly.add(changes(installed, Change.POLLY_EARLY, EARLY));
    }
    var all = new ArrayList<List<Change>>();
    for (int i = 0; i < Math.max(withPolly.size(), WITHOUT_POLLY.size()); i++) {
      if (i < withPolly.size()) {
        all.add(withPolly.get(i));
      }
      if (i < WITHOUT_POLLY.size()) {
        all.add(changes(installed, null, WITHOUT_POLLY.get(i)));
      }
    }
    return all;
  }

  private static List<Change> changes(Installed installed, @Nullable Change polly, String options) {
    Stream<Change> settings =
        Stream.of(options.split(" "))
            .flatMap(option ->
                Stream.ofNullable(installed.optionKnobs().get(Change.optionName(option)))
                    .map(knob -> Change.option(knob.kind(), "-" + option)));
    return Stream.concat(Stream.ofNullable(polly), settings).toList();
  }
}
