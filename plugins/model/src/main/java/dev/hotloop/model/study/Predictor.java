package dev.hotloop.model.study;

import dev.hotloop.core.HotloopException;
import dev.hotloop.core.text.Formats;
import dev.hotloop.model.analysis.Compiled;
import dev.hotloop.model.evaluate.Formula;
import dev.hotloop.model.language.Parameter;
import dev.hotloop.model.source.SourceModel;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Answers questions about a compiled model, for any values of its parameters. Thread-safe. */
public final class Predictor {
  private static final double MANY_THREADS = 64;
  private static final int MOST_THREADS = 4096;
  private static final double LARGE = 1000;

  /** Contention counts as having set in once it adds this much. */
  private static final double NOTICEABLE = 1.01;

  /** The prediction at one number of threads. */
  public record Point(
      double threads, double time, double speedup, double contentionFree, String bottleneck) {}

  private final Compiled compiled;
  private final boolean inSeconds;

  public Predictor(Compiled compiled, boolean inSeconds) {
    this.compiled = compiled;
    this.inSeconds = inSeconds;
  }

  public Compiled compiled() {
    return compiled;
  }

  public boolean inSeconds() {
    return inSeconds;
  }

  /** In seconds, or in the units of a model that was written by hand. */
  public String format(double time) {
    return inSeconds
        ? Formats.seconds(time)
        : new BigDecimal(time).round(new MathContext(12)).stripTrailingZeros().toPlainString();
  }

  /** The position of the number of threads among the parameters. */
  public OptionalInt threads() {
    List<Parameter> parameters = compiled.model().parameters();
    return IntStream.range(0, parameters.size())
        .filter(i ->
            parameters.get(i).name().equalsIgnoreCase(SourceModel.THREADS)
                && parameters.get(i).kind() == Parameter.Kind.SIZE)
        .findFirst();
  }

  public double time(double[] values) {
    return compiled.time(Compiled.Bound.LOWER, values, Formula.Effort.QUICK).number();
  }

  public String bottleneck(double[] values) {
    return compiled.shares(values).getFirst().name();
  }

  /** The parameters' own values, and for those without any, many threads and a large problem. */
  public double[] typical(List<Parameter> parameters) {
    int threads = threads().orElse(-1);
    BiFunction<Double, Double, double[]> with =
        (size, team) ->
            IntStream.range(0, parameters.size())
                .mapToDouble(i ->
                    i == threads && (team == 1 || parameters.get(i).value() == null)
                        ? team
                        : Objects.requireNonNullElse(
                            parameters.get(i).value(),
                            switch (parameters.get(i).kind()) {
                              case SIZE -> size;
                              case DATA -> 10.0;
                              default -> 1.0;
                            }))
                .toArray();
    double size = inSeconds ? 100 : LARGE;
    // A size that takes one thread a tenth of a second, as a program that is worth modelling does.
    while (inSeconds && size < 1e9 && time(with.apply(size, 1.0)) < 0.1) {
      size *= String.valueOf((long) size).startsWith("2") ? 2.5 : 2;
    }
    return with.apply(size, MANY_THREADS);
  }

  public static double[] with(double[] values, int position, double value) {
    double[] changed = values.clone();
    changed[position] = value;
    return changed;
  }

  /** Empty for a model without a number of threads. */
  public List<Point> scaling(double[] values, List<Integer> counts) {
    int threads = threads().orElse(-1);
    double alone =
        threads < 0 ? Double.NaN : point(values, threads, 1, 1).map(Point::time).orElse(Double.NaN);
    if (Double.isNaN(alone)) {
      return List.of();
    }
    return counts.stream().flatMap(count -> point(values, threads, count, alone).stream()).toList();
  }

  /**
   * With one parameter at another value; empty if the model does not allow that, as a P - 1 does
   * not allow 1.
   */
  Optional<Point> point(double[] values, int position, double value, double alone) {
    double[] at = with(values, position, value);
    try {
      compiled.check(at, _ -> true);
      double time = time(at);
      return Optional.of(
          new Point(
              value,
              time,
              time > 0 ? alone / time : 1,
              compiled.time(Compiled.Bound.CONTENTION_FREE, at, Formula.Effort.QUICK).number(),
              bottleneck(at)));
    } catch (HotloopException e) {
      return Optional.empty();
    }
  }

  /** The most threads that do not yet queue; empty if 4,096 do not. */
  public OptionalInt saturation(double[] values) {
    int threads = threads().orElse(-1);
    IntPredicate queues =
        count ->
            time(with(values, threads, count))
                > NOTICEABLE
                    * compiled
                        .time(
                            Compiled.Bound.CONTENTION_FREE,
                            with(values, threads, count),
                            Formula.Effort.QUICK)
                        .number();
    int high =
        threads < 0
            ? 0
            : IntStream.iterate(2, count -> count <= MOST_THREADS, count -> 2 * count)
                .filter(queues)
                .findFirst()
                .orElse(0);
    int low = high / 2;
    while (high - low > 1) {
      int middle = (low + high) / 2;
      if (queues.test(middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high == 0 ? OptionalInt.empty() : OptionalInt.of(low);
  }
}
