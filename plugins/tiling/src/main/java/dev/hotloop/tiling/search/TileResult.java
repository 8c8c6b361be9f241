package dev.hotloop.tiling.search;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.text.Formats;
import dev.hotloop.tiling.model.Prediction;
import dev.hotloop.tiling.patch.FileEdit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A finished search, as it is stored.
 *
 * @param checked whether the program's output or the nests' arrays were compared
 * @param threads the further gain of OpenMP, over the one-thread result
 * @param edits empty where nothing won
 */
public record TileResult(
    Outcome verdict,
    double speedup,
    @Nullable Interval interval,
    boolean checked,
    String compiler,
    double seconds,
    @Nullable Gain threads,
    List<Row> nests,
    List<Trial> trials,
    List<FileEdit> edits,
    List<String> notes) {
  public static final String KIND = "tiling";

  public enum Outcome {
    FASTER,
    NO_DIFFERENCE,
    PREDICTED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public enum Status {
    TRANSFORMED,
    UNCHANGED,
    REFUSED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Gain(double speedup, Interval interval) {}

  /**
   * One outermost loop. Loops in a row that share data are planned as one group, and its rows have
   * the same figures.
   *
   * @param group the group's first line
   * @param share the group's part of the run's time
   * @param arraysChecked whether the bytes that the new loops write were compared with the
   *     original's
   */
  public record Row(
      String file,
      int line,
      int endLine,
      String function,
      int group,
      Status status,
      String reason,
      @Nullable Double share,
      @Nullable Long calls,
      boolean arraysChecked,
      Map<String, Long> sizes,
      @Nullable Prediction before,
      @Nullable Prediction after) {}

  /**
   * One plan for one group.
   *
   * @param stage what the search was varying
   * @param predicted the model's speed-up of the group
   * @param speedup the group's, from its best run; null where it failed
   * @param seconds into the search
   */
  public record Trial(
      String file,
      int group,
      String stage,
      String plan,
      double predicted,
      @Nullable Double speedup,
      double seconds,
      String failure) {}

  /** The rows by group, the hottest first. */
  public List<List<Row>> groups() {
    return List.copyOf(
        nests.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.file() + ":" + row.group() + row.status(),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  /** As in "2.10× as fast (95% interval 2.01 to 2.20), measured under clang 19.1.7". */
  public String headline() {
    if (verdict == Outcome.PREDICTED) {
      return edits.isEmpty()
          ? "No gain predicted. Nothing was run."
          : Formats.times(speedup)
              + " predicted for the analysed loops. Nothing was run, so it is unchecked.";
    }
    if (verdict == Outcome.NO_DIFFERENCE || interval == null) {
      return "No gain found: your source stands.";
    }
    return gain(speedup, interval)
        + ", measured under "
        + compiler
        + (checked ? "." : ". Unchecked: the program shows nothing to compare.");
  }

  public static String gain(double speedup, Interval interval) {
    return Formats.times(speedup) + " as fast (" + interval.describe() + ")";
  }
}
