package dev.hotloop.divergence.study;

import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.code.CodeSnapshot;
import dev.hotloop.core.code.Listing;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.store.Store;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.util.List;

/**
 * A result with all that it takes to show it.
 *
 * @param code the sources and their IR
 * @param fused the IR after fusion; empty if nothing changed
 */
public record Study(
    DivergenceResult result, List<Annotations.Tint> tints, CodeSnapshot code, List<Listing> fused) {
  private record Payload(DivergenceResult result, List<Annotations.Tint> tints) {}

  void save(Store store, Job job) {
    store.keep(
        DivergenceResult.KIND,
        "Divergence: "
            + result.divergent()
            + " of "
            + Formats.counted(result.branches().size(), "branch", "branches"),
        new Payload(result, tints),
        List.of(code, new CodeSnapshot(List.of(), fused, List.of(), List.of())),
        job);
  }

  public static Study load(Store store, StoredResult stored) {
    Payload payload = store.payload(stored, Payload.class);
    List<CodeSnapshot> code = store.code(stored);
    return new Study(payload.result(), payload.tints(), code.getFirst(), code.getLast().ir());
  }
}
