package dev.hotloop.model.study;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.Provenance;
import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Model;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.source.SourceModel;
import dev.hotloop.model.text.Exports;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Evaluates a model for the values that its parameters have. */
record Results(Predictor predictor, List<Parameter> parameters, List<String> subjects) {
  private static final List<Integer> THREAD_COUNTS =
      List.of(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024);

  ModelResult of(
      List<ModelResult.Loop> loops,
      List<SourceModel.Gap> gaps,
      List<ModelResult.Measured> measured) {
    Compiled compiled = predictor.compiled();
    Model model = compiled.model();
    String formula = Exports.line(compiled.formula(Compiled.Bound.LOWER), model);
    String holds = Exports.domain(compiled);
    Set<Atom.Symbol> used = model.used();
    double[] values = predictor.typical(parameters);
    var assumed = new LinkedHashMap<String, Double>();
    IntStream.range(0, values.length)
        .filter(i -> parameters.get(i).value() == null && used.contains(parameters.get(i).symbol()))
        .forEach(i -> assumed.put(parameters.get(i).name(), values[i]));
    boolean complete = assumed.isEmpty();
    compiled.check(
        values,
        demand ->
            demand.excess().symbols().stream()
                .noneMatch(symbol -> assumed.containsKey(symbol.name())));
    Function<Compiled.Bound, Formula.Value> time =
        bound -> compiled.time(bound, values, Formula.Effort.THOROUGH);
    Formula.Value lower = complete ? time.apply(Compiled.Bound.LOWER) : null;
    List<Compiled.Share> shares =
        complete
            ? compiled.shares(values)
            : attempt(() -> compiled.shares(values), List.of(new Compiled.Share("unknown", 0)));
    OptionalInt saturation = attempt(() -> predictor.saturation(values), OptionalInt.empty());
    return new ModelResult(
        model.name(),
        formula,
        holds,
        predictor.inSeconds() ? ModelResult.SECONDS : "the model's own",
        Provenance.PREDICTED,
        lower == null ? null : lower.number(),
        lower == null || lower.exact(),
        complete ? time.apply(Compiled.Bound.UPPER).number() : null,
        complete ? time.apply(Compiled.Bound.CONTENTION_FREE).number() : null,
        null,
        shares.getFirst().name(),
        shares.stream().filter(share -> share.share() > 0).toList(),
        saturation.isPresent() ? saturation.getAsInt() : null,
        predictor.scaling(values, THREAD_COUNTS),
        parameters,
        List.copyOf(assumed.keySet()),
        assumed,
        loops,
        gaps,
        measured,
        List.copyOf(subjects));
  }

  /**
   * Values that the user did not choose may not suit the model, as 1 for the P of a P - 1 does not.
   */
  private static <T> T attempt(Supplier<T> work, T otherwise) {
    try {
      return work.get();
    } catch (HotloopException e) {
      return otherwise;
    }
  }
}
