package dev.hotloop.tuning.cli;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.build.Variant;
import dev.hotloop.core.measure.Comparison;
import dev.hotloop.core.measure.Difference;
import dev.hotloop.core.measure.Interval;
import dev.hotloop.core.measure.Timing;
import dev.hotloop.core.measure.Verdict;
import dev.hotloop.tuning.compare.CompareResult;
import dev.hotloop.tuning.compare.Edit;
import dev.hotloop.tuning.compare.LoopRow;
import dev.hotloop.tuning.passes.PassDiff;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What {@code compare --json} prints. docs/comparing.md describes each field; none may be renamed.
 */
record CompareJson(
    Verdict verdict,
    @Nullable Double speedup,
    @Nullable List<Double> interval,
    Provenance provenance,
    boolean checked,
    boolean identical,
    String compiler,
    Side a,
    Side b,
    @Nullable Mismatch difference,
    @Nullable OwnCompiler ownCompiler,
    @Nullable Edit edit,
    @Nullable Provenance cycleSource,
    List<Loop> loops,
    List<PassChange> passChanges,
    @Nullable String diff,
    List<String> notes) {

  record Side(String name, String passes, boolean patched, @Nullable Time time) {}

  record Time(double seconds, List<Double> interval, List<Double> runs) {}

  record Mismatch(String side, String where, @Nullable Long line, String expected, String actual) {}

  record OwnCompiler(
      String compiler,
      @Nullable Time time,
      @Nullable Verdict verdict,
      @Nullable Double speedup,
      @Nullable List<Double> interval) {}

  record Loop(
      String function,
      String file,
      int line,
      @Nullable Double speedup,
      @Nullable List<Double> interval,
      @Nullable LoopSide a,
      @Nullable LoopSide b) {}

  record LoopSide(
      int line,
      @Nullable Double seconds,
      double share,
      long samples,
      @Nullable Long instructions,
      @Nullable Double cpi) {}

  record PassChange(@Nullable String a, @Nullable String b) {}

  static CompareJson of(CompareResult result, @Nullable String diff) {
    Comparison comparison = result.comparison();
    return new CompareJson(
        comparison.verdict(),
        comparison.speedup(),
        pair(comparison.interval()),
        Provenance.MEASURED,
        comparison.checked(),
        comparison.identical(),
        result.compiler(),
        side(result.a().variant(), comparison.a()),
        side(result.b().variant(), comparison.b()),
        mismatch(comparison.wrong()),
        ownCompiler(result.ownCompiler()),
        result.edit(),
        result.loopSource(),
        result.loops().stream().map(CompareJson::loop).toList(),
        PassDiff.of(result.a().outline(), result.b().outline()).rows().stream()
            .filter(PassDiff.Row::isChangedPass)
            .map(row -> new PassChange(pass(row.a()), pass(row.b())))
            .toList(),
        diff,
        result.notes());
  }

  private static Side side(Variant variant, @Nullable Timing timing) {
    String passes = variant.recipe().defaults().passes();
    return new Side(
        variant.name(),
        passes.isEmpty() ? dev.hotloop.tuning.passes.PassLists.BASELINE : passes,
        !variant.patch().isEmpty(),
        time(timing));
  }

  static @Nullable Time time(@Nullable Timing timing) {
    return timing == null
        ? null
        : new Time(
            timing.seconds(),
            List.of(timing.interval().low(), timing.interval().high()),
            timing.runs());
  }

  private static @Nullable List<Double> pair(@Nullable Interval interval) {
    return interval == null ? null : List.of(interval.low(), interval.high());
  }

  private static @Nullable Mismatch mismatch(Comparison.@Nullable WrongOutput wrong) {
    if (wrong == null) {
      return null;
    }
    Difference first = wrong.difference();
    return new Mismatch(
        wrong.side().name().toLowerCase(Locale.ROOT),
        first.where(),
        first.line() > 0 ? first.line() : null,
        first.expected(),
        first.actual());
  }

  static @Nullable OwnCompiler ownCompiler(CompareResult.@Nullable OwnBuild own) {
    return own == null
        ? null
        : new OwnCompiler(
            own.compiler(), time(own.timing()), own.verdict(), own.speedup(), pair(own.interval()));
  }

  private static Loop loop(LoopRow row) {
    return new Loop(
        row.function(),
        row.file(),
        row.either().line(),
        row.speedup(),
        pair(row.interval()),
        loopSide(row.a()),
        loopSide(row.b()));
  }

  private static @Nullable LoopSide loopSide(LoopRow.@Nullable Figures figures) {
    return figures == null
        ? null
        : new LoopSide(
            figures.line(),
            figures.seconds(),
            figures.share(),
            figures.samples(),
            figures.instructions(),
            figures.cpi());
  }

  private static @Nullable String pass(String line) {
    return line.isEmpty() ? null : line.strip();
  }
}
