package dev.hotloop.model.study;

import dev.hotloop.model.algebra.Atom;
import dev.hotloop.model.algebra.Expr;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.machine.MachineModel;
import dev.hotloop.model.source.SourceModel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * All that the window draws for one set of values.
 *
 * @param along the position of the parameter that the time is drawn along; negative if there is
 *     none
 * @param times along that parameter, which each point has as its threads
 * @param scaling along the number of threads
 * @param rates for a function, its operations a second and for each byte; else empty
 */
public record Outlook(
    List<Double> values,
    String verdict,
    int along,
    List<Predictor.Point> times,
    List<Predictor.Point> scaling,
    OptionalInt saturation,
    Optional<Rates> rates) {
  private static final int POINTS_PER_DOUBLING = 3;
  private static final int MOST_THREADS = 1024;
  private static final int SPAN = 32;

  /** A point under a roofline, with the roof's two parts. */
  public record Rates(double intensity, double flops, double peak, double bandwidth) {}

  public static Outlook of(Study study, double[] values, int along) {
    Predictor predictor = study.predictor();
    Compiled compiled = predictor.compiled();
    compiled.check(values, _ -> true);
    int threads = predictor.threads().orElse(-1);
    List<Predictor.Point> scaling =
        predictor.scaling(
            values,
            spaced(1, Math.max(MOST_THREADS, threads < 0 ? 1 : values[threads]), true).stream()
                .map(Double::intValue)
                .toList());
    boolean whole =
        along >= 0 && compiled.model().parameters().get(along).kind() == Parameter.Kind.SIZE;
    List<Predictor.Point> times =
        along == threads || along < 0 || values[along] == 0
            ? scaling
            : spaced(values[along] / SPAN, values[along] * SPAN, whole).stream()
                .flatMap(value -> predictor.point(values, along, value, 1).stream())
                .toList();
    OptionalInt saturation = predictor.saturation(values);
    double time = predictor.time(values);
    ToDoubleFunction<Compiled.Bound> bound =
        which -> compiled.time(which, values, Formula.Effort.QUICK).number();
    String verdict =
        Wording.time(
                predictor,
                time,
                bound.applyAsDouble(Compiled.Bound.UPPER),
                bound.applyAsDouble(Compiled.Bound.CONTENTION_FREE))
            + " "
            + Wording.limit(
                compiled.shares(values).getFirst(),
                saturation.isPresent() ? saturation.getAsInt() : null);
    return new Outlook(
        Arrays.stream(values).boxed().toList(),
        verdict,
        along,
        times,
        scaling,
        saturation,
        rates(study, values, time));
  }

  private static List<Double> spaced(double from, double to, boolean whole) {
    return IntStream.rangeClosed(0, (int) Math.round(POINTS_PER_DOUBLING * Expr.log2(to / from)))
        .mapToObj(step -> from * Math.pow(2, (double) step / POINTS_PER_DOUBLING))
        .map(value -> whole ? Math.max(1, Math.rint(value)) : value)
        .distinct()
        .toList();
  }

  private static Optional<Rates> rates(Study study, double[] values, double time) {
    Compiled compiled = study.predictor().compiled();
    List<Double> counts =
        study.counts().stream().map(count -> compiled.value(count, values)).toList();
    if (counts.isEmpty() || !(time > 0) || counts.stream().anyMatch(count -> !(count > 0))) {
      return Optional.empty();
    }
    ToDoubleFunction<String> of =
        name -> values[compiled.model().symbols().indexOf(Atom.Symbol.parameter(name))];
    double threads = of.applyAsDouble(SourceModel.THREADS);
    return Optional.of(
        new Rates(
            counts.get(0) / counts.get(1),
            counts.get(0) / time,
            threads * of.applyAsDouble(MachineModel.PEAK_FLOPS),
            Math.min(
                threads * of.applyAsDouble(MachineModel.CORE_BANDWIDTH),
                of.applyAsDouble(MachineModel.MEMORY_BANDWIDTH))));
  }
}
