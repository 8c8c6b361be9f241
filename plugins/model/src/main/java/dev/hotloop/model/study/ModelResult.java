package dev.hotloop.model.study;

import dev.hotloop.core.Provenance;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.source.SourceModel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a model says. It is stored, and {@code --json} prints it: docs/models.md describes each
 * field, and none may be renamed. What needs a parameter that has no value is null.
 *
 * @param unset the parameters that the time needs and that have no value
 * @param assumed the values that stand in for them in the bottleneck, the saturation and the
 *     scaling
 */
public record ModelResult(
    String name,
    String formula,
    String holds,
    String unit,
    Provenance provenance,
    @Nullable Double time,
    boolean exact,
    @Nullable Double upperBound,
    @Nullable Double contentionFree,
    @Nullable Double simulated,
    String bottleneck,
    List<Compiled.Share> shares,
    @Nullable Integer saturation,
    List<Predictor.Point> scaling,
    List<Parameter> parameters,
    List<String> unset,
    Map<String, Double> assumed,
    List<Loop> loops,
    List<SourceModel.Gap> unmodelled,
    List<Measured> measured,
    List<String> subjects) {
  public static final String KIND = "model";
  public static final String SECONDS = "seconds";

  /**
   * One execution of a loop, or of a parallel region, whose trips are its threads.
   *
   * @param formula its time, with the names of the model's formula and of the loops around it
   */
  public record Loop(String file, int line, boolean region, String trips, String formula) {}

  /** A run of the function, with the values that it had. */
  public record Measured(
      int threads,
      double seconds,
      double predicted,
      double contentionFree,
      Map<String, Double> values) {}

  public ModelResult withSimulated(double seconds) {
    return new ModelResult(
        name,
        formula,
        holds,
        unit,
        provenance,
        time,
        exact,
        upperBound,
        contentionFree,
        seconds,
        bottleneck,
        shares,
        saturation,
        scaling,
        parameters,
        unset,
        assumed,
        loops,
        unmodelled,
        measured,
        subjects);
  }
}
