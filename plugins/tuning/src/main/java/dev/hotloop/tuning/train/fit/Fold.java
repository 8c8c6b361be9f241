package dev.hotloop.tuning.train.fit;

import dev.hotloop.tuning.train.Series;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One way to part the training programs, with each family whole on one side. */
public record Fold(List<Series> training, List<Series> validation) {
  private static final int FOLDS = 6;

  /** Every family validates in exactly one fold. There must be two families or more. */
  public static List<Fold> of(List<Series> programs) {
    // Dealt in the order of their gains, so that each fold has families that gain and that do not.
    Map<String, Double> gains =
        programs.stream()
            .collect(
                Collectors.groupingBy(
                    Series::family, TreeMap::new, Collectors.averagingDouble(Series::gain)));
    List<String> families =
        gains.keySet().stream()
            .sorted(Comparator.comparingDouble(family -> gains.getOrDefault(family, 0.0)))
            .toList();
    int count = Math.min(FOLDS, families.size());
    return IntStream.range(0, count)
        .mapToObj(fold -> {
          Predicate<Series> validates = series -> families.indexOf(series.family()) % count == fold;
          return new Fold(
              programs.stream().filter(validates.negate()).toList(),
              programs.stream().filter(validates).toList());
        })
        .toList();
  }
}
