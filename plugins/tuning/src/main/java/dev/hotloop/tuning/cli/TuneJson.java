package dev.hotloop.tuning.cli;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Optimization;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.tuning.passes.PassLists;
import dev.hotloop.tuning.search.Trial;
import dev.hotloop.tuning.search.TuneResult;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code tune --json} prints. docs/tuning.md describes each field; none may be renamed. */
record TuneJson(
    TuneResult.Outcome verdict,
    double speedup,
    List<Double> interval,
    Provenance provenance,
    boolean checked,
    String passes,
    int measurements,
    int candidates,
    double seconds,
    String platform,
    Provenance labels,
    CompareJson.@Nullable Time baseline,
    CompareJson.@Nullable Time tuned,
    CompareJson.@Nullable OwnCompiler ownCompiler,
    List<File> files,
    List<Row> trials,
    List<String> notes) {
  record File(
      String file,
      @Nullable Double share,
      String passes,
      List<String> optOptions,
      List<String> codegenOptions,
      List<TuneResult.Contribution> changes) {}

  record Row(
      int number,
      String file,
      Trial.Status status,
      List<String> changes,
      @Nullable Double predicted,
      @Nullable Double speedup,
      int runs,
      double seconds,
      String detail) {}

  static TuneJson of(TuneResult result) {
    Comparison comparison = result.comparison();
    List<File> files = files(result);
    return new TuneJson(
        result.outcome(),
        result.speedup(),
        List.of(result.interval().low(), result.interval().high()),
        comparison == null ? Provenance.PREDICTED : Provenance.MEASURED,
        comparison != null && comparison.checked(),
        result.winners().stream()
            .findFirst()
            .map(winner -> winner.optimization().passes())
            .orElse(PassLists.BASELINE),
        result.measurements(),
        result.trials().size(),
        result.seconds(),
        result.platform(),
        result.labels(),
        comparison == null ? null : CompareJson.time(comparison.a()),
        comparison == null ? null : CompareJson.time(comparison.b()),
        CompareJson.ownCompiler(result.ownCompiler()),
        files,
        result.trials().stream().map(TuneJson::row).toList(),
        result.notes());
  }

  private static List<File> files(TuneResult result) {
    var files = new LinkedHashMap<String, File>();
    result
        .files()
        .forEach(hot ->
            files.put(
                hot.file(),
                new File(
                    hot.file(), hot.share(), PassLists.BASELINE, List.of(), List.of(), List.of())));
    for (TuneResult.Winner winner : result.winners()) {
      File hot = files.get(winner.file());
      Optimization list = winner.optimization();
      files.put(
          winner.file(),
          new File(
              winner.file(),
              hot == null ? null : hot.share(),
              list.passes(),
              list.optOptions(),
              list.codegenOptions(),
              winner.changes()));
    }
    return List.copyOf(files.values());
  }

  private static Row row(Trial trial) {
    return new Row(
        trial.number(),
        trial.file(),
        trial.status(),
        trial.changes(),
        trial.forecast() == null ? null : trial.forecast().speedup(),
        trial.speedup(),
        trial.speedups().size(),
        trial.seconds(),
        trial.detail());
  }
}
