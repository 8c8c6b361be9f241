package dev.hotloop.tuning.features;

import dev.hotloop.core.code.ir.ModuleGraph;
import dev.hotloop.core.code.worker.NativeRequest;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the worker for a module's features. */
record FeatureRequest(
    String library, String bitcode, @Nullable String remarks, Map<String, Double> hotness)
    implements NativeRequest<float[]> {
  @Override
  public String action() {
    return "read the features of " + bitcode;
  }

  @Override
  public float[] run() {
    RemarkCounts counts = RemarkCounts.read(remarks == null ? null : Path.of(remarks));
    try (var module = ModuleGraph.open(library, bitcode)) {
      var program = new Program(module);
      Estimate estimate = Estimate.of(program, Roots.choose(program, hotness, counts.inlinedInto));
      return Formulas.values(new Formulas.Facts(estimate, program, counts));
    }
  }
}
