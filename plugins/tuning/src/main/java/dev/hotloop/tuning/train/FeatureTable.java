package dev.hotloop.tuning.train;

import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.text.Digest;
import dev.hotloop.tuning.features.Features;
import dev.hotloop.tuning.model.Packer;
import dev.hotloop.tuning.model.Unpacker;
import dev.hotloop.tuning.model.Vectors;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file with the features of some programs' measured rows, each under a key. */
final class FeatureTable {
  private static final String KIND = "hotloop features 1";

  /**
   * Leaves a 16-bit float seven bits of fraction: finer than any measurement, and more
   * compressible.
   */
  private static final int DROPPED_BITS = 3;

  /**
   * One program. Most features of a candidate equal the baseline's, so only changes are kept.
   *
   * @param changes by feature, then by candidate
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Entry(String key, float[] baseline, float[][] changes) {
    /** Rounds at once, so that training sees the same numbers with and without a file. */
    static Entry of(String key, List<Features> rows) {
      float[] baseline = rows.getFirst().values();
      float[][] changes =
          rows.stream()
              .skip(1)
              .map(row -> rounded(Vectors.minus(row.values(), baseline)))
              .toArray(float[][]::new);
      return new Entry(key, baseline, Vectors.transposed(changes));
    }

    /** The baseline's features, then each candidate's. */
    float[][] rows() {
      float[][] candidates = Vectors.transposed(changes);
      for (float[] candidate : candidates) {
        Vectors.add(candidate, 1, baseline);
      }
      return Stream.concat(Stream.<float[]>of(baseline), Arrays.stream(candidates))
          .toArray(float[][]::new);
    }
  }

  private FeatureTable() {}

  /** Changes with whatever the features depend on, and not with the times. */
  static String key(ProgramRuns runs, String platform) {
    var digest = new Digest().add("" + Features.VERSION).addAll(Features.NAMES);
    digest
        .add(platform)
        .add(runs.program())
        .add(runs.sourceDigest())
        .addAll(runs.flags())
        .add(runs.llvm());
    for (ProgramRuns.Row row : runs.rows()) {
      if (row.logRatio() != null) {
        Optimization timed = row.optimization();
        digest.add(timed.passes()).addAll(timed.optOptions()).addAll(timed.codegenOptions());
      }
    }
    return digest.hex();
  }

  /** By key. A missing or damaged file has no entries, which can all be made again. */
  static Map<String, Entry> read(Path file) {
    return Unpacker.read(
            file, KIND, in -> in.list(() -> new Entry(in.text(), in.floats(), in.halves())))
        .orElse(List.of())
        .stream()
        .collect(Collectors.toMap(Entry::key, entry -> entry, (first, _) -> first));
  }

  static void write(Path file, List<Entry> entries) {
    var out = new Packer(KIND);
    out.list(
        entries, entry -> out.text(entry.key()).floats(entry.baseline()).halves(entry.changes()));
    FileTrees.writeWhole(file, out.packed());
  }

  private static float[] rounded(float[] values) {
    float[] coarse = new float[values.length];
    for (int at = 0; at < values.length; at++) {
      int half = Float.floatToFloat16(values[at]) + (1 << (DROPPED_BITS - 1));
      coarse[at] = Float.float16ToFloat((short) (half >> DROPPED_BITS << DROPPED_BITS));
    }
    return coarse;
  }
}
