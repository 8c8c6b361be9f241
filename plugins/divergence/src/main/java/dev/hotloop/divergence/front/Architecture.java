package dev.hotloop.divergence.front;

import static java.util.Objects.requireNonNull;

import dev.hotloop.core.project.SourceUnit;
import dev.hotloop.divergence.code.Unit;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The NVIDIA GPU that code is meant for.
 *
 * @param wanted as in {@code sm_86}; it need not be one that LLVM knows
 */
public record Architecture(int wanted) {
  /** The oldest GPU that has the warp functions of the headers. */
  private static final int OLDEST = 70;

  /** The GPUs that every supported LLVM knows, each with a version of PTX that has it. */
  private static final NavigableMap<Integer, Integer> PTX_BY_GPU =
      new TreeMap<>(Map.of(70, 70, 72, 70, 75, 70, 80, 70, 86, 71, 87, 74, 89, 78, 90, 78));

  /** What follows {@code code=} is only assembled from what was compiled for {@code arch=}. */
  private static final Pattern OPTION =
      Pattern.compile(
          " --?(?:(?:arch|gpu-architecture|cuda-gpu-arch|offload-arch)[= ](?<list>\\S+)"
              + "|(?:gencode|generate-code)[= ]\\S*?arch=(?<one>\\w+))");

  private static final Pattern NAME = Pattern.compile("\\b(?:sm|compute|lto)_(\\d{2,3})");
  private static final Pattern ATTRIBUTE = Pattern.compile("\"target-cpu\"=\"(\\w+)\"");

  /** The highest that a CUDA unit's flags name. */
  static Architecture of(SourceUnit source) {
    return highest(
        Stream.of(source.flags(), source.ownFlags())
            .filter(_ -> source.language() == SourceUnit.Language.CUDA)
            .flatMap(flags -> OPTION.matcher(" " + String.join(" ", flags)).results())
            .map(found -> found.group(found.group("list") == null ? "one" : "list")));
  }

  /** The one that the unit was compiled for. */
  public static Architecture of(Unit unit) {
    return highest(
        unit.attributes()
            .flatMap(line -> ATTRIBUTE.matcher(line).results())
            .map(found -> found.group(1)));
  }

  private static Architecture highest(Stream<String> texts) {
    return new Architecture(
        texts
            .flatMap(text -> NAME.matcher(text).results())
            .mapToInt(found -> Integer.parseInt(found.group(1)))
            .max()
            .orElse(OLDEST));
  }

  private Map.Entry<Integer, Integer> nearest() {
    return requireNonNull(PTX_BY_GPU.floorEntry(Math.max(OLDEST, wanted)));
  }

  /** As in {@code sm_86}. */
  public String gpu() {
    return "sm_" + nearest().getKey();
  }

  /** As in {@code +ptx71}. */
  public String ptx() {
    return "+ptx" + nearest().getValue();
  }

  /** Lets the source pick its code for the wanted GPU where another stands in. */
  List<String> macros() {
    return nearest().getKey() == wanted
        ? List.of()
        : List.of("-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + 10 * wanted);
  }
}
