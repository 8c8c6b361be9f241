package dev.hotloop.core.optimize;

import dev.hotloop.core.Provenance;
import dev.hotloop.core.code.Annotations;
import dev.hotloop.core.history.Summarizer;
import dev.hotloop.core.history.Summary;
import dev.hotloop.core.plugin.Workspace;
import dev.hotloop.core.profile.Cost;
import dev.hotloop.core.store.StoredResult;
import dev.hotloop.core.text.Formats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one page that an optimisation ends with. */
public final class OptimizeSummarizer implements Summarizer {
  @Override
  public String kind() {
    return OptimizeResult.KIND;
  }

  @Override
  public Summary summarize(Workspace workspace, StoredResult stored) {
    return of(workspace.store().payload(stored, OptimizeResult.class), workspace.project().root());
  }

  public static Summary of(OptimizeResult result, Path root) {
    var figures = new ArrayList<Summary.Figure>();
    if (result.won()) {
      figures.add(Summary.Figure.speedup(result.speedup(), result.interval(), Provenance.MEASURED));
    }
    figures.add(Summary.Figure.seconds("Your build", result.secondsBefore(), Provenance.MEASURED));
    if (result.won()) {
      figures.add(Summary.Figure.seconds("Optimized", result.secondsAfter(), Provenance.MEASURED));
    }
    return new Summary(
        headline(result) + (result.isStale(root) ? " The sources have changed since." : ""),
        figures,
        List.of(steps(result), costs(result), tried(result)),
        List.of(
            new Summary.Passage("Patch", result.variant().patch()),
            new Summary.Passage("Recipe", result.recipeText())),
        result.notes(),
        Annotations.NONE);
  }

  private static String headline(OptimizeResult result) {
    if (!result.won()) {
      return "No gain found: your build stands.";
    }
    return Formats.times(result.speedup())
        + " faster than your build by "
        + result.compiler()
        + (!result.checked()
            ? ". Unchecked: the program shows nothing to compare."
            : result.outputOfClang()
                ? ". Its output is that of clang's plain build, which differs from yours."
                : ", with the same output.");
  }

  private static Summary.Table steps(OptimizeResult result) {
    return new Summary.Table(
        "Where the gain comes from",
        List.of("step", ">factor", ">share", "change"),
        result.steps().stream()
            .flatMap(step ->
                withDetails(
                    step.share(),
                    List.of(
                        step.name(), Formats.times(step.factor()), Formats.percent(step.share())),
                    step.changes()))
            .toList());
  }

  private static Summary.Table costs(OptimizeResult result) {
    BiFunction<OptimizeResult.Change, Function<Cost, String>, String> both =
        (change, format) ->
            (result.won() ? Stream.of(change.before(), change.after()) : Stream.of(change.before()))
                .map(cost -> cost == null ? Formats.UNKNOWN : format.apply(cost))
                .collect(Collectors.joining(" → "));
    return new Summary.Table(
        (result.won() ? "Before and after" : "Where the time goes")
            + " (cycles "
            + result.cycleSource().label()
            + ", ~ rough)",
        List.of("", ">CPI", ">instructions", ">cycles"),
        result.costs().stream()
            .map(change ->
                Summary.Row.of(
                    null,
                    change.name(),
                    both.apply(
                        change,
                        cost ->
                            (cost.rough() && cost.cpi() != null ? "~" : "")
                                + Formats.ratio(cost.cpi())),
                    both.apply(change, cost -> Formats.count(cost.instructions())),
                    both.apply(
                        change,
                        cost ->
                            cost.samples() == 0
                                ? Formats.UNKNOWN
                                : Formats.count(Math.round(cost.cycles())))))
            .toList());
  }

  private static Summary.Table tried(OptimizeResult result) {
    return new Summary.Table(
        "What was tried",
        List.of("search", ">time", "effort", "outcome"),
        result.tried().stream()
            .flatMap(attempt ->
                withDetails(
                    null,
                    List.of(attempt.name(), Formats.seconds(attempt.seconds()), attempt.effort()),
                    Stream.concat(Stream.of(attempt.outcome()), attempt.details().stream())
                        .toList()))
            .toList());
  }

  /** The details go down the last column. */
  private static Stream<Summary.Row> withDetails(
      @Nullable Double bar, List<String> cells, List<String> details) {
    return IntStream.range(0, Math.max(1, details.size()))
        .mapToObj(at ->
            new Summary.Row(
                at == 0 ? bar : null,
                Stream.concat(
                        cells.stream().map(cell -> at == 0 ? cell : ""),
                        Stream.of(details.isEmpty() ? "" : details.get(at)))
                    .toList()));
  }
}
