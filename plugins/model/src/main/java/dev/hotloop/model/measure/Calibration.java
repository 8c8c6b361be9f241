package dev.hotloop.model.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotloop.core.io.FileTrees;
import dev.hotloop.core.io.SourceText;
import dev.hotloop.core.job.Job;
import dev.hotloop.core.project.Project;
import dev.hotloop.core.text.Formats;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.ModelFiles;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.source.Program;
import dev.hotloop.model.source.SourceModel;
import dev.hotloop.model.text.Exports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.solvers.BisectionSolver;

/**
 * The values that one run has shown for a function's costs and data, in a file that the user may
 * edit.
 */
public final class Calibration {
  /** Beyond this, what is wrong with a model is not its arithmetic. */
  private static final double MOST_CORRECTION = 16;

  private static final double HIDDEN = 1.001;

  private final Path file;
  private final String heading;

  public Calibration(Project project, Program program, SourceModel source) {
    String name =
        (project.scope().isEmpty() ? "" : project.scope() + ".")
            + source.routine().name().replaceAll("[^\\p{L}\\w]", "_");
    file = project.stateDirectory().resolve("models").resolve(name + ModelFiles.ENDING);
    heading = "# From one run, for the sources " + program.digest() + ". You may edit the values.";
  }

  /** None if the sources have changed since. */
  public Map<String, Double> saved(Job job) {
    if (!Files.exists(file)) {
      return Map.of();
    }
    if (!SourceText.lines(file).contains(heading)) {
      job.note("The sources have changed since the calibration in " + file + ", which is ignored.");
      return Map.of();
    }
    return ModelFiles.values(file);
  }

  /**
   * Scales the cycles of all loops by one factor, so that the model gives the time of one thread.
   */
  public Map<String, Double> fit(Compiled compiled, Probe.Reading reading, Job job) {
    List<Parameter> parameters = compiled.model().parameters();
    double measured = requireNonNull(reading.seconds().firstEntry()).getValue();
    DoubleFunction<double[]> scaled =
        factor ->
            parameters.stream()
                .mapToDouble(each ->
                    reading
                            .values()
                            .getOrDefault(
                                each.name(),
                                Objects.requireNonNullElse(
                                    each.value(), each.kind() == Parameter.Kind.DATA ? 0.0 : 1.0))
                        * (each.kind() == Parameter.Kind.COST ? factor : 1))
                .toArray();
    DoubleUnaryOperator predicted =
        factor ->
            compiled
                .time(Compiled.Bound.LOWER, scaled.apply(factor), Formula.Effort.QUICK)
                .number();
    // Where transfers alone take as long as the run did, it shows only that they hide the
    // arithmetic.
    double transfers = predicted.applyAsDouble(1 / MOST_CORRECTION) * HIDDEN;
    double aim = Math.max(measured, transfers);
    double most = measured > transfers ? MOST_CORRECTION : 1;
    double factor =
        predicted.applyAsDouble(most) <= aim
            ? most
            : new BisectionSolver(1e-5)
                .solve(100, each -> predicted.applyAsDouble(each) - aim, 1 / MOST_CORRECTION, most);
    double[] values = scaled.apply(factor);
    var fitted = new LinkedHashMap<String, Double>();
    var text = new StringBuilder(heading + "\n");
    for (int i = 0; i < values.length; i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.kind() == Parameter.Kind.COST || parameter.kind() == Parameter.Kind.DATA) {
        fitted.put(parameter.name(), Parameter.rounded(values[i]));
        text.append(
            Exports.declaration(
                new Parameter(
                    parameter.name(),
                    parameter.kind(),
                    Parameter.rounded(values[i]),
                    meaning(parameter))));
      }
    }
    FileTrees.writeWhole(file, text.toString().getBytes(UTF_8));
    job.note(
        "The run took %s, and the model now gives %s. The fitted values are in %s."
            .formatted(
                Formats.seconds(measured), Formats.seconds(predicted.applyAsDouble(factor)), file));
    return fitted;
  }

  /** That of a parameter whose value comes from a run. */
  public static String meaning(Parameter parameter) {
    return parameter.meaning().replaceFirst(", by .*", "") + ", from a run";
  }
}
