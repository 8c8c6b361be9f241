package dev.hotloop.tiling.plan;

import dev.hotloop.core.code.nest.Nest;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what a plan does. */
public final class PlanWords {
  private PlanWords() {}

  public static String forPeople(Nest nest, Plan plan) {
    return FileEdit.decoded(describe(nest, plan));
  }

  /** With names as the file's bytes, for a comment there. */
  public static String describe(Nest nest, Plan plan) {
    var phrases = new ArrayList<String>();
    List<BlockedKernel> kernels = plan.kernels(nest);
    for (int band = 0; band < plan.tilings().size(); band++) {
      Shape.Band loops = plan.shape().bands().get(band);
      Plan.Tiling tiling = plan.tilings().get(band);
      var parts = new ArrayList<String>();
      if (isSkewed(plan, loops)) {
        parts.add("skewed");
      }
      sizes(loops, tiling.inner()).ifPresent(sizes -> parts.add("tiles " + sizes));
      sizes(loops, tiling.outer()).ifPresent(sizes -> parts.add("within " + sizes));
      for (BlockedKernel kernel : kernels) {
        if (kernel.kernel().band() == band) {
          parts.add("registers " + kernel.block().rows() + "x" + kernel.block().lanes());
          Stream.concat(kernel.panels().stream(), kernel.slabs().stream())
              .map(at ->
                  "copy of "
                      + nest.arrays().get(kernel.statement().accesses().get(at).array()).name())
              .distinct()
              .forEach(parts::add);
        }
      }
      if (!parts.isEmpty()) {
        phrases.add(lines(nest, loops.statements()) + ": " + String.join(", ", parts));
      }
    }
    String words =
        Stream.concat(Stream.of(plan.shape().name()), phrases.stream())
            .collect(Collectors.joining("; "));
    return words + (plan.threads() ? "; OpenMP" : "");
  }

  /** As in "lines 12, 14". */
  public static String lines(Nest nest, List<Integer> statements) {
    List<String> lines =
        statements.stream()
            .map(at -> nest.statements().get(at).line())
            .distinct()
            .map(String::valueOf)
            .toList();
    return (lines.size() == 1 ? "line " : "lines ") + String.join(", ", lines);
  }

  private static boolean isSkewed(Plan plan, Shape.Band band) {
    return band.statements().stream()
        .flatMap(statement -> plan.steps(statement).stream())
        .anyMatch(step ->
            step instanceof Shape.Tiles tiles
                && tiles.rows().stream().anyMatch(row -> row.counters().size() > 1));
  }

  private static Optional<String> sizes(Shape.Band band, List<Integer> sizes) {
    String words =
        IntStream.range(0, sizes.size())
            .filter(member -> sizes.get(member) != Plan.WHOLE)
            .mapToObj(member -> band.members().get(member).name() + "=" + sizes.get(member))
            .collect(Collectors.joining(" "));
    return words.isEmpty() ? Optional.empty() : Optional.of(words);
  }
}
